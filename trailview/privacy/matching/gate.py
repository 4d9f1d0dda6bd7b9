"""A quick look at a text that says which searches are worth running on it."""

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


class _Cues:
    """Cues that one automaton looks for together."""

    def __init__(self, cues: dict[ShapeDetector | Search, str]) -> None:
        self._searches = list(cues)
        # Line by line, so that texts can be joined and still have their own beginnings and ends.
        self._automaton = compiled_set([f"(?m){cue}" for cue in (*cues.values(), _ANY_TEXT)])

    def found_in(self, shadowed: bytes) -> list[ShapeDetector | Search]:
        matched = self._automaton.Match(shadowed)
        if not matched:  # Not even `_ANY_TEXT`, so re2 ran out of memory.
            return self._searches
        return [self._searches[position] for position in matched if position < len(self._searches)]


class Gate:
    """An automaton's states multiply with each of its cues that keeps count along a run of letters and digits.

    Random tokens then reach a new state with every byte, which is a hundred times as slow. So the cue of a shape begins
    with a fixed text, or at the start of a run. Those of labels and of base64 follow every run to its end, wherever
    they begin, and have an automaton each.
    """

    def __init__(self, detectors: tuple[Detector, ...], *, shapes_only: bool) -> None:
        shapes = [detector for detector in detectors if isinstance(detector, ShapeDetector)]
        self._groups = [_Cues({detector: detector.cue or detector.pattern for detector in shapes})]
        if not shapes_only:
            names = [detector for detector in detectors if isinstance(detector, NameDetector)]
            self._groups.append(_Cues({Search.LABELS: label_cue(names)}))
            self._groups.append(_Cues({Search.BASE64: BASE64_CUE}))

    def worth_running(self, shadowed: bytes) -> list[ShapeDetector | Search]:
        searches: list[ShapeDetector | Search] = []
        for group in self._groups:
            searches += group.found_in(shadowed)
        return searches


@cache
def gate_for(detectors: tuple[Detector, ...], *, shapes_only: bool = False) -> Gate:
    """Shared, since a gate is slow to compile."""
    return Gate(detectors, shapes_only=shapes_only)
