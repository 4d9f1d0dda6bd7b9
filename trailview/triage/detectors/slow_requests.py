"""A request that kept the user waiting for many seconds. One that nobody waited for is no failure."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.events import Fault, Role
from trailview.model.outcomes import Problem
from trailview.text.times import duration
from trailview.triage.answers import is_long_poll
from trailview.triage.cases import Case, Evidence

_AN_ASSET = re.compile(r"\.(?:m?js|css|wasm|woff2?|png|jpe?g|webp|svg|mp[34]|webm)$")
_TOO_LONG_MS = 6000
_SHOWN_WITHIN_MS = 1500
_REPLAY_LEAD_MS = 200  # An answer is stamped once its body has been read, which the app may do first.


def detect(evidence: Evidence) -> Iterator[Case]:
    if not evidence.sees_the_user:
        return
    events = evidence.events
    traffic = evidence.triggers.traffic
    for request in traffic.requests:
        start = traffic.start(request)
        end = traffic.end(request)
        if end is None or end - start < _TOO_LONG_MS or traffic.has_failed(request):
            continue
        if is_long_poll(events, traffic, request) or not _was_waited_for(evidence, request, start, end):
            continue
        fact = events.fact(request)
        yield Case(
            fault=Fault.SLOW,
            problem=Problem(f"{fact.subject} kept the user waiting for {duration(end - start)}"),
            event=request,
            t=events.time(request),
            evidence=evidence.with_answers([request]),
            key=fact.key,
        )


def _was_waited_for(evidence: Evidence, request: int, start: float, end: float) -> bool:
    """The user asked for it, got on with nothing else, and saw the page change once it came."""
    trigger = evidence.triggers.of_request(request)
    if trigger is None or _got_on_with_something(evidence, trigger, start):
        return False
    is_by_a_click = evidence.events.shape(trigger).role is Role.ACTION
    if not is_by_a_click and _AN_ASSET.search(evidence.events.fact(request).key):  # Fetched ahead of its use.
        return False
    if not evidence.witness.effects_between(start - _TOO_LONG_MS, end + _TOO_LONG_MS):
        return True  # The page was not recorded then.
    was_changing_anyway = evidence.witness.places_changed(start + _SHOWN_WITHIN_MS, end - _REPLAY_LEAD_MS)
    changed = evidence.witness.places_changed(end - _REPLAY_LEAD_MS, end + _SHOWN_WITHIN_MS)
    return bool(changed - was_changing_anyway) or not evidence.triggers.traffic.has_succeeded(request)


def _got_on_with_something(evidence: Evidence, trigger: int, start: float) -> bool:
    """Clicking the same control again is a sign of waiting, and not of getting on."""
    events = evidence.events
    key = events.fact(trigger).key
    meanwhile = events.between(start + 1, start + _TOO_LONG_MS, events.with_role(Role.ACTION, Role.INPUT))
    return any(events.fact(action).key != key and not events.fact(action).is_echo for action in meanwhile)
