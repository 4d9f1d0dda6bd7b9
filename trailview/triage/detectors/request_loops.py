"""The same requests go round and round, each on the answer to the last. A poll rests between its rounds."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from trailview.model.attachments import Http
from trailview.model.events import Fault, Role
from trailview.model.outcomes import Problem
from trailview.text import jsonio
from trailview.text.times import duration
from trailview.triage.cases import Case, Evidence
from trailview.triage.parties import Party

_FEWEST_ROUNDS = 7
_LONGEST_ROUND_MS = 2000  # A slower one is a long poll.
_A_REST_MS = 120
_AT_ONCE_MS = 40
_TIMER_JITTER = 0.15
_MOST_NAMED = 3
_HEADERS_OF_A_PART = ("range", "content-range", "upload-offset")


def detect(evidence: Evidence) -> Iterator[Case]:
    if not evidence.sees_the_user:
        return
    runs = [run for series in evidence.triggers.traffic.series.values() for run in _runs_in(evidence, series)]
    for together in _at_the_same_time(evidence, runs):
        if loop := _loop_among(evidence, together):
            yield _case(evidence, loop)


def _runs_in(evidence: Evidence, series: Sequence[int]) -> Iterator[list[int]]:
    """Many like requests in quick succession, which the user did not ask for one by one."""
    traffic = evidence.triggers.traffic
    if len(series) < _FEWEST_ROUNDS or evidence.triggers.parties.of_request(series[0]) is Party.TRACKER:
        return
    runs = [[series[0]]]
    for earlier, request in pairwise(series):
        if traffic.start(request) - traffic.start(earlier) > _LONGEST_ROUND_MS:
            runs.append([])
        runs[-1].append(request)
    for run in runs:
        if (
            _rounds_in(evidence, run) >= _FEWEST_ROUNDS
            and not _is_paced(evidence, run)
            and _stands_still(evidence, run)
        ):
            yield run


def _rounds_in(evidence: Evidence, run: Sequence[int]) -> int:
    """Requests that are made side by side are one round."""
    traffic = evidence.triggers.traffic
    rounds = 0
    answered_at = -math.inf
    for request in run:
        if traffic.start(request) >= answered_at:
            rounds += 1
            answered_at = traffic.end(request) or math.inf
    return rounds


def _is_paced(evidence: Evidence, run: Sequence[int]) -> bool:
    """By the user, or by a timer: then the starts are even, and do not wait for the answers."""
    events = evidence.events
    traffic = evidence.triggers.traffic
    starts = [traffic.start(request) for request in run]
    actions = events.between(starts[0], starts[-1], events.with_role(Role.ACTION, Role.INPUT))
    if len(actions) >= len(run) / 2:
        return True
    gaps = [later - earlier for earlier, later in pairwise(starts)]
    beat = median(gaps)
    is_even = sum(abs(gap - beat) <= beat * _TIMER_JITTER for gap in gaps) > len(gaps) * 0.8
    return is_even and median(_waits_after_any_answer(evidence, starts)) > _AT_ONCE_MS


def _waits_after_any_answer(evidence: Evidence, starts: Sequence[float]) -> Iterator[float]:
    events = evidence.events
    answers = events.with_role(Role.RESPONSE, Role.EXCHANGE)
    for start in starts:
        recent = events.latest(start - _LONGEST_ROUND_MS, start, answers)
        yield start - events.times[recent[-1]] if recent else math.inf


def _stands_still(evidence: Evidence, run: Sequence[int]) -> bool:
    """Pages of a list, or parts of an upload, get somewhere: they ask for other things, and get other answers."""
    traffic = evidence.triggers.traffic
    most_questions = len(run) / 3
    questions = set()
    addresses = set()
    for request in run:
        sent = traffic.sent(request)
        part = _part_of_a_transfer(sent)
        questions.add((sent.url, jsonio.dumps(sent.body), part))
        addresses.add((sent.url.partition("?")[0], part))
        if len(questions) > most_questions and len(addresses) > 1:
            return False
    may_differ_by_a_cache_buster = len(questions) > most_questions
    is_redacted = any("REDACTED" in url or body == '"[REDACTED]"' for url, body, _part in questions)
    if may_differ_by_a_cache_buster or is_redacted:
        return traffic.sent(run[0]).body is None and _are_answers_alike(evidence, run)
    return True


def _part_of_a_transfer(sent: Http) -> tuple[str, ...]:
    return tuple(str(value) for name, value in sent.headers.items() if name.lower() in _HEADERS_OF_A_PART)


def _are_answers_alike(evidence: Evidence, run: Sequence[int]) -> bool:
    answers = {jsonio.dumps(evidence.triggers.traffic.received(request)) for request in run}
    return len(answers) <= len(run) / 3


def _at_the_same_time(evidence: Evidence, runs: list[list[int]]) -> Iterator[list[list[int]]]:
    start = evidence.triggers.traffic.start
    together: list[list[int]] = []
    until = -math.inf
    for run in sorted(runs, key=lambda run: start(run[0])):
        if together and start(run[0]) > until:
            yield together
            together = []
        together.append(run)
        until = max(until, start(run[-1]))
    if together:
        yield together


def _loop_among(evidence: Evidence, runs: list[list[int]]) -> list[list[int]]:
    """The runs that take turns with the busiest, if they leave no rest between their rounds."""
    busiest = max(runs, key=len)
    in_step = [run for run in runs if len(run) >= len(busiest) / 2]
    requests = [request for run in in_step for request in run]
    return in_step if _rests_between(evidence, requests) < _rounds_in(evidence, busiest) / 2 else []


def _rests_between(evidence: Evidence, requests: Sequence[int]) -> int:
    traffic = evidence.triggers.traffic
    rests = 0
    busy_until = math.inf
    for position, request in enumerate(sorted(requests, key=traffic.start)):
        start = traffic.start(request)
        if start - busy_until > _A_REST_MS:
            rests += 1
        end = traffic.end(request) or start
        busy_until = max(busy_until, end) if position else end
    return rests


def _case(evidence: Evidence, loop: list[list[int]]) -> Case:
    events = evidence.events
    requests = sorted((request for run in loop for request in run), key=events.sort_key)
    names = [_name_of(evidence, run) for run in loop[:_MOST_NAMED]]
    if len(loop) > _MOST_NAMED:
        names.append(f"{len(loop) - _MOST_NAMED} more")
    length = duration(events.times[requests[-1]] - events.times[requests[0]])
    return Case(
        fault=Fault.LOOP,
        problem=Problem(f"A loop, {max(map(len, loop))} rounds in {length}: {' → '.join(names)}"),
        event=requests[0],
        t=events.time(requests[0]),
        evidence=evidence.with_answers(requests),
        key=" ".join(sorted(events.fact(run[0]).key for run in loop)),
    )


def _name_of(evidence: Evidence, run: Sequence[int]) -> str:
    """With its answer, where that is mostly a failure."""
    traffic = evidence.triggers.traffic
    subject = evidence.events.fact(run[0]).subject
    failed = [answer for request in run if traffic.has_failed(request) and (answer := traffic.answer(request))]
    if len(failed) < len(run) / 2:
        return subject
    return f"{subject} ({evidence.events.fact(failed[0]).problem})"
