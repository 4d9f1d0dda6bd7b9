"""A request or a job that never ended, though the recording went on for a good while."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from trailview.events.index import EventIndex
from trailview.model.events import Fault, Role, Trait
from trailview.model.facts import JobStep
from trailview.model.outcomes import Problem
from trailview.text.times import duration
from trailview.triage.answers import PATIENCE_MS, hung_requests, is_long_poll
from trailview.triage.cases import Case, Evidence

_PATIENCE_WITH_A_JOB_MS = 20_000
_LATER_ONES_CONSIDERED = 3
_BEFORE_A_STEP_MS = 2000
_A_WAIT_MS = 1000


def detect(evidence: Evidence) -> Iterator[Case]:
    yield from _requests(evidence)
    yield from _work_in_the_backend(evidence)


def _requests(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    for request in dict.fromkeys([*hung_requests(events), *_outlasting_a_failed_step(evidence)]):
        t = events.times[request]
        was_reloaded = any(t < paint <= t + PATIENCE_MS for paint in evidence.witness.first_paints)
        if was_reloaded or is_long_poll(events, evidence.triggers.traffic, request):
            continue
        if _was_answered_by_the_backend(events, request) or _is_a_missed_beat(evidence, request):
            continue
        fact = events.fact(request)
        problem = Problem(f"no answer to {fact.subject}")
        yield Case(
            fault=Fault.UNENDED,
            problem=problem,
            event=request,
            t=events.time(request),
            headline=f"No answer to {fact.subject} in the {_rest_of_the_recording(events, request)} that were recorded",
            evidence=evidence.with_answers([request]),
            key=fact.key,
        )


def _outlasting_a_failed_step(evidence: Evidence) -> Iterator[int]:
    """A test has less patience than a user, and its recording ends when that runs out."""
    events = evidence.events
    for step in (stated.step for stated in evidence.stated):
        if step is None or step.began is None or step.t is None:
            continue
        asked = events.between(step.began - _BEFORE_A_STEP_MS, step.t - _A_WAIT_MS, events.with_role(Role.REQUEST))
        yield from (request for request in asked if events.partner(request) is None)


def _was_answered_by_the_backend(events: EventIndex, request: int) -> bool:
    """Then the recorder has lost the answer."""
    linked = events.linked_near(request)
    return any(events.shape(number).trait is Trait.ENDS_SERVING for number in linked)


def _is_a_missed_beat(evidence: Evidence, request: int) -> bool:
    traffic = evidence.triggers.traffic
    later = traffic.like_after(request, _LATER_ONES_CONSIDERED)
    return evidence.triggers.is_polling(request) and any(map(traffic.has_succeeded, later))


def _work_in_the_backend(evidence: Evidence) -> Iterator[Case]:
    """A job, or a request that no client recorded."""
    events = evidence.events
    for start in _first_under_each_id(events, _unended_work(events)):
        fact = events.fact(start)
        name = f"job {fact.detail.name}" if isinstance(fact.detail, JobStep) else fact.subject
        yield Case(
            fault=Fault.UNENDED,
            problem=Problem(f"{name} never ended"),
            event=start,
            t=events.time(start),
            headline=f"The backend began {name}, and had not ended it {_rest_of_the_recording(events, start)} later",
            evidence=tuple(events.linked(events.link(start))),
        )


def _first_under_each_id(events: EventIndex, starts: list[int]) -> list[int]:
    """Those under one id have one trace."""
    firsts: dict[str | int, int] = {}
    for start in starts:
        firsts.setdefault(events.link(start) or start, start)
    return list(firsts.values())


def _unended_work(events: EventIndex) -> list[int]:
    if events.span is None:
        return []
    last_start = events.span.end - _PATIENCE_WITH_A_JOB_MS
    begun = events.where(lambda shape: shape.trait is Trait.BEGINS_SERVING)
    open_links = {link for link in set(map(events.link, begun)) if not _was_served(events, link)}
    unserved = [start for start in begun if events.link(start) in open_links]
    return [start for start in (*unserved, *_unended_jobs(events)) if events.times[start] <= last_start]


def _was_served(events: EventIndex, link: str | None) -> bool:
    """Where the client's request was recorded, that speaks for it. Without an id, nothing can tell."""
    shapes = [events.shape(number) for number in events.linked(link)]
    return not shapes or any(
        shape.trait is Trait.ENDS_SERVING or shape.fault or shape.role is Role.REQUEST for shape in shapes
    )


def _unended_jobs(events: EventIndex) -> list[int]:
    """A job that is begun again under one id is only retried. Without ids, ends are matched to starts in order."""
    running: dict[tuple[str, str], deque[int]] = {}
    for number in events.where(lambda shape: shape.trait is Trait.JOB_STEP):
        step = events.fact(number).detail
        if not isinstance(step, JobStep):
            continue
        starts = running.setdefault((step.name, step.id), deque())
        if starts and (step.has_ended or step.id):
            starts.popleft()
        if not step.has_ended:
            starts.append(number)
    return [start for starts in running.values() for start in starts]


def _rest_of_the_recording(events: EventIndex, number: int) -> str:
    end = events.span.end if events.span else events.times[number]
    return duration(end - events.times[number])
