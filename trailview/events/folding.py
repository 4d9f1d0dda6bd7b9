"""What the events pane shows: a sliding window over the visible events, with repeats folded."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from trailview.events.index import EventIndex
from trailview.events.windows import centred_start
from trailview.model.events import WINDOW_CAP, Level, Role
from trailview.model.progress import Progress, no_progress

if TYPE_CHECKING:
    from trailview.events.filters import Filter

_LEAST_TO_FOLD = 3


class Row(NamedTuple):
    """One event, or the events of a closed fold."""

    events: tuple[int, ...]
    unfolded: bool = False  # It belongs to a fold that was opened.
    intruder: bool = False  # It is hidden, and shows only because the cursor is on it.


class Page(NamedTuple):
    start: int
    stop: int
    rows: list[Row]

    @property
    def folded(self) -> int:
        return sum(len(row.events) for row in self.rows if len(row.events) > 1)

    def row_of(self, number: int) -> int | None:
        return next((position for position, row in enumerate(self.rows) if number in row.events), None)


class View(NamedTuple):
    """The events that pass the filter and the background switch, and how many do not."""

    events: EventIndex
    shown: Sequence[int]
    filtered_out: int
    background_hidden: int

    @classmethod
    def of(cls, index: EventIndex, chosen: Filter | None, background: bool, progress: Progress = no_progress) -> View:
        total = len(index)
        if chosen is None:
            shown = index.order if background else index.where(lambda shape: shape.role != Role.BACKGROUND)
            return cls(index, shown, 0, max(total - len(shown), 0))
        shown = matching = chosen.apply(index, progress)
        if not background and not chosen.names_kinds:
            shown = array("I", (number for number in matching if index.shape(number).role != Role.BACKGROUND))
        return cls(index, shown, max(total - len(matching), 0), len(matching) - len(shown))

    def position(self, number: int) -> int:
        """Where `number` stands among the shown events, or would if it were one."""
        return bisect_left(self.shown, self.events.sort_key(number), key=self.events.sort_key)

    def shows(self, number: int) -> bool:
        position = self.position(number)
        return position < len(self.shown) and self.shown[position] == number

    def closest(self, number: int) -> int | None:
        return self.shown[min(self.position(number), len(self.shown) - 1)] if self.shown else None

    def page(self, cursor: int | None, opened: Set[int] = frozenset(), start: int | None = None) -> Page:
        """The window that begins at `start`, or else is centred on `cursor`. `opened` events stay unfolded."""
        intruder = cursor if cursor is not None and not self.shows(cursor) else None
        size = WINDOW_CAP - (intruder is not None)
        if start is None:
            start = centred_start(0 if cursor is None else self.position(cursor), len(self.shown), size)
        numbers = list(self.shown[start : start + size])
        stop = start + len(numbers)
        if intruder is not None:
            numbers.insert(max(self.position(intruder) - start, 0), intruder)
        rows: list[Row] = []
        run: list[int] = []
        for number in numbers:
            shape = self.events.shape(number)
            if (shape.role == Role.LOG and shape.level < Level.ERROR and number != intruder) or (
                shape.role == Role.BACKGROUND and run and number != intruder
            ):
                run.append(number)
            else:
                rows += self._folded(run, opened)
                rows.append(Row((number,), intruder=number == intruder))
                run = []
        return Page(start, stop, rows + self._folded(run, opened))

    def _folded(self, run: list[int], opened: Set[int]) -> list[Row]:
        """Rows for log lines that nothing of note interrupts. A fold stands where its first line does."""
        if len(run) < _LEAST_TO_FOLD:
            return [Row((number,)) for number in run]
        alike: dict[str, list[int]] = {}
        for number in run:
            is_log = self.events.shape(number).role == Role.LOG
            alike.setdefault(self.events.fact(number).key if is_log else f"@{number}", []).append(number)
        rows = []
        for numbers in alike.values():
            if len(numbers) < _LEAST_TO_FOLD or not opened.isdisjoint(numbers):
                rows += [Row((number,), len(numbers) >= _LEAST_TO_FOLD) for number in numbers]
            else:
                rows.append(Row(tuple(numbers)))
        return sorted(rows, key=lambda row: self.events.sort_key(row.events[0]))
