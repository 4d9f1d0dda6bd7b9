"""Searching a bundle's search rows, with repeats of one text kept once."""

from __future__ import annotations

import threading
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import isnan, nan
from typing import NamedTuple

from trailview.model.attachments import Picture
from trailview.model.notices import Notice
from trailview.model.overview import SearchRow
from trailview.model.progress import Progress, no_progress
from trailview.search.texts import Match, TextIndex
from trailview.text.times import whole


class Hit(NamedTuple):
    """One matching text. `t` and `kind` are those of the first of the `repeats` rows that have it."""

    t: float | None
    kind: str
    text: str
    repeats: int
    score: float = 0
    occurrence: Callable[[int], Occurrence] | None = None  # For a hit among rows: where each of its repeats leads.
    events: Sequence[int] = ()  # For a hit inside whole events: their numbers.
    picture: Picture | None = None  # For a hit in a picture: that one, with an outline around the text.


class Results(NamedTuple):
    """The best of `total` hits, and the words that matched."""

    hits: tuple[Hit, ...]
    total: int
    terms: frozenset[str] = frozenset()
    notices: tuple[Notice, ...] = ()  # What could not be searched.


class Occurrence(NamedTuple):
    """Where a hit leads: to `ref`, or else to the `nth` event of that time and kind."""

    t: float | None
    kind: str
    nth: int
    ref: str | None


class RowIndex:
    """Rows in groups, one for each distinct text. One thread may extend it while others search."""

    def __init__(self, rows: Iterable[SearchRow] = (), progress: Progress = no_progress) -> None:
        self._lock = threading.Lock()
        # By row.
        self._times = array("d")
        self._kinds: list[str] = []
        self._groups = array("I")
        self._refs: dict[int, str] = {}
        # By group.
        self._index = TextIndex()
        self._first_rows = array("I")
        self._counts = array("I")

        self._group_of_text: dict[str, int] = {}
        self._shared_kinds: dict[str, str] = {}
        self.extend(rows, progress)

    def __len__(self) -> int:
        with self._lock:
            return len(self._groups)

    def extend(self, rows: Iterable[SearchRow], progress: Progress = no_progress) -> None:
        """Adds all of `rows`, or none if it is cancelled."""
        with self._lock:
            known_rows = len(self._groups)
            if not self._group_of_text:
                self._group_of_text = {text: group for group, text in enumerate(self._index.texts)}
            try:
                self._index.extend(self._record(rows, progress))
            except BaseException:
                self._forget_rows_from(known_rows)
                raise

    def _record(self, rows: Iterable[SearchRow], progress: Progress) -> Iterator[str]:
        """Fills the columns, and yields each text that is new."""
        known_rows = len(self._groups)
        group_of_text = self._group_of_text
        shared_kinds = self._shared_kinds
        for row, (t, kind, text, ref) in enumerate(rows, known_rows):
            group = group_of_text.get(text)
            if group is None:
                group = len(group_of_text)
                group_of_text[text] = group
                self._first_rows.append(row)
                self._counts.append(0)
                yield text
            self._counts[group] += 1
            self._groups.append(group)
            self._times.append(nan if t is None else t)
            self._kinds.append(shared_kinds.setdefault(kind, kind))
            if ref is not None:
                self._refs[row] = ref
        progress(1)
        if known_rows == 0:
            # Most bundles never grow, and this table is large. It goes before the vocabulary is built, to keep the
            # peak down. A bundle that does grow makes it once more, and keeps it.
            group_of_text.clear()

    def _forget_rows_from(self, first: int) -> None:
        for group in self._groups[first:]:
            self._counts[group] -= 1
        del self._times[first:]
        del self._kinds[first:]
        del self._groups[first:]
        self._refs = {row: ref for row, ref in self._refs.items() if row < first}
        known_groups = len(self._index.texts)
        del self._first_rows[known_groups:]
        del self._counts[known_groups:]
        self._group_of_text.clear()

    def snapshot(self) -> RowSnapshot:
        return RowSnapshot(self, len(self))

    def search(
        self, query: str, limit: int, progress: Progress = no_progress, *, row_count: int | None = None
    ) -> Results:
        """Among the first `row_count` rows, or else all."""
        with self._lock:
            if row_count is None:
                row_count = len(self._groups)
            later_rows = Counter(self._groups[row_count:])
            found = self._index.search(query, limit, progress, text_count=bisect_left(self._first_rows, row_count))
            hits = tuple(self._hit(match, later_rows[match.position]) for match in found.matches)
        return Results(hits, found.total, found.terms)

    def _hit(self, match: Match, later_rows: int) -> Hit:
        group = match.position
        row = self._first_rows[group]
        repeats = self._counts[group] - later_rows
        text = self._index.texts[group]
        occurrence = partial(self.occurrence, group)
        return Hit(self._time(row), self._kinds[row], text, repeats=repeats, score=match.score, occurrence=occurrence)

    def occurrence(self, group: int, repeat: int) -> Occurrence:
        with self._lock:
            row = next(islice(_positions(self._groups, group), repeat, None))
            return Occurrence(self._time(row), self._kinds[row], self._earlier_alike(row), ref=self._refs.get(row))

    def occurrence_of(self, text: str, repeat: int) -> Occurrence:
        with self._lock:
            group = self._index.texts.index(text)
        return self.occurrence(group, repeat)

    def _earlier_alike(self, row: int) -> int:
        """How many rows before this one have its time and kind."""
        if self._time(row) is None:
            return 0
        same_time = _positions(self._times, self._times[row])
        return sum(1 for other in same_time if other < row and self._kinds[other] == self._kinds[row])

    def _time(self, row: int) -> float | None:
        t = self._times[row]
        if isnan(t):
            return None
        return whole(t)


class RowSnapshot(NamedTuple):
    """The rows that an index had at one time, however it has grown since."""

    rows: RowIndex
    row_count: int

    def search(self, query: str, limit: int, progress: Progress = no_progress) -> Results:
        return self.rows.search(query, limit, progress, row_count=self.row_count)


def _positions(values: Sequence[float], wanted: float) -> Iterator[int]:
    position = -1
    while True:
        try:
            position = values.index(wanted, position + 1)
        except ValueError:
            return
        yield position
