"""Places in a bundle that stay good while it is followed, although its events may get other numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.bundle.references import find_again
from trailview.events.index import EventIndex
from trailview.render.lines import Line


class EventRef(NamedTuple):
    """An event's number, with the index in which it has that number."""

    events: EventIndex
    number: int

    def number_in(self, later: EventIndex) -> int | None:
        return find_again(self.number, self.events, later)


class Bookmark:
    """A place in a list of lines that lead to events. The list may be made anew, longer or in another order."""

    def __init__(self) -> None:
        self._position = 0
        self.row = 0  # On the screen.
        self._event: EventRef | None = None

    def put_at(self, position: int, event: EventRef | None, row: int = 0) -> None:
        self.row = row
        self._position = position
        self._event = event

    def position_in(self, lines: Sequence[Line], events: EventIndex | None) -> int:
        if self._event is None or events is None:
            return self._position
        number = self._event.number_in(events)
        # Nearest first: it has seldom moved far, and several lines may lead to one event.
        for distance in range(max(len(lines), self._position + 1)):
            for position in (self._position + distance, self._position - distance):
                if 0 <= position < len(lines) and lines[position].target == number:
                    return position
        return self._position
