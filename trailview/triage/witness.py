"""What a page replay can tell triage: what the page said, and when it changed."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trailview.model.facts import Covered
from trailview.model.page import Effect, Said


def _no_name(_t: float, _covered: Covered) -> str:
    return ""


class Witness(NamedTuple):
    """Its lists are in time order, and empty where there is no replay."""

    said: Sequence[Said] = ()
    effects: Sequence[Effect] = ()
    first_paints: Sequence[float] = ()  # Each tells of a page load, whose own event can be lost.
    name_of: Callable[[float, Covered], str] = _no_name  # What the page called that control at that time.

    def said_between(self, start: float, end: float) -> Sequence[Said]:
        first = bisect_left(self.said, start, key=_time_of)
        return self.said[first : bisect_right(self.said, end, key=_time_of)]

    def effects_between(self, start: float, end: float) -> Sequence[Effect]:
        first = bisect_left(self.effects, start, key=_time_of)
        return self.effects[first : bisect_right(self.effects, end, key=_time_of)]

    def places_changed(self, start: float, end: float) -> set[int]:
        return {effect.place for effect in self.effects_between(start, end)}


def _time_of(item: Said | Effect) -> float:
    return item.t
