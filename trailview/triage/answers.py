"""What became of a request in the end: it hung, or a retry worked."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.failures import Chain

_PATIENCE_MS = 10_000


def hung_requests(index: EventIndex) -> list[int]:
    """Those after which the recording and the page went on for a good while, and no answer came."""
    if index.span is None:
        return []
    pages = index.with_role(Role.NAVIGATION)
    hung = []
    for request in index.with_role(Role.REQUEST):
        t = index.times[request]
        was_awaited = t + _PATIENCE_MS <= index.span.end
        if index.partner(request) is None and was_awaited and not index.between(t, t + _PATIENCE_MS, pages):
            hung.append(request)
    return hung


def recovered(index: EventIndex, chain: Chain) -> bool:
    """Whether the same request succeeded before the user did anything else."""
    answers = [number for number in chain.events if index.shape(number).role is Role.RESPONSE]
    if not answers:
        return False
    failed = answers[0]
    until = index.times[failed] + _PATIENCE_MS
    if next_action := index.next_of(index.with_role(Role.ACTION, Role.INPUT), failed):
        until = min(until, index.times[next_action])
    key = index.fact(failed).key
    later = index.between(index.times[failed], until, index.with_role(Role.RESPONSE))
    retries = [answer for answer in later if answer != failed and index.fact(answer).key == key]
    return any(0 < index.shape(answer).status < 400 for answer in retries)
