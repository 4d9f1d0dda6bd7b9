"""Requests that stay open: by fault, or by design."""

from __future__ import annotations

import re

from trailview.events.index import EventIndex
from trailview.model.events import Role, Trait
from trailview.triage.traffic import Traffic

PATIENCE_MS = 10_000
_STAYS_OPEN = re.compile(
    r"(?<![a-z])(?:(?:long-?)?poll(?:ing)?|stream|sse|subscribe|listen|watch|wait|comet|socket\.io|sockjs|signalr"
    r"|cometd|prefetch|preload)(?![a-z])",
    re.IGNORECASE,
)
_RENEWED_WITHIN_MS = 1000
_HELD_OPEN_MS = 1000


def hung_requests(index: EventIndex) -> list[int]:
    """Those after which the recording and the page went on for a good while, and no answer came."""
    if index.span is None:
        return []
    interruptions = index.where(lambda shape: shape.trait is Trait.PAGE_LOAD or shape.role is Role.GAP)
    hung = []
    for request in index.between(index.span.start, index.span.end - PATIENCE_MS, index.with_role(Role.REQUEST)):
        t = index.times[request]
        if index.partner(request) is None and not index.between(t + 1, t + PATIENCE_MS, interruptions):
            hung.append(request)
    return hung


def is_long_poll(index: EventIndex, traffic: Traffic, request: int) -> bool:
    """It says so, or it is one of a chain in which each answer that was long in coming renews the request."""
    call = index.fact(request).call
    if call is not None and not call.is_write and _STAYS_OPEN.search(call.url):
        return True
    if "event-stream" in str(traffic.sent(request).headers.values()):
        return True
    earlier = [_renews(index, traffic, request, other) for other in traffic.like_before(request, 1)]
    later = [_renews(index, traffic, other, request) for other in traffic.like_after(request, 1)]
    return any(earlier) or any(later)


def _renews(index: EventIndex, traffic: Traffic, request: int, earlier: int) -> bool:
    end = traffic.end(earlier)
    if end is None or not traffic.has_succeeded(earlier) or end - traffic.start(earlier) < _HELD_OPEN_MS:
        return False
    start = traffic.start(request)
    return 0 <= start - end <= _RENEWED_WITHIN_MS and not index.between(end, start, index.with_role(Role.ACTION))
