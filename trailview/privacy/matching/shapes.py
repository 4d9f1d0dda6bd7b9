"""Finding the values that give themselves away by their shape."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from trailview.privacy.decoding.escapes import PERCENT
from trailview.privacy.detectors.api import Candidate, Meaning, Role, ShapeDetector
from trailview.privacy.hits import Hit, Rank
from trailview.privacy.shadow import compiled

_SEEN_BEFORE = 40
_SEEN_AFTER = 20


def shape_hits(
    detector: ShapeDetector, text: str, shadowed: bytes, meaning: Meaning, *, is_percent_encoded: bool
) -> Iterator[Hit]:
    """`shadowed` is the shadow of `text`, and `meaning` that of the name above it."""
    role = meaning if isinstance(meaning, Role) else None
    spans = detector.spans(text) if detector.spans else _spans(detector.pattern, shadowed)
    for start, end in spans:
        value = text[start:end]
        before = text[max(start - _SEEN_BEFORE, 0) : start]
        if is_percent_encoded:
            if "%" in before[-2:]:
                continue  # It begins in the middle of an escape; the decoded text has the real one.
            value = PERCENT.decode(value)
        confidence = detector.check(Candidate(value, before, text[end : end + _SEEN_AFTER], role=role))
        if confidence is not None:
            yield Hit(start, end, detector.kind, confidence=confidence, value=value, rank=Rank.SHAPE)


def _spans(source: str, shadowed: bytes) -> Iterator[tuple[int, int]]:
    pattern = _compiled(source)
    for match in pattern.finditer(shadowed):
        yield match.span(pattern.groups)


@cache
def _compiled(pattern: str) -> Any:
    return compiled(pattern.encode("latin-1"))
