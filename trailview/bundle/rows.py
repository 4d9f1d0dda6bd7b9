"""A bundle's search rows: the producer's where it wrote some, and the one-line forms of the events that they lack."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence

from trailview.bundle.lazy import Lazy
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasSearchRows
from trailview.formats.api import Reader
from trailview.model.events import Role
from trailview.model.overview import CANDIDATE_ROW, Candidate, SearchRow
from trailview.model.progress import Progress, reporting
from trailview.search.rows import RowIndex


class SearchRows:
    """Appended events extend the index, so following never builds it anew."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lock = threading.Lock()
        self._index: RowIndex | None = None
        self._last_event: int | None = 0  # The last one that has a row. None where the producer does not say.
        self._lacks_events = True
        self._awaiting_request: list[int] = []

    def brought_up_to(
        self, events: Lazy[EventIndex], candidates: Sequence[Candidate], progress: Progress, *, has_grown: bool
    ) -> RowIndex:
        with self._lock:
            if self._index is None or self._has_outdated_rows(events, progress):
                self._index = self._first_rows(candidates, progress)
            if self._last_event is not None and (self._lacks_events or has_grown):
                self._add_events(self._index, events.get(progress), self._last_event, progress)
            return self._index

    def _has_outdated_rows(self, events: Lazy[EventIndex], progress: Progress) -> bool:
        """A response that arrived ahead of its request reads differently once the request is there."""
        return any(events.get(progress).partner(response) for response in self._awaiting_request)

    def _first_rows(self, candidates: Sequence[Candidate], progress: Progress) -> RowIndex:
        self._awaiting_request = []
        recorded = self._reader.search_rows(progress) if isinstance(self._reader, HasSearchRows) else None
        if recorded is None:
            self._last_event = 0
            self._lacks_events = True
            return RowIndex(map(_candidate_row, candidates), progress)
        self._last_event = recorded.event_count
        self._lacks_events = recorded.is_behind
        return RowIndex(recorded.rows, progress)

    def _add_events(self, index: RowIndex, events: EventIndex, after: int, progress: Progress) -> None:
        fresh = [number for number in range(after + 1, events.numbered + 1) if number in events]
        index.extend(_event_rows(events, fresh, progress), progress)
        self._last_event = max(after, events.numbered)
        for number in fresh:
            if events.shape(number).role is Role.RESPONSE and events.partner(number) is None:
                self._awaiting_request.append(number)


def _candidate_row(candidate: Candidate) -> SearchRow:
    text = f"{candidate.title} {candidate.message or ''}".strip()
    return SearchRow(candidate.t, CANDIDATE_ROW, text, ref=candidate.id)


def _event_rows(events: EventIndex, numbers: Sequence[int], progress: Progress) -> Iterator[SearchRow]:
    for number in reporting(numbers, progress):
        yield SearchRow(events.times[number], events.shape(number).kind, events.fact(number).sentence)
