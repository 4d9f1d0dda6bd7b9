"""A request was called off, or its answer is opaque. Neither is a failure, but each is counted as noise."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault, Trait
from trailview.model.outcomes import Problem
from trailview.model.progress import reporting
from trailview.triage.cases import Case, Evidence


def detect(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    for number in reporting(events.where(lambda shape: shape.trait is Trait.INCONCLUSIVE), evidence.progress):
        fact = events.fact(number)
        problem = fact.problem or Problem(fact.wording.text)
        yield Case(Fault.INCONCLUSIVE, problem, event=number, t=events.time(number), key=fact.key)
