"""One pass over a text that says which searches are worth running on it."""

from __future__ import annotations

from enum import Enum, auto
from functools import cache

from trailview.privacy.decoding.packings import BASE64_CUE
from trailview.privacy.detectors.api import Detector, NameDetector, ShapeDetector
from trailview.privacy.matching.labels import label_cue
from trailview.privacy.shadow import compiled_set

BETWEEN_TEXTS = "\n\0\n"
"""Joins texts so that each begins and ends a line, and no rule reads two as one."""

_ANY_TEXT = "$"


class Search(Enum):
    """The searches that belong to no one detector."""

    LABELS = auto()
    BASE64 = auto()


class Gate:
    def __init__(self, detectors: tuple[Detector, ...], *, shapes_only: bool) -> None:
        cues: dict[ShapeDetector | Search, str] = {
            detector: detector.pattern for detector in detectors if isinstance(detector, ShapeDetector)
        }
        if not shapes_only:
            cues[Search.LABELS] = label_cue(detector for detector in detectors if isinstance(detector, NameDetector))
            cues[Search.BASE64] = BASE64_CUE
        self._searches = list(cues)
        # Line by line, so that texts can be joined and still have their own beginnings and ends.
        self._cues = compiled_set([f"(?m){cue}" for cue in (*cues.values(), _ANY_TEXT)])

    def worth_running(self, shadowed: bytes) -> list[ShapeDetector | Search]:
        matched = self._cues.Match(shadowed)
        if not matched:  # Not even `_ANY_TEXT`, so re2 ran out of memory.
            return self._searches
        return [self._searches[position] for position in matched if position < len(self._searches)]


@cache
def gate_for(detectors: tuple[Detector, ...], *, shapes_only: bool = False) -> Gate:
    """Shared, since a gate is slow to compile."""
    return Gate(detectors, shapes_only=shapes_only)
