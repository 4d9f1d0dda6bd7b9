"""A request, a socket or a job was refused, or got no answer."""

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
    if not subject:
        return str(case.problem)
    if case.problem.status:
        return f"{case.problem} from {subject}"
    return f"{case.problem} ({subject})"
