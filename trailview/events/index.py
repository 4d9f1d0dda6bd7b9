"""A read-only snapshot of a stream's events, in time order. Any thread may read it while the builder goes on."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from trailview.events.store import NO_SHAPE, Store
from trailview.model.events import ALL_TIME, Event, Period, Role, Shape
from trailview.model.facts import Fact
from trailview.model.json import Json
from trailview.text.times import whole

_MOST_LINKED = 200


class Order(NamedTuple):
    """Events in time order, with ties in file order."""

    numbers: array[int]
    shape_ids: array[int]


class Extent(NamedTuple):
    """How much of the store belongs to a snapshot, and how much of the stream."""

    numbered: int  # The highest event number.
    line_count: int
    block_count: int
    lines_before_file: int  # Those of the files that had this name before a rotation.
    span: Period | None  # The first and last time in the stream, read or not.
    coverage: Period  # Every event within it was read.


Retell = Callable[[int], Fact | None]
"""Gives an action's fact in better words than its event alone has, or None."""


class EventIndex:
    def __init__(self, store: Store, order: Order, extent: Extent, retell: Retell | None = None) -> None:
        self._retell = retell
        self._store = store
        self._order = order
        self._extent = extent
        self._by_roles: dict[tuple[Role, ...], Sequence[int]] = {}
        self.name = store.name
        self.times: Sequence[float] = store.times  # By event number.
        self.order: Sequence[int] = order.numbers
        self.numbered = extent.numbered
        self.line_count = extent.line_count
        self.span = extent.span

    # What it covers

    def __len__(self) -> int:
        return len(self.order)

    def __contains__(self, number: int) -> bool:
        return 0 < number <= self.numbered and self._store.shape_ids[number] != NO_SHAPE

    @property
    def is_whole(self) -> bool:
        """False for a skim, which has every event of one period, and outside it only some."""
        return self._extent.coverage == ALL_TIME

    def continues(self, earlier: EventIndex) -> bool:
        """Whether the event numbers of `earlier` mean the same here."""
        return self._store is earlier._store

    def retold(self, retell: Retell) -> EventIndex:
        return EventIndex(self._store, self._order, self._extent, retell)

    # One event's columns

    def shape(self, number: int) -> Shape:
        return self._store.shapes[self._store.shape_ids[number]]

    def time(self, number: int) -> float:
        return whole(self.times[number])

    def is_timed(self, number: int) -> bool:
        return number not in self._store.untimed

    def sort_key(self, number: int) -> tuple[float, int]:
        return self.times[number], number

    def partner(self, number: int) -> int | None:
        """A request's response, or a response's request."""
        partner = self._store.pairing.partners.get(number)
        if partner is None or partner > self.numbered:
            return None
        return partner

    def link_of_exchange(self, number: int) -> str | None:
        """The event's id, or that of its other half: recorders do not always give it to both."""
        partner = self.partner(number)
        return self.link(number) or (self.link(partner) if partner else None)

    def link(self, number: int) -> str | None:
        """The id that joins it to related events."""
        return self._store.link_of.get(number)

    # Many events

    @property
    def first(self) -> int | None:
        return self.order[0] if self.order else None

    @property
    def last(self) -> int | None:
        return self.order[-1] if self.order else None

    def linked(self, link: str | None) -> Sequence[int]:
        """The events that have this id, in file order."""
        numbers = self._store.links.get(link or "", [])
        return numbers[: bisect_right(numbers, self.numbered)]

    def linked_near(self, number: int) -> Sequence[int]:
        """The events with this one's id. Where a whole visit has one id, only those that are stored near it."""
        numbers = self._store.links.get(self.link(number) or "", [])
        known = bisect_right(numbers, self.numbered)
        first = max(min(bisect_left(numbers, number) - _MOST_LINKED // 2, known - _MOST_LINKED), 0)
        return numbers[first : min(first + _MOST_LINKED, known)]

    def link_ids(self) -> list[str]:
        links = self._store.links.copy()  # One step, during which the builder cannot add to it.
        return [link for link, numbers in links.items() if numbers[0] <= self.numbered]

    def where(self, is_wanted: Callable[[Shape], object]) -> Sequence[int]:
        """The events whose shape is wanted, in time order."""
        wanted = [bool(is_wanted(shape)) for shape in self._store.shapes]
        if not any(wanted[1:]):
            return array("I")
        if all(wanted[1:]):
            return self.order
        return array("I", compress(self.order, map(wanted.__getitem__, self._order.shape_ids)))

    def with_role(self, *roles: Role) -> Sequence[int]:
        if roles not in self._by_roles:
            self._by_roles[roles] = self.where(lambda shape: shape.role in roles)
        return self._by_roles[roles]

    def between(self, t0: float, t1: float, among: Sequence[int] | None = None) -> Sequence[int]:
        """Those of `among` (in time order; all events unless told) from `t0` to `t1`, both included."""
        if among is None:
            among = self.order
        start = bisect_left(among, t0, key=self.times.__getitem__)
        stop = bisect_right(among, t1, key=self.times.__getitem__)
        return among[start:stop]

    def latest(self, t0: float, t1: float, among: Sequence[int], most: int = 1) -> Sequence[int]:
        """The end of `between`. It takes no longer where thousands of events share one moment."""
        stop = bisect_right(among, t1, key=self.times.__getitem__)
        start = bisect_left(among, t0, max(stop - most, 0), stop, key=self.times.__getitem__)
        return among[start:stop]

    def earliest(self, t0: float, t1: float, among: Sequence[int], most: int = 1) -> Sequence[int]:
        start = bisect_left(among, t0, key=self.times.__getitem__)
        stop = bisect_right(among, t1, start, min(start + most, len(among)), key=self.times.__getitem__)
        return among[start:stop]

    def of_kind(self, t: float, kind: str) -> list[int]:
        """Those of one time and kind, in file order."""
        return [number for number in self.between(t, t) if self.shape(number).kind == kind]

    def nearest(self, t: float) -> int | None:
        """The first event at or after `t`, else the last one."""
        position = bisect_left(self.order, t, key=self.times.__getitem__)
        return self.order[position] if position < len(self.order) else self.last

    def last_by(self, t: float) -> int | None:
        """The last event at or before `t`, else the first one."""
        position = bisect_right(self.order, t, key=self.times.__getitem__)
        return self.order[position - 1] if position > 0 else self.first

    def next_of(self, among: Sequence[int], number: int) -> int | None:
        """The first of `among` that comes after event `number` in time order."""
        position = bisect_right(among, self.sort_key(number), key=self.sort_key)
        return among[position] if position < len(among) else None

    def previous_of(self, among: Sequence[int], number: int) -> int | None:
        position = bisect_left(among, self.sort_key(number), key=self.sort_key)
        return among[position - 1] if position > 0 else None

    def at_line(self, line: int) -> int | None:
        """The event at a line as `blocks` numbers them."""
        number = bisect_left(self._store.lines, line)
        if number in self and self._store.lines[number] == line:
            return number
        return None

    def at_line_of_file(self, line: int) -> int | None:
        """The event at a line of the file as it is now, which a rotation may have begun anew."""
        return self.at_line(self._extent.lines_before_file + line)

    # Contents

    def raw(self, number: int) -> bytes:
        return self._store.raw(number)

    def event(self, number: int) -> Event:
        return self._store.event(number)

    def expanded(self, number: int) -> dict[str, Json]:
        """The stored object with its references to other files resolved."""
        return self._store.kinds.expand(self.event(number))

    def fact(self, number: int) -> Fact:
        role = self.shape(number).role
        if self._retell is not None and role in (Role.ACTION, Role.INPUT) and (retold := self._retell(number)):
            return retold
        is_response = role is Role.RESPONSE
        return self._store.fact(number, self.partner(number) if is_response else None)

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """The stored text in file order, each piece with the number of its first line."""
        return self._store.text.first(self._extent.block_count)
