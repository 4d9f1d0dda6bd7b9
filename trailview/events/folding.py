"""What the events pane shows: a sliding window over the visible events, with repeats folded."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Sequence, Set
from typing import NamedTuple

from trailview.events.filters import Filter
from trailview.events.index import EventIndex
from trailview.events.windows import centred_start
from trailview.model.events import WINDOW_CAP, Level, Role, Shape
from trailview.model.progress import Progress, no_progress

_LEAST_TO_FOLD = 3


class Row(NamedTuple):
    """One event, or the events of a closed fold."""

    events: tuple[int, ...]
    unfolded: bool = False  # It belongs to a fold that was opened.
    intruder: bool = False  # It is hidden, and shows only because the cursor is on it.


class Page(NamedTuple):
    """The rows for the shown events from position `start` up to `stop`."""

    start: int
    stop: int
    rows: list[Row]

    @property
    def folded(self) -> int:
        return sum(len(row.events) for row in self.rows if len(row.events) > 1)

    def row_of(self, number: int) -> int | None:
        for position, row in enumerate(self.rows):
            if number in row.events:
                return position
        return None


class View(NamedTuple):
    """The events that pass the filter and the background switch, and how many do not."""

    events: EventIndex
    shown: Sequence[int]
    filtered_out: int
    background_hidden: int

    @classmethod
    def of(
        cls, index: EventIndex, chosen: Filter | None, *, background: bool, progress: Progress = no_progress
    ) -> View:
        if chosen is None:
            matching = index.order
            shown = matching if background else index.where(lambda shape: shape.role != Role.BACKGROUND)
            return cls(index, shown, filtered_out=0, background_hidden=max(len(matching) - len(shown), 0))
        total = len(index)
        matching = chosen.apply(index, progress)
        shown = matching
        if not background and not chosen.names_kinds:
            shown = array("I", (number for number in matching if index.shape(number).role != Role.BACKGROUND))
        filtered_out = max(total - len(matching), 0)
        return cls(index, shown, filtered_out=filtered_out, background_hidden=len(matching) - len(shown))

    def position(self, number: int) -> int:
        """Where `number` stands among the shown events, or would if it were one."""
        return bisect_left(self.shown, self.events.sort_key(number), key=self.events.sort_key)

    def shows(self, number: int) -> bool:
        position = self.position(number)
        return position < len(self.shown) and self.shown[position] == number

    def closest(self, number: int) -> int | None:
        """The first shown event from `number` on, or else the last one."""
        if not self.shown:
            return None
        return self.shown[min(self.position(number), len(self.shown) - 1)]

    def page(self, cursor: int | None, opened: Set[int] = frozenset(), start: int | None = None) -> Page:
        """The window that begins at `start`, or else is centred on `cursor`. `opened` events stay unfolded."""
        size = WINDOW_CAP
        intruder = None
        if cursor is not None and not self.shows(cursor):
            intruder = cursor
            size -= 1
        if start is None:
            centre = 0 if cursor is None else self.position(cursor)
            start = centred_start(centre, len(self.shown), size)
        numbers = list(self.shown[start : start + size])
        stop = start + len(numbers)
        if intruder is not None:
            numbers.insert(max(self.position(intruder) - start, 0), intruder)
        return Page(start, stop, _rows(self.events, numbers, intruder, opened))


def _rows(index: EventIndex, numbers: list[int], intruder: int | None, opened: Set[int]) -> list[Row]:
    rows: list[Row] = []
    run: list[int] = []  # Log lines that nothing of note interrupts.
    for number in numbers:
        if number != intruder and _joins_run(index.shape(number), run):
            run.append(number)
        else:
            rows += _rows_of_run(index, run, opened)
            rows.append(Row((number,), intruder=number == intruder))
            run = []
    return rows + _rows_of_run(index, run, opened)


def _joins_run(shape: Shape, run: list[int]) -> bool:
    if shape.role == Role.BACKGROUND:  # It neither begins a run nor ends one.
        return bool(run)
    return shape.role == Role.LOG and shape.level < Level.ERROR


def _rows_of_run(index: EventIndex, run: list[int], opened: Set[int]) -> list[Row]:
    """A fold stands where its first line does."""
    if len(run) < _LEAST_TO_FOLD:
        return [Row((number,)) for number in run]
    rows = []
    alike: dict[str, list[int]] = {}
    for number in run:
        if index.shape(number).role == Role.LOG:
            alike.setdefault(index.fact(number).key, []).append(number)
        else:
            rows.append(Row((number,)))
    for numbers in alike.values():
        rows += _rows_of_alike(numbers, opened)
    return sorted(rows, key=lambda row: index.sort_key(row.events[0]))


def _rows_of_alike(numbers: list[int], opened: Set[int]) -> list[Row]:
    is_fold = len(numbers) >= _LEAST_TO_FOLD
    if is_fold and opened.isdisjoint(numbers):
        return [Row(tuple(numbers))]
    return [Row((number,), unfolded=is_fold) for number in numbers]
