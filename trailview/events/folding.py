"""What the events pane shows: a sliding window over the visible events, with repeats and typing folded."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right, insort
from collections.abc import Sequence, Set
from typing import NamedTuple

from trailview.events.filters import Filter
from trailview.events.index import EventIndex
from trailview.events.keystrokes import Keystroke, masked_later
from trailview.events.windows import centred_start
from trailview.model.events import WINDOW_CAP, Level, Role, Shape
from trailview.model.progress import Progress, no_progress

_LEAST_TO_FOLD = {Role.LOG: 3, Role.INPUT: 2}
_KEYSTROKES_AROUND = 100  # How far on either side of a fold its field is looked for with a masked value.


class Row(NamedTuple):
    """One event, or the events of a closed fold."""

    events: tuple[int, ...]
    unfolded: bool = False  # It belongs to a fold that was opened.
    intruder: bool = False  # It is hidden, and shows only because the cursor is on it.


class Rows(NamedTuple):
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
    marked: Set[int] = frozenset()  # These are never folded.

    @classmethod
    def of(
        cls, index: EventIndex, chosen: Filter | None, *, background: bool, progress: Progress = no_progress
    ) -> View:
        index.with_role(Role.INPUT)  # It is kept, so that drawing a fold does not take a pass over all events.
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

    def with_marked(self, marked: Set[int], *, unhides: bool) -> View:
        """With `unhides`, those in the hidden background are shown all the same."""
        hidden = [number for number in marked if unhides and not self.shows(number)]
        if not hidden:
            return self._replace(marked=marked)
        shown = array("I", self.shown)
        for number in hidden:
            insort(shown, number, key=self.events.sort_key)
        return self._replace(shown=shown, background_hidden=self.background_hidden - len(hidden), marked=marked)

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

    def last_by(self, t: float) -> int | None:
        """The last shown event at or before `t`, or else the first one."""
        if not self.shown:
            return None
        position = bisect_right(self.shown, t, key=self.events.times.__getitem__)
        return self.shown[max(position - 1, 0)]

    def rows_around(self, cursor: int | None, opened: Set[int] = frozenset(), start: int | None = None) -> Rows:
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
        return Rows(start, stop, _rows(self.events, numbers, intruder, opened, self.marked))


def _rows(index: EventIndex, numbers: list[int], intruder: int | None, opened: Set[int], marked: Set[int]) -> list[Row]:
    rows: list[Row] = []
    run: list[int] = []  # Log lines, or the keystrokes in one field, that nothing of note interrupts.
    for number in numbers:
        stands_alone = number == intruder or number in marked
        if not stands_alone and run and _continues(index, run[0], number):
            run.append(number)
            continue
        rows += _rows_of_run(index, run, opened)
        run = []
        if not stands_alone and _can_fold(index.shape(number)):
            run.append(number)
        else:
            rows.append(Row((number,), intruder=number == intruder))
    return rows + _rows_of_run(index, run, opened)


def _can_fold(shape: Shape) -> bool:
    return shape.role in _LEAST_TO_FOLD and shape.level < Level.ERROR


def _continues(index: EventIndex, first: int, number: int) -> bool:
    """Whether an event belongs to the run that `first` began."""
    shape = index.shape(number)
    if shape.role == Role.BACKGROUND:  # It neither begins a run nor ends one.
        return True
    if not _can_fold(shape) or shape.role != index.shape(first).role:
        return False
    return shape.role == Role.LOG or index.fact(number).key == index.fact(first).key


def _rows_of_run(index: EventIndex, run: list[int], opened: Set[int]) -> list[Row]:
    """A fold stands where its first line does."""
    if not run:
        return []
    role = index.shape(run[0]).role
    least = _LEAST_TO_FOLD[role]
    if len(run) < least:
        return [Row((number,)) for number in run]
    rows = []
    alike: dict[str, list[int]] = {}
    for number in run:
        if index.shape(number).role == role:
            alike.setdefault(index.fact(number).key, []).append(number)
        else:
            rows.append(Row((number,)))
    for numbers in alike.values():
        rows += _rows_of_alike(numbers, opened, least)
    return sorted(rows, key=lambda row: index.sort_key(row.events[0]))


def _rows_of_alike(numbers: list[int], opened: Set[int], least: int) -> list[Row]:
    is_fold = len(numbers) >= least
    if is_fold and opened.isdisjoint(numbers):
        return [Row(tuple(numbers))]
    return [Row((number,), unfolded=is_fold) for number in numbers]


def face_of(index: EventIndex, row: Row) -> int:
    """The event whose words a row shows: the first, but of folded keystrokes the last.

    If the recorder masked that value at another keystroke, the nearest masked one stands in for it.
    """
    first = row.events[0]
    last = row.events[-1]
    if first == last or index.shape(first).role != Role.INPUT:
        return first
    strokes = _keystrokes_around(index, last)
    if last not in masked_later(strokes):
        return last
    masked = [stroke.id for stroke in strokes if stroke.masked]
    return min(masked, key=lambda number: abs(index.times[number] - index.times[last]))


def _keystrokes_around(index: EventIndex, number: int) -> list[Keystroke]:
    """Those in its field. A request, a filter or the window's edge may have cut them off from its fold."""
    inputs = index.with_role(Role.INPUT)
    position = bisect_left(inputs, index.sort_key(number), key=index.sort_key)
    field = index.fact(number).key
    strokes = []
    for near in inputs[max(position - _KEYSTROKES_AROUND, 0) : position + _KEYSTROKES_AROUND]:
        fact = index.fact(near)
        if fact.key == field and fact.typing is not None:
            strokes.append(Keystroke(near, field, fact.typing.value, masked=fact.typing.is_masked))
    return strokes
