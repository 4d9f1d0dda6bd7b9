"""The app's requests as stretches of time, and the series that like ones form."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.attachments import Http
from trailview.model.events import Role, Trait, status_fault
from trailview.model.json import Json


class _Groups(NamedTuple):
    series: dict[str, list[int]]
    repeats: dict[str, list[list[int]]]
    series_by_request: dict[int, list[int]]


def _grouped(index: EventIndex, requests: Sequence[int]) -> _Groups:
    """All in one pass, since a long stream's requests are parsed anew for each."""
    groups = _Groups({}, {}, {})
    subjects: dict[str, dict[str, list[int]]] = {}
    for request in requests:
        fact = index.fact(request)
        series = groups.series.setdefault(fact.key, [])
        series.append(request)
        groups.series_by_request[request] = series
        subjects.setdefault(fact.key, {}).setdefault(fact.subject, []).append(request)
    for key, by_subject in subjects.items():
        groups.repeats[key] = [alike for alike in by_subject.values() if len(alike) > 1]
    return groups


class Traffic:
    """A request is called by its event, which for a mobile app also holds the answer."""

    def __init__(self, index: EventIndex) -> None:
        self._index = index

    @property
    def requests(self) -> Sequence[int]:
        return self._index.with_role(Role.REQUEST, Role.EXCHANGE)

    @property
    def series(self) -> Mapping[str, Sequence[int]]:
        """By key, in time order."""
        return self._groups.series

    def series_of(self, request: int) -> Sequence[int]:
        """An answer whose request was lost is in no series, but may have the key of one."""
        if series := self._groups.series_by_request.get(request):
            return series
        return self.series.get(self._index.fact(request).key, ())

    def repeats(self, key: str) -> Sequence[Sequence[int]]:
        """Of one series, the requests for each subject that was asked for more than once."""
        return self._groups.repeats[key]

    @cached_property
    def _groups(self) -> _Groups:
        return _grouped(self._index, self.requests)

    def like_before(self, request: int, most: int) -> Sequence[int]:
        """The latest first."""
        series, position = self._place_of(request)
        return series[max(position - most, 0) : position][::-1]

    def like_after(self, request: int, most: int) -> Sequence[int]:
        series, position = self._place_of(request)
        return series[position + 1 : position + 1 + most]

    def _place_of(self, request: int) -> tuple[Sequence[int], int]:
        series = self.series_of(request)
        return series, bisect_left(series, self._index.sort_key(request), key=self._index.sort_key)

    def answer(self, request: int) -> int | None:
        return request if self._is_exchange(request) else self._index.partner(request)

    def request_of(self, answer: int) -> int | None:
        return answer if self._is_exchange(answer) else self._index.partner(answer)

    def start(self, request: int) -> float:
        """A request and its answer in one event are stamped at the end."""
        t = self._index.times[request]
        if self._is_exchange(request):
            return t - (self._index.fact(request).duration or 0)
        return t

    def end(self, request: int) -> float | None:
        answer = self.answer(request)
        return None if answer is None else self._index.times[answer]

    def has_failed(self, request: int) -> bool:
        answer = self.answer(request)
        return answer is not None and self._index.shape(answer).fault is not None

    def has_succeeded(self, request: int) -> bool:
        answer = self.answer(request)
        if answer is None:
            return False
        shape = self._index.shape(answer)
        # A format may leave a refusal without a fault, where its producer has judged it already.
        is_refused = shape.fault is not None or status_fault(shape.status) is not None
        return not is_refused and shape.trait is not Trait.INCONCLUSIVE

    def sent(self, request: int) -> Http:
        return next((part for part in self._http_parts(request) if part.method), Http())

    def received(self, request: int) -> Json:
        """The body of its answer."""
        answer = self.answer(request)
        parts = [] if answer is None else self._http_parts(answer)
        return next((part.body for part in parts if not part.method), None)

    def _http_parts(self, number: int) -> list[Http]:
        return [part for part in self._index.fact(number).attachments.parts if isinstance(part, Http)]

    def _is_exchange(self, number: int) -> bool:
        return self._index.shape(number).role is Role.EXCHANGE
