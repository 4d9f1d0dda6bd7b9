"""The span tree of one trace. A whole job shares one link, so only the tree says what belongs together."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.events.index import EventIndex
from trailview.model.events import Role


class SpanTree:
    def __init__(self, index: EventIndex, linked: Sequence[int]) -> None:
        self._index = index
        spans = [number for number in linked if index.shape(number).role == Role.SPAN]
        by_id = {index.fact(number).span: number for number in spans}
        self.periods = {
            number: (index.times[number], index.times[number] + (index.fact(number).duration or 0)) for number in spans
        }
        self._parents: dict[int, int] = {}
        self._children: dict[int, list[int]] = {}
        self.loose: list[int] = []  # Linked events that name no span.
        for number in linked if spans else ():
            named = index.fact(number).parent if index.shape(number).role in (Role.SPAN, Role.LOG) else ""
            if named and by_id.get(named, number) != number:
                self._parents[number] = by_id[named]
                self._children.setdefault(by_id[named], []).append(number)
            elif number not in self.periods:
                self.loose.append(number)
        self.loose.sort(key=index.sort_key)

    def __bool__(self) -> bool:
        return bool(self.periods)

    def ancestors(self, number: int) -> list[int]:
        found: dict[int, None] = {}
        while (number := self._parents.get(number, 0)) and number not in found:
            found[number] = None
        return list(found)

    def descendants(self, number: int) -> list[int]:
        found, seen = [number], {number}
        for member in found:
            fresh = [child for child in self._children.get(member, ()) if child not in seen]
            seen.update(fresh)
            found += fresh
        return found[1:]

    def owner(self, number: int) -> int | None:
        """The span itself, the span that a log names, or the shortest span that covers the event's time."""
        if number in self.periods:
            return number
        t = self._index.times[number]
        covering = (span for span, (start, end) in self.periods.items() if start <= t <= end + 1)
        return self._parents.get(number) or min(
            covering, key=lambda span: self.periods[span][1] - self.periods[span][0], default=None
        )

    def branch(self, span: int) -> tuple[list[int], list[int]]:
        """What the tree joins to a span, and the loose events that only time joins to it."""
        start, end = self.periods[span]
        return [*self.ancestors(span), span, *self.descendants(span)], list(
            self._index.between(start, end + 1, self.loose)
        )
