"""A team's own kinds of value, from `[privacy.patterns]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import re2

from trailview.model.privacy import SCRUBBED, Confidence, Kind
from trailview.privacy.detectors.api import Candidate, ShapeDetector

_LONGEST_LABEL = 20
_PLAIN_LABEL = "CUSTOM"
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]|\\[pPx0-7]")
_BOUND_TO_THE_WHOLE_TEXT = re.compile(r"\\[Az]|\(\?[a-zA-Z]*-")
_ANY_CHARACTER = "(?s:.)"


@cache
def custom_detector(name: str, pattern: str) -> ShapeDetector:
    """Cached, so that its gate is too. A cue sees shadows, and several joined, so not every pattern is its own cue."""
    cue = pattern
    if _BEYOND_ASCII.search(pattern) or _BOUND_TO_THE_WHOLE_TEXT.search(pattern):
        cue = _ANY_CHARACTER
    return ShapeDetector(Kind(name, _label(name)), cue, _check, spans=partial(_spans, re2.compile(pattern)))


def _label(name: str) -> str:
    label = "-".join(re.findall("[A-Z]+", name.upper()))[:_LONGEST_LABEL].rstrip("-")
    return label if len(label) > 1 else _PLAIN_LABEL


def _spans(pattern: Any, text: str) -> Iterator[tuple[int, int]]:
    without_surrogates = text.encode("utf-8", "replace").decode()
    for match in pattern.finditer(without_surrogates):
        if match.end() > match.start():
            yield match.span()


def _check(candidate: Candidate) -> Confidence | None:
    """A pattern may happen to fit a placeholder, and then no copy would pass its check."""
    start = len(candidate.before)
    end = start + len(candidate.value)
    for placeholder in SCRUBBED.finditer(candidate.before + candidate.value + candidate.after):
        if placeholder.start() <= start and end <= placeholder.end():
            return None
    return Confidence.HIGH
