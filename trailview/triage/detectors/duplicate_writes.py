"""The same write was sent again while the first was under way."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from trailview.model.events import Fault
from trailview.model.json import Json
from trailview.model.outcomes import Problem
from trailview.text import jsonio
from trailview.triage.cases import Case, Evidence
from trailview.triage.parties import Party

# What is sent by POST and changes nothing, or is meant to be sent any number of times.
_NO_WRITE = re.compile(
    r"(?:search|query|list|get|find|fetch|lookup|suggest|preview|validate|check|count|batch|graphql|rpc"
    r"|logs?|events?|track|analytics|metrics|ping|heartbeat|typing|presence|seen|read|refresh|token|chunks?|parts?)"
    r"(?![a-z])"
)
_A_STEP = re.compile(
    r"^\W*[-+−＋▲▼↑↓<>‹›]\s*\d*\W*$"
    r"|(?<![a-z])(?:in|de)cre(?:ase|ment)|(?<![a-z])(?:inc|dec|plus|minus|more|less|fewer|another|add one|next"
    r"|(?:up|down)?vote|like|clap|step)(?![a-z])",
    re.IGNORECASE,
)
_MADE_ANEW = re.compile(
    r"nonce|idempoten|csrf|^(?:request|client|correlation|trace)_?\w*id$|^(?:uuid|ts|timestamp)$|^(?:sent|created)_?at$",
    re.IGNORECASE,
)
_A_COUNTER = re.compile(r"qty|quantity|count|likes|votes", re.IGNORECASE)
_SHOWN_AT_ONCE_MS = 120
_FEWEST_DELIBERATE_CLICKS = 3


def detect(evidence: Evidence) -> Iterator[Case]:
    if not evidence.sees_the_user:
        return
    events = evidence.events
    for series in evidence.triggers.traffic.series.values():
        if len(series) < 2 or not _is_a_write(evidence, series[0]):
            continue
        for burst in _bursts(evidence, series):
            if not _is_a_fault(evidence, burst):
                continue
            fact = events.fact(burst[0])
            yield Case(
                fault=Fault.DUPLICATE,
                problem=Problem(f"{fact.subject} was sent {len(burst)} times, again while it was still under way"),
                event=burst[0],
                t=events.time(burst[0]),
                evidence=(*evidence.with_answers(burst), *_triggers_of(evidence, burst)),
                key=fact.key,
            )


def _is_a_write(evidence: Evidence, request: int) -> bool:
    call = evidence.events.fact(request).call
    if call is None or not call.is_write or evidence.triggers.parties.of_request(request) is Party.TRACKER:
        return False
    last_step = call.url.partition("?")[0].rstrip("/").rpartition("/")[2]
    return bool(call.operation) or not _NO_WRITE.match(last_step.lower())


def _bursts(evidence: Evidence, series: Sequence[int]) -> Iterator[list[int]]:
    """Equal requests, of which each began before an earlier one had ended."""
    traffic = evidence.triggers.traffic
    for overlapping in _overlapping(evidence, series):
        by_content: dict[tuple[str, str], list[int]] = {}
        for request in overlapping:
            sent = traffic.sent(request)
            by_content.setdefault((sent.url, _substance_of(sent.body)), []).append(request)
        for equal in by_content.values():
            yield from _overlapping(evidence, equal)


def _substance_of(body: Json) -> str:
    """Without what an app makes anew for each sending."""
    fields = jsonio.opened(body)
    if not isinstance(fields, dict):
        return jsonio.dumps(body)
    return jsonio.dumps({key: value for key, value in fields.items() if not _MADE_ANEW.search(key)})


def _overlapping(evidence: Evidence, requests: Sequence[int]) -> Iterator[list[int]]:
    traffic = evidence.triggers.traffic
    group: list[int] = []
    busy_until = -math.inf
    for request in sorted(requests, key=traffic.start):
        if traffic.start(request) >= busy_until:
            if len(group) > 1:
                yield group
            group = []
        group.append(request)
        busy_until = max(busy_until, traffic.end(request) or -math.inf)
    if len(group) > 1:
        yield group


def _is_a_fault(evidence: Evidence, burst: Sequence[int]) -> bool:
    traffic = evidence.triggers.traffic
    triggers = _triggers_of(evidence, burst)
    if not triggers or not any(map(traffic.has_succeeded, burst)) or _is_made_harmless(evidence, burst):
        return False
    facts = [evidence.events.fact(trigger) for trigger in triggers]
    if any(fact.typing for fact in facts):  # Each save of a draft can look the same once it is redacted.
        return False
    if len({fact.aim.place for fact in facts if fact.aim}) > 1 and not _has_a_readable_body(evidence, burst[0]):
        return False
    return len(triggers) == 1 or not _is_deliberate(evidence, burst, triggers)


def _triggers_of(evidence: Evidence, burst: Sequence[int]) -> list[int]:
    triggers = map(evidence.triggers.of_request, burst)
    return [trigger for trigger in dict.fromkeys(triggers) if trigger is not None]


def _has_a_readable_body(evidence: Evidence, request: int) -> bool:
    body = evidence.triggers.traffic.sent(request).body
    return body is None or isinstance(jsonio.opened(body), dict | list)


def _is_made_harmless(evidence: Evidence, burst: Sequence[int]) -> bool:
    """By a key with which the server tells a repeat, or by calling all but one off."""
    traffic = evidence.triggers.traffic
    went_through = [request for request in burst if traffic.has_succeeded(request) or traffic.has_failed(request)]
    if len(went_through) < 2 and all(traffic.answer(request) for request in burst):
        return True
    headers = traffic.sent(burst[0]).headers
    answers = {jsonio.dumps(traffic.received(request)) for request in burst}
    return any("idempotency" in name.lower() for name in headers) and len(answers) == 1


def _is_deliberate(evidence: Evidence, burst: Sequence[int], clicks: Sequence[int]) -> bool:
    """The control is one for counting, or a count went up with each click."""
    fact = evidence.events.fact(clicks[0])
    names = [fact.subject.partition(" in the row ")[0], evidence.events.fact(burst[0]).key]
    if any(_A_STEP.search(name) for name in names):
        return True
    if len(clicks) < _FEWEST_DELIBERATE_CLICKS:
        return False
    return _counts_on(evidence, burst) or _shows_each_click(evidence, clicks)


def _counts_on(evidence: Evidence, burst: Sequence[int]) -> bool:
    counts = [_counters_in(evidence.triggers.traffic.received(request)) for request in burst]
    return all(counts) and len(set(counts)) == len(burst)


def _counters_in(body: Json) -> tuple[tuple[str, int], ...]:
    values = jsonio.flattened(jsonio.as_dict(jsonio.opened(body)))
    return tuple((key, value) for key, value in values.items() if type(value) is int and _A_COUNTER.search(key))


def _shows_each_click(evidence: Evidence, clicks: Sequence[int]) -> bool:
    """The same place changed at once each time, as a number does that is counted up ahead of the server."""
    times = [evidence.events.times[click] for click in clicks]
    changed = [evidence.witness.places_changed(t, t + _SHOWN_AT_ONCE_MS) for t in times]
    return bool(set.intersection(*changed))
