"""Every request of a run once, although its client, its server and a tracer may each have recorded it."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.facts import Call, Vantage
from trailview.model.outcomes import Ending, Outcome
from trailview.model.progress import Progress, progress_within, reporting
from trailview.model.requests import Request
from trailview.text.matching import route
from trailview.triage.scenes import is_seen_by_a_client

_CLIENT_ROLES = (Role.REQUEST, Role.RESPONSE, Role.EXCHANGE)
_CLIENT_SHARE = 0.8  # Of the work.
_SKEW_MS = 2000  # Between the clocks of two machines.
_UNKNOWN_CALL = Call("", "")


def requests_in(index: EventIndex, progress: Progress) -> list[Request]:
    """In the order in which they began."""
    requests = list(_recorded_by_clients(index, progress_within(progress, 0, _CLIENT_SHARE)))
    progress = progress_within(progress, _CLIENT_SHARE, 1 - _CLIENT_SHARE)
    for recorded in (list(_recorded_by_servers(index, progress)), list(_spans(index, progress))):
        requests += [request for request in recorded if request.call.vantage is not Vantage.SERVER]
        served = [request for request in recorded if request.call.vantage is Vantage.SERVER]
        requests += _not_among(index, requests, served)
    requests.sort(key=lambda request: (request.t, request.event))
    return requests


def _recorded_by_clients(index: EventIndex, progress: Progress) -> Iterator[Request]:
    for number in reporting(index.with_role(*_CLIENT_ROLES), progress):
        partner = index.partner(number)
        if index.shape(number).role is Role.REQUEST:
            yield _pending(index, number) if partner is None else _answered(index, number, partner)
        elif partner is None:
            yield _named(index, _stamped_at_its_end(index, number))


def _named(index: EventIndex, request: Request) -> Request:
    """An answer to a request from before the recording has no address, but the backend's record of it has."""
    if request.call.url:
        return request
    for other in index.linked_near(request.event):
        call = index.fact(other).call
        if call is not None and call.vantage is Vantage.SERVER:
            return request._replace(call=call._replace(vantage=Vantage.CLIENT))
    return request


def _pending(index: EventIndex, number: int) -> Request:
    t = index.time(number)
    waited = index.span.end - t if index.span else None
    return Request(t, number, index.fact(number).call or _UNKNOWN_CALL, duration=waited)


def _answered(index: EventIndex, number: int, answer: int) -> Request:
    """The answer's fact has all that is needed, and the request's would cost as much again."""
    fact = index.fact(answer)
    call = fact.call or _UNKNOWN_CALL
    return Request(index.time(number), number, call, answer=answer, outcome=fact.outcome, duration=fact.duration)


def _stamped_at_its_end(index: EventIndex, number: int) -> Request:
    request = _answered(index, number, number)
    if request.duration is None or request.duration <= 0:
        return request
    return request._replace(t=request.t - request.duration)


def _recorded_by_servers(index: EventIndex, progress: Progress) -> Iterator[Request]:
    begun: dict[tuple[str | None, str], list[int]] = {}
    for number in _server_events(index, progress):
        fact = index.fact(number)
        waiting = begun.setdefault((index.link(number), fact.key), [])
        if fact.outcome is None:
            waiting.append(number)
        elif waiting:
            yield _answered(index, waiting.pop(0), number)
        else:
            yield _stamped_at_its_end(index, number)
    for waiting in begun.values():
        for number in waiting:
            yield _never_ended(index, number)


def _server_events(index: EventIndex, progress: Progress) -> Iterator[int]:
    """Most belong to a client's request. Once their kind is known, that needs no fact."""
    kinds_of_served: set[str] = set()
    for number in reporting(index.with_role(Role.SERVER), progress):
        kind = index.shape(number).kind
        if kind in kinds_of_served and is_seen_by_a_client(index, number):
            continue
        call = index.fact(number).call
        if call is None:
            continue
        if call.vantage is Vantage.SERVER:
            kinds_of_served.add(kind)
        if call.vantage is not Vantage.SERVER or not is_seen_by_a_client(index, number):
            yield number


def _never_ended(index: EventIndex, number: int) -> Request:
    """A handler that threw may have brought its process down."""
    request = _pending(index, number)
    for other in index.linked_near(number):
        shape = index.shape(other)
        if shape.role is Role.ERROR and shape.fault is not None:
            outcome = Outcome(Ending.FAILED, shape.status) if shape.status else Outcome(Ending.UNANSWERED)
            return request._replace(answer=other, outcome=outcome, duration=max(index.time(other) - request.t, 0))
    return request


def _spans(index: EventIndex, progress: Progress) -> Iterator[Request]:
    for number in reporting(index.with_role(Role.SPAN), progress):
        fact = index.fact(number)
        if fact.call is not None:
            outcome = fact.outcome and fact.outcome._replace(status=index.shape(number).status)
            yield Request(index.time(number), number, fact.call, outcome=outcome, duration=fact.duration)


def _not_among(index: EventIndex, known: Sequence[Request], served: Sequence[Request]) -> list[Request]:
    """Those that no known request stands for: by its id, or else by its route and time."""
    if not served:
        return []
    askers = _Askers(index, known)
    in_order = sorted(served, key=lambda request: request.t)
    return [request for request in in_order if not askers.take_one_for(request)]


class _Askers:
    """Each stands for one served request. A trace has one id, however many services it passes."""

    def __init__(self, index: EventIndex, known: Sequence[Request]) -> None:
        self._index = index
        self._by_id: Counter[tuple[str | None, str]] = Counter()
        self._by_route: dict[tuple[str, str], list[Request]] = {}
        for request in sorted(known, key=lambda request: request.t):
            link = index.link_of_exchange(request.event)
            if link is not None and request.call.vantage is not Vantage.OUTGOING:
                self._by_id[link, request.call.method] += 1
            elif request.call.vantage is not Vantage.SERVER:
                self._by_route.setdefault(_route_of(request), []).append(request)

    def take_one_for(self, served: Request) -> bool:
        id_ = (self._index.link(served.event), served.call.method)
        if self._by_id[id_] > 0:
            self._by_id[id_] -= 1
            return True
        alike = self._by_route.get(_route_of(served), [])
        position = bisect_left(alike, served.t - _SKEW_MS, key=lambda request: request.t)
        if position == len(alike) or alike[position].t > served.t + _SKEW_MS:
            return False
        del alike[position]
        return True


def _route_of(request: Request) -> tuple[str, str]:
    return request.call.method, route(request.call.url)
