"""What differs around two runs: release, flags, browser and the like."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from trailview.model.json import Json
from trailview.model.story import Difference
from trailview.text import jsonio
from trailview.text.words import clip

# Times, ids and measurements of the moment differ between any two runs.
_INCIDENTAL_NAME = re.compile(r"(?:_at|At|Id|_id|[tT]imestamp|\bid|\bpid|\bport|Port|[hH]andle|\brtt|\bdownlink)$")
_INCIDENTAL_TEXT = re.compile(r"(?<=[\w\]]):\d{2,5}\b|\b[0-9a-f]{32}\b|\d{4}-\d\d-\d\dT[\d:.+Z-]+")
_MOST_TELLING = ("release", "build", "version", "flags")
_LONGEST_VALUE = 200


def changed_settings(a: Mapping[str, Json], b: Mapping[str, Json]) -> Iterator[Difference]:
    settings_a = _as_texts(a)
    settings_b = _as_texts(b)
    for name in sorted(settings_a | settings_b, key=_rank):
        in_a = settings_a.get(name, "")
        in_b = settings_b.get(name, "")
        if not _INCIDENTAL_NAME.search(name) and _INCIDENTAL_TEXT.sub("", in_a) != _INCIDENTAL_TEXT.sub("", in_b):
            yield Difference(f"{name}: {_shown(in_a)} in A, {_shown(in_b)} in B")


def _as_texts(environment: Mapping[str, Json]) -> dict[str, str]:
    return {name: jsonio.as_text(value) for name, value in jsonio.flattened(dict(environment)).items()}


def _rank(name: str) -> tuple[int, str]:
    for rank, word in enumerate(_MOST_TELLING):
        if word in name.lower():
            return rank, name
    return len(_MOST_TELLING), name


def _shown(value: str) -> str:
    return clip(value or "not set", _LONGEST_VALUE)
