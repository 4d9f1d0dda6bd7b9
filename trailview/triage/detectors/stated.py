"""The producer says that something failed: a runner's step, an incident, an error whose event is lost."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault
from trailview.model.outcomes import Problem
from trailview.triage.cases import Case, Evidence


def detect(evidence: Evidence) -> Iterator[Case]:
    for stated in evidence.stated:
        yield Case(
            fault=Fault.STATED,
            problem=Problem(stated.message),
            event=stated.event,
            t=stated.t,
            evidence=stated.events,
            request=stated.request,
            times=stated.times,
            provider=stated.provider,
            step=stated.step,
        )
