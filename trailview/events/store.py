"""The columns that a builder writes and its snapshots share. They only ever grow."""

from __future__ import annotations

from array import array
from functools import cache, lru_cache

from trailview.events.blocks import Blocks
from trailview.events.pairing import Pairing
from trailview.model.events import Event, Level, Role, Shape
from trailview.model.facts import Fact, Kinds
from trailview.text import jsonio
from trailview.text.times import whole

NO_SHAPE = 0  # Marks a number without an event: a damaged line, or one that a skim only counted.
_FACTS_KEPT = 16_384
_BOM = b"\xef\xbb\xbf"


class Store:
    """An event's handle is its number, the N of `@N`. Slot 0 is unused, so that a number is a position."""

    def __init__(self, kinds: Kinds, name: str) -> None:
        self.kinds = kinds
        self.name = name
        self.text = Blocks()
        self.times = array("d", [0])
        self.lines = array("I", [0])
        self.shape_ids = array("I", [NO_SHAPE])
        self.shapes = [Shape("", Role.OTHER, Level.DEBUG, 0)]
        self.untimed: set[int] = set()
        self.link_of: dict[int, str] = {}
        self.links: dict[str, list[int]] = {}
        self.pairing = Pairing()
        self._recent_fact = lru_cache(_FACTS_KEPT)(self._describe)
        self._fact_of_a_fault = cache(self._describe)  # Triage keeps most of each, and asks for it again and again.

    def shape(self, number: int) -> Shape:
        return self.shapes[self.shape_ids[number]]

    def raw(self, number: int) -> bytes:
        return self.text.line(self.lines[number])

    def event(self, number: int) -> Event:
        stored = jsonio.loads(self.raw(number).removeprefix(_BOM).strip(), jsonio.DEEPEST)
        return Event(number, whole(self.times[number]), self.shape(number).kind, stored)

    def fact(self, number: int, request: int | None) -> Fact:
        if self.shape(number).fault is None:
            return self._recent_fact(number, request)
        return self._fact_of_a_fault(number, request)

    def _describe(self, number: int, request: int | None) -> Fact:
        """The request is part of the cache's key, since it may arrive after its response."""
        request_event = None if request is None else self.event(request)
        return self.kinds.describe(self.event(number), self.shape(number), request_event)
