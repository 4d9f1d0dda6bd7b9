"""A run's requests, and their rows for one filter and order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from trailview.events.filters import Filter
from trailview.events.index import EventIndex
from trailview.model.events import Period
from trailview.model.outcomes import Ending
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.model.requests import Request, Row, Sort
from trailview.text.matching import origin_of
from trailview.triage.requests.finding import requests_in
from trailview.triage.requests.polls import polls_among

_FINDING_SHARE = 0.9  # Of the work.
_ORIGINS_READ = 2000


class _Badness(IntEnum):
    SUCCEEDED = auto()
    OPAQUE = auto()
    CANCELLED = auto()
    PENDING = auto()
    CLIENT_ERROR = auto()
    FAILED = auto()  # Whatever its status says.
    UNANSWERED = auto()
    SERVER_ERROR = auto()


_BADNESS_OF_ENDING = {
    Ending.SUCCEEDED: _Badness.SUCCEEDED,
    Ending.OPAQUE: _Badness.OPAQUE,
    Ending.UNRECORDED: _Badness.OPAQUE,
    Ending.CANCELLED: _Badness.CANCELLED,
    Ending.BLOCKED: _Badness.CANCELLED,
    Ending.FAILED: _Badness.FAILED,
    Ending.UNANSWERED: _Badness.UNANSWERED,
}


class Arrangement(NamedTuple):
    filter: Filter | None = None
    sort: Sort = Sort.TIME
    unfolded: frozenset[int] = frozenset()  # Polls, as `Row.poll` names them.


class Listing(NamedTuple):
    table: RequestTable
    arrangement: Arrangement
    rows: Sequence[Row]
    matching: int  # The requests in the rows.

    def position_near(self, t: float, event: int | None = None) -> int:
        """The row that holds `event`, or else the request that began nearest to `t`."""
        best = (float("inf"), 0)
        for position, row in enumerate(self.rows):
            for request in row.requests:
                if event in request.events:
                    return position
                best = min(best, (abs(request.t - t), position))
        return best[1]


class RequestTable:
    def __init__(self, events: EventIndex, progress: Progress = no_progress) -> None:
        self.events = events
        self.requests = requests_in(events, progress_within(progress, 0, _FINDING_SHARE))
        self._polls = polls_among(events, self.requests, lambda _share: progress(_FINDING_SHARE))
        self.period = _period_of(self.requests)
        self.usual_origin = _usual_origin(self.requests)

    def arranged(self, arrangement: Arrangement, progress: Progress = no_progress) -> Listing:
        """The filter goes first, so a row counts only the requests that match."""
        requests: Sequence[Request] = self.requests
        if arrangement.filter is not None:
            requests = [requests[position] for position in arrangement.filter.among(self.events, requests, progress)]
        rows = self._folded(requests, arrangement.unfolded)
        if arrangement.sort is not Sort.TIME:
            rows.sort(key=_length if arrangement.sort is Sort.DURATION else _badness, reverse=True)
        return Listing(self, arrangement, rows, matching=len(requests))

    def _folded(self, requests: Sequence[Request], unfolded: frozenset[int]) -> list[Row]:
        groups: dict[int, list[Request]] = {}
        for request in requests:
            poll = self._polls.get(request.event, request.event)
            groups.setdefault(request.event if poll in unfolded else poll, []).append(request)
        return [Row(tuple(group), _longest(group), self._polls.get(group[0].event)) for group in groups.values()]


def _longest(requests: Sequence[Request]) -> float | None:
    if len(requests) == 1:
        return requests[0].duration
    return max((request.duration for request in requests if request.duration is not None), default=None)


def _length(row: Row) -> float:
    return -1 if row.duration is None else row.duration


def _badness(row: Row) -> tuple[_Badness, int]:
    outcome = row.first.outcome
    if outcome is None:
        return _Badness.PENDING, 0
    if outcome.status >= 500:
        return _Badness.SERVER_ERROR, outcome.status
    if outcome.status >= 400:
        return _Badness.CLIENT_ERROR, outcome.status
    return _BADNESS_OF_ENDING[outcome.ending], outcome.status


def _period_of(requests: Sequence[Request]) -> Period:
    if not requests:
        return Period(0, 0)
    return Period(requests[0].t, max(request.end for request in requests))


def _usual_origin(requests: Sequence[Request]) -> str:
    """The app's own, which need not be repeated in every row. Where it uses relative addresses, none."""
    origins = Counter(origin_of(request.call.url) for request in requests[:_ORIGINS_READ])
    if not origins or "" in origins:
        return ""
    return origins.most_common(1)[0][0]
