"""The chain of events around any one event."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.events.windows import centred_start
from trailview.model.events import Role
from trailview.model.failures import Chain, Failure
from trailview.triage.occurrences import REQUEST_ROLES
from trailview.triage.spans import Branch, SpanTree
from trailview.triage.triggers import REACTION_MS, USER_ROLES, Triggers

_MOST_LINKS = 200
_LONGEST_CONSEQUENCE_MS = 5000
_TREES_KEPT = 8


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


class _Failing(NamedTuple):
    failure: Failure
    chain: Chain


class Tracer:
    def __init__(self, index: EventIndex, triggers: Triggers, failures: Sequence[Failure]) -> None:
        self._index = index
        self._triggers = triggers
        self._tree = lru_cache(_TREES_KEPT)(self._grow_tree)
        self._failing = _by_event(failures)

    def cause_of(self, number: int) -> int | None:
        """The cause of the failure that the event belongs to. It is only a look-up."""
        failing = self._failing.get(number)
        return failing.chain.cause if failing and failing.failure.reason is None else None

    def caused_by(self, number: int) -> Failure | None:
        """The failure of which the event is the first cause. It is only a look-up."""
        failing = self._failing.get(number)
        return failing.failure if failing and failing.failure.event == number else None

    def trace(self, number: int, most: int = _MOST_LINKS) -> Trace:
        failing = self._failing.get(number)
        chain = failing.chain if failing else self._chain_around(number)
        events = sorted(set(chain.events), key=self._index.sort_key)
        first = centred_start(events.index(number), len(events), most)
        shown = events[first : first + most]
        cause = chain.cause if failing else None
        links = tuple(self._link(event, chain, cause, self._index.times[events[0]]) for event in shown)
        return Trace(links, len(events) - len(shown), failing.failure if failing else None)

    def _link(self, event: int, chain: Chain, cause: int | None, trace_start: float) -> Link:
        t = self._index.times[event]
        is_write = self._index.shape(event).role is Role.WRITE
        return Link(
            event=event,
            start=t - trace_start,
            length=max(self._length(event), 0),
            inferred=event in chain.inferred,
            is_cause=event == cause,
            written_before_failure=is_write and cause is not None and t <= self._failed_at(cause),
        )

    def _length(self, event: int) -> float:
        index = self._index
        role = index.shape(event).role
        if role is Role.SPAN:
            return index.fact(event).duration or 0
        if role is Role.REQUEST and (answer := index.partner(event)):
            return index.times[answer] - index.times[event]
        return 0

    def _failed_at(self, cause: int) -> float:
        """A span is stamped at its start, and fails at its end."""
        is_span = self._index.shape(cause).role is Role.SPAN
        return self._index.times[cause] + (self._length(cause) if is_span else 0)

    def _chain_around(self, number: int) -> Chain:
        """For an event that belongs to no failure."""
        if self._index.shape(number).role in USER_ROLES:
            return self._consequences(number)
        related = self._related(number)
        requests = [event for event in related.by_id if self._index.shape(event).role in REQUEST_ROLES]
        trigger = self._triggers.of_request(requests[0]) if requests else None
        by_time = [*related.by_time, trigger] if trigger else related.by_time
        return Chain(number, (*related.by_id, *by_time), trigger, inferred=frozenset(by_time) - {number})

    def _related(self, number: int) -> Branch:
        """The events that an id joins to this one, and those that only time does."""
        index = self._index
        link = index.link_of_exchange(number)
        span = self._tree(link).owner(number) if link and not index.partner(number) else None
        if link and span:
            related = self._tree(link).branch(span)
        else:
            related = Branch(list(index.linked(link)) or [number], [])
        partners = [partner for partner in map(index.partner, related.by_id) if partner is not None]
        return Branch([number, *related.by_id, *partners], related.by_time)

    def _grow_tree(self, link: str) -> SpanTree:
        return SpanTree(self._index, self._index.linked(link))

    def _consequences(self, number: int) -> Chain:
        """The requests and the pages that an action set off."""
        index = self._index
        t = index.times[number]
        action = self._triggers.action_before(t) or number
        soon = index.between(t - REACTION_MS, t + _LONGEST_CONSEQUENCE_MS, index.with_role(*REQUEST_ROLES))
        requests = [request for request in soon[:_MOST_LINKS] if self._triggers.of_request(request) == action]
        opened = index.between(t, t + REACTION_MS, index.with_role(Role.NAVIGATION))
        pages = [page for page in opened if self._triggers.action_before(index.times[page]) == action]
        answered = [event for request in requests for event in self._related(request).by_id]
        inferred = frozenset({action, *pages, *requests}) - {number}
        return Chain(number, (number, action, *pages, *answered), action, inferred=inferred)


def _by_event(failures: Sequence[Failure]) -> dict[int, _Failing]:
    """Where two failures share an event, the worse one has it, unless it is the other's cause."""
    failing: dict[int, _Failing] = {}
    for failure in reversed(failures):
        for chain in failure.chains:
            failing.update(dict.fromkeys(chain.events, _Failing(failure, chain)))
    for failure in reversed(failures):
        for chain in failure.chains:
            failing[chain.cause] = _Failing(failure, chain)
    return failing
