"""An answer is the record of a task or a payment that has failed.

Such a record is mostly only data. It is a failure where the request has just made it, or it was seen running.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trailview.formats.answers import has_failed_by_its_own_word, reason_in, task_has_failed, task_is_running
from trailview.model.events import Fault
from trailview.model.json import Json
from trailview.model.outcomes import Problem
from trailview.text import jsonio
from trailview.triage.cases import Case, Evidence

_MOST_EARLIER = 10


def detect(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    traffic = evidence.triggers.traffic
    for key, series in traffic.series.items():
        call = events.fact(series[0]).call
        if call is not None and call.is_write:
            failed = _made_failed(evidence, series)
        else:
            failed = _ran_and_failed(evidence, traffic.repeats(key))
        for request in failed:
            answer = traffic.answer(request)
            if answer is None or not traffic.has_succeeded(request):
                continue
            reason = reason_in(_body_of(evidence, request)) or "A failed task"
            problem = Problem(reason, events.shape(answer).status)
            headline = f"{reason} from {events.fact(request).subject}, though it answered {problem.status}"
            yield Case(Fault.REPORTED, problem, event=answer, t=events.time(answer), headline=headline)


def _made_failed(evidence: Evidence, writes: Sequence[int]) -> Iterator[int]:
    for request in writes:
        if has_failed_by_its_own_word(jsonio.as_dict(_body_of(evidence, request))):
            yield request


def _ran_and_failed(evidence: Evidence, repeated_reads: Sequence[Sequence[int]]) -> Iterator[int]:
    for *earlier, last in repeated_reads:
        if not task_has_failed(_body_of(evidence, last)):
            continue
        if any(task_is_running(_body_of(evidence, request)) for request in earlier[-_MOST_EARLIER:]):
            yield last


def _body_of(evidence: Evidence, request: int) -> Json:
    return jsonio.opened(evidence.triggers.traffic.received(request))
