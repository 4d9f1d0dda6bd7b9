"""Which requests are a poll's, and may be folded into one row."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import median

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.facts import Call, Vantage
from trailview.model.outcomes import Outcome
from trailview.model.progress import Progress, reporting
from trailview.model.requests import Request
from trailview.triage.triggers import Triggers
from trailview.triage.values.incidental import address

_FEWEST = 3
_QUICKEST_BEAT_MS = 50
_JITTER = 0.3
_EVEN_SHARE = 1 / 3  # One request out of turn upsets three comparisons.
_SLOW_TIMES = 3
_SLOW_BY_MS = 300
_REACTION_MS = 250
_LONGEST_DEBOUNCE_MS = 5000
_CALLS_KEPT = 4096


def polls_among(index: EventIndex, requests: Sequence[Request], progress: Progress) -> dict[int, int]:
    """For the event of each request that may be folded, that of its poll's first.

    A poll is split by how its requests ended, so that a fold never hides another status.
    """
    by_user = _ByUser(index)
    polls: dict[int, int] = {}
    for alike in reporting(_by_address(requests), progress):
        if not _keep_a_beat(alike):
            continue
        polling = [request for request in reporting(alike, progress) if not by_user.set_off(request)]
        for ended_alike in _by_outcome(polling):
            usual = _without_the_slow(ended_alike)
            if len(usual) > 1 and len(polling) >= _FEWEST:
                polls.update((request.event, usual[0].event) for request in usual)
    return polls


@lru_cache(_CALLS_KEPT)
def _what_it_asks(call: Call) -> Hashable:
    return call._replace(url=address(call.url))


def _by_address(requests: Sequence[Request]) -> list[list[Request]]:
    groups: dict[Hashable, list[Request]] = {}
    for request in requests:
        groups.setdefault(_what_it_asks(request.call), []).append(request)
    return [group for group in groups.values() if len(group) >= _FEWEST]


def _keep_a_beat(alike: Sequence[Request]) -> bool:
    """From start to start as a timer does, or from an answer to the next start as a long poll does."""
    gaps = [later.t - earlier.t for earlier, later in pairwise(alike)]
    if median(gaps) < _QUICKEST_BEAT_MS:
        return False
    rests = [gap - request.duration for gap, request in zip(gaps, alike, strict=False) if request.duration is not None]
    return _are_even(gaps) or (len(rests) > _FEWEST and _are_even(rests))


def _are_even(gaps: Sequence[float]) -> bool:
    """Each is held against its neighbour, since a poll may change its pace. A backoff does so every time."""
    steps = list(pairwise(gaps))
    even = [gap for gap, later in steps if abs(later - gap) <= max(gap * _JITTER, _QUICKEST_BEAT_MS)]
    return len(even) >= len(steps) * _EVEN_SHARE


def _by_outcome(requests: Sequence[Request]) -> Iterator[list[Request]]:
    groups: dict[Outcome, list[Request]] = {}
    for request in requests:
        if request.outcome is not None:
            groups.setdefault(request.outcome, []).append(request)
    yield from groups.values()


def _without_the_slow(requests: list[Request]) -> list[Request]:
    durations = sorted(request.duration for request in requests if request.duration is not None)
    if not durations:
        return requests
    usual = durations[(len(durations) - 1) // 2]
    slowest = max(usual * _SLOW_TIMES, usual + _SLOW_BY_MS)
    return [request for request in requests if request.duration is None or request.duration <= slowest]


class _ByUser:
    def __init__(self, index: EventIndex) -> None:
        self._index = index
        self._actions = index.with_role(Role.ACTION, Role.INPUT)
        self._triggers = Triggers(index)

    def set_off(self, request: Request) -> bool:
        """A write is given the benefit of the doubt. In a test run, which has no user, every write is a step."""
        if not request.call.is_write:
            return self._follows_an_action(request, _REACTION_MS) and self._has_a_trigger(request)
        if not self._actions:
            return request.call.vantage is Vantage.CLIENT
        if self._follows_an_action(request, _REACTION_MS):
            return True
        return self._follows_an_action(request, _LONGEST_DEBOUNCE_MS) and self._has_a_trigger(request)

    def _follows_an_action(self, request: Request, within: float) -> bool:
        return bool(self._index.between(request.t - within, request.t, self._actions))

    def _has_a_trigger(self, request: Request) -> bool:
        return request.call.vantage is Vantage.CLIENT and self._triggers.of_request(request.event) is not None
