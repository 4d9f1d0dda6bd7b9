"""A bundle's search rows: the producer's where it wrote some, and the one-line forms of the events that they lack."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from trailview.bundle.lazy import Lazy
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasSearchRows
from trailview.formats.api import Reader
from trailview.model.events import Role
from trailview.model.overview import CANDIDATE_ROW, Candidate, SearchRow
from trailview.model.progress import Progress, reporting
from trailview.model.waiting import holding
from trailview.search.rows import RowIndex, RowSnapshot


@dataclass
class _Indexed:
    index: RowIndex
    last_event: int | None  # The last one that has a row. None where the producer does not say: then none is added.
    is_behind: bool  # Whether the stream had more events than the rows cover, even before it grew.
    awaiting_request: list[int] = field(default_factory=list)


class SearchRows:
    """Appended events extend the index, so following never builds it anew."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lock = threading.Lock()
        self._indexed: _Indexed | None = None

    def brought_up_to(
        self, events: Lazy[EventIndex], candidates: Sequence[Candidate], progress: Progress, *, has_grown: bool
    ) -> RowSnapshot:
        with holding(self._lock, while_waiting=lambda: progress(0)):
            indexed = self._indexed
            if indexed is None or _has_outdated_rows(indexed, events, progress):
                indexed = self._first_rows(candidates, progress)
                self._indexed = indexed
            if indexed.is_behind or has_grown:
                _add_events(indexed, events.get(progress), progress)
            return indexed.index.snapshot()

    def _first_rows(self, candidates: Sequence[Candidate], progress: Progress) -> _Indexed:
        recorded = self._reader.search_rows(progress) if isinstance(self._reader, HasSearchRows) else None
        if recorded is None:
            return _Indexed(RowIndex(map(candidate_row, candidates), progress), last_event=0, is_behind=True)
        return _Indexed(RowIndex(recorded.rows, progress), recorded.event_count, is_behind=recorded.is_behind)


def _has_outdated_rows(indexed: _Indexed, events: Lazy[EventIndex], progress: Progress) -> bool:
    """A response that arrived ahead of its request reads differently once the request is there."""
    return any(events.get(progress).partner(response) for response in indexed.awaiting_request)


def _add_events(indexed: _Indexed, events: EventIndex, progress: Progress) -> None:
    if indexed.last_event is None:
        return
    fresh = [number for number in range(indexed.last_event + 1, events.numbered + 1) if number in events]
    indexed.index.extend(event_rows(events, fresh, progress), progress)
    indexed.last_event = max(indexed.last_event, events.numbered)
    for number in fresh:
        if events.shape(number).role is Role.RESPONSE and events.partner(number) is None:
            indexed.awaiting_request.append(number)


def candidate_row(candidate: Candidate) -> SearchRow:
    text = f"{candidate.title} {candidate.message or ''}".strip()
    return SearchRow(candidate.t, CANDIDATE_ROW, text, ref=candidate.id)


def event_rows(events: EventIndex, numbers: Sequence[int], progress: Progress) -> Iterator[SearchRow]:
    for number in reporting(numbers, progress):
        yield SearchRow(events.times[number], events.shape(number).kind, events.fact(number).sentence)
