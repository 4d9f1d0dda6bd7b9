"""The chain of events around any one event."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.events.windows import centred_start
from trailview.model.events import Role
from trailview.model.failures import Chain, Failure
from trailview.triage.spans import SpanTree
from trailview.triage.triggers import REACTION_MS, Triggers

_MOST_LINKS = 200


class Link(NamedTuple):
    event: int
    start: float  # Milliseconds from the start of the trace.
    length: float
    inferred: bool
    is_cause: bool
    written_before_failure: bool


class Trace(NamedTuple):
    links: tuple[Link, ...]
    left_out: int
    failure: Failure | None


class Tracer:
    def __init__(self, index: EventIndex, failures: Sequence[Failure]) -> None:
        self._index, self._triggers = index, Triggers(index)
        self._tree = lru_cache(8)(lambda link: SpanTree(index, index.linked(link)))
        self._failing: dict[int, tuple[Failure, Chain]] = {}
        for failure in reversed(failures):  # Where two share an event, the worse one has it.
            for chain in failure.chains:
                self._failing.update(dict.fromkeys(chain.events, (failure, chain)))
        self._failing.update((chain.cause, (failure, chain)) for failure in failures for chain in failure.chains)

    def cause_of(self, number: int) -> int | None:
        return self._failing[number][1].cause if number in self._failing else None

    def trace(self, number: int) -> Trace:
        index = self._index
        failure, chain = self._failing.get(number) or (None, self._chain(number))
        events = sorted(set(chain.events), key=index.sort_key)
        start = centred_start(events.index(number), len(events), _MOST_LINKS)
        shown, zero = events[start : start + _MOST_LINKS], index.times[events[0]]
        links = []
        for event in shown:
            role, partner = index.shape(event).role, index.partner(event)
            length = index.times[partner] - index.times[event] if partner and role == Role.REQUEST else 0
            length = (index.fact(event).duration or 0) if role == Role.SPAN else length
            early_write = failure is not None and role == Role.WRITE and index.times[event] <= self._end(chain.cause)
            links.append(
                Link(
                    event,
                    index.times[event] - zero,
                    max(length, 0),
                    event in chain.inferred,
                    failure is not None and event == chain.cause,
                    early_write,
                )
            )
        return Trace(tuple(links), len(events) - len(shown), failure)

    def _end(self, number: int) -> float:
        is_span = self._index.shape(number).role == Role.SPAN
        return self._index.times[number] + ((self._index.fact(number).duration or 0) if is_span else 0)

    def _chain(self, number: int) -> Chain:
        index = self._index
        if index.shape(number).role in (Role.ACTION, Role.INPUT, Role.NAVIGATION):
            return self._consequences(number)
        events, by_time = self._linked(number)
        request = next((event for event in events if index.shape(event).role in (Role.REQUEST, Role.EXCHANGE)), None)
        trigger = request and self._triggers.of_request(request)
        by_time += [trigger] if trigger else []
        return Chain(number, (*events, *by_time), trigger, frozenset(by_time) - {number})

    def _linked(self, number: int) -> tuple[list[int], list[int]]:
        """The events that an id joins to this one, and those that only time does."""
        index, partner = self._index, self._index.partner(number)
        link = index.link(number) or (index.link(partner) if partner else None)
        events = list(index.linked(link) or [number])
        by_time: list[int] = []
        if link and (tree := self._tree(link)) and not partner and (span := tree.owner(number)):
            events, by_time = tree.branch(span)
        return [number, *events, *filter(None, map(index.partner, events))], by_time

    def _consequences(self, number: int) -> Chain:
        index, t = self._index, self._index.times[number]
        action = self._triggers.action_before(t) or number
        soon = index.between(t - REACTION_MS, t + 5000, index.with_role(Role.REQUEST, Role.EXCHANGE))[:_MOST_LINKS]
        requests = [request for request in soon if self._triggers.of_request(request) == action]
        pages = [
            page
            for page in index.between(t, t + REACTION_MS, index.with_role(Role.NAVIGATION))
            if self._triggers.action_before(index.times[page]) == action
        ]
        events = [event for request in requests for event in self._linked(request)[0]]
        return Chain(
            number, (number, action, *pages, *events), action, frozenset({action, *pages, *requests}) - {number}
        )
