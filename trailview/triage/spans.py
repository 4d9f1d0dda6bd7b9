"""The span tree of one trace. A whole job shares one id, so only the tree says what belongs together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Period, Role

_ROUNDING_MS = 1  # Event times are whole milliseconds, and a span's duration is not.
_MOST_IN_A_BRANCH = 200  # Of ancestors, and of events by time. Many branches share them, and no trace shows more.


class Branch(NamedTuple):
    by_id: list[int]  # A span with its ancestors and descendants.
    by_time: list[int]  # The events without a span that happened during it.


class SpanTree:
    def __init__(self, index: EventIndex, linked: Sequence[int]) -> None:
        self._index = index
        self._parents: dict[int, int] = {}
        self._outermost_of: dict[int, int] = {}
        self._children: dict[int, list[int]] = {}
        self.periods = {number: self._period(number) for number in linked if index.shape(number).role is Role.SPAN}
        self.loose: list[int] = []  # Linked events that name no span, in time order.
        if self.periods:
            self._connect(linked)

    def _period(self, span: int) -> Period:
        start = self._index.times[span]
        return Period(start, start + (self._index.fact(span).duration or 0))

    def _connect(self, linked: Sequence[int]) -> None:
        by_id = {self._index.fact(span).span.id: span for span in self.periods}
        by_id.pop("", None)
        for number in linked:
            can_name_one = self._index.shape(number).role in (Role.SPAN, Role.LOG)
            parent = by_id.get(self._index.fact(number).span.parent) if can_name_one else None
            if parent is not None and parent != number:
                self._parents[number] = parent
                self._children.setdefault(parent, []).append(number)
            elif not self.is_span(number):
                self.loose.append(number)
        self.loose.sort(key=self._index.sort_key)

    @property
    def is_empty(self) -> bool:
        return not self.periods

    def is_span(self, number: int) -> bool:
        return number in self.periods

    def above_any(self, spans: Iterable[int]) -> set[int]:
        """The ancestors of all of these. A damaged trace can run in a circle."""
        found: set[int] = set()
        for span in spans:
            parent = self._parents.get(span)
            while parent is not None and parent not in found:
                found.add(parent)
                parent = self._parents.get(parent)
        return found

    def ancestors(self, number: int) -> list[int]:
        """The nearest first. Of very many, only the nearest and the outermost."""
        found: dict[int, None] = {}
        parent = self._parents.get(number)
        while parent is not None and parent not in found:
            if len(found) == _MOST_IN_A_BRANCH:
                found[self._outermost(parent)] = None
                break
            found[parent] = None
            parent = self._parents.get(parent)
        return list(found)

    def _outermost(self, span: int) -> int:
        way: set[int] = set()
        while span not in self._outermost_of and span in self._parents and span not in way:
            way.add(span)
            span = self._parents[span]
        outermost = self._outermost_of.get(span, span)
        self._outermost_of.update(dict.fromkeys(way, outermost))
        return outermost

    def descendants(self, number: int) -> list[int]:
        found = [number]
        seen = {number}
        for member in found:  # It grows while it is walked.
            children = [child for child in self._children.get(member, ()) if child not in seen]
            seen.update(children)
            found += children
        return found[1:]

    def owner(self, number: int) -> int | None:
        """The span itself, the span that a log names, or the shortest span that covers the event's time."""
        if self.is_span(number):
            return number
        if number in self._parents:
            return self._parents[number]
        t = self._index.times[number]
        covering = [span for span, period in self.periods.items() if period.start <= t <= period.end + _ROUNDING_MS]
        return min(covering, key=lambda span: self.periods[span].end - self.periods[span].start, default=None)

    def branch(self, span: int) -> Branch:
        period = self.periods[span]
        return Branch(
            by_id=[*self.ancestors(span), span, *self.descendants(span)],
            by_time=list(self._index.latest(period.start, period.end + _ROUNDING_MS, self.loose, _MOST_IN_A_BRANCH)),
        )
