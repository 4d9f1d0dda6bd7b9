"""A request, a socket or a job was refused, got no answer, or got one of 200 that reports failure."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault
from trailview.triage.cases import Case, Evidence


def detect(evidence: Evidence) -> Iterator[Case]:
    for case in evidence.cases_of(Fault.SERVER, Fault.REPORTED, Fault.CLIENT):
        subject = evidence.events.fact(case.event).subject if case.event else ""
        yield case._replace(headline=_headline(case, subject))


def _headline(case: Case, subject: str) -> str:
    """An answer such as "500" says little without its request."""
    problem = case.problem
    if case.fault is Fault.REPORTED:
        reported = f"{problem.text} from {subject}" if problem.text else f"{subject} reports failure"
        return f"{reported}, though it answered {problem.status}"
    if subject in problem.text:
        return str(problem)
    if problem.status:
        return f"{problem} from {subject}"
    return f"{problem} ({subject})"
