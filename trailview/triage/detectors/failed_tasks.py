"""The app asked how a task was going, and was told in the end that it had failed.

Such an answer is a record, like that of any past task. It is a failure only because the task was seen running.
"""

from __future__ import annotations

from collections.abc import Iterator

from trailview.formats.answers import reason_in, task_has_failed, task_is_running
from trailview.model.events import Fault
from trailview.model.outcomes import Problem
from trailview.text import jsonio
from trailview.triage.cases import Case, Evidence

_MOST_EARLIER = 10


def detect(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    traffic = evidence.triggers.traffic
    for series in traffic.series.values():
        last_of_each = {events.fact(request).subject: request for request in series}
        if len(last_of_each) == len(series):
            continue
        for subject, request in last_of_each.items():
            answer = traffic.answer(request)
            body = jsonio.opened(traffic.received(request))
            if answer is None or not traffic.has_succeeded(request) or not task_has_failed(body):
                continue
            if _was_running(evidence, request):
                problem = Problem(reason_in(body) or "a failed task", events.shape(answer).status)
                headline = f"{problem.text} from {subject}, which had been running"
                yield Case(Fault.REPORTED, problem, event=answer, t=events.time(answer), headline=headline)


def _was_running(evidence: Evidence, request: int) -> bool:
    traffic = evidence.triggers.traffic
    subject = evidence.events.fact(request).subject
    earlier = [
        other for other in traffic.like_before(request, _MOST_EARLIER) if evidence.events.fact(other).subject == subject
    ]
    return any(task_is_running(jsonio.opened(traffic.received(other))) for other in earlier)
