"""What a failure detector is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.failures import FailedStep, StatedFailure
from trailview.model.frames import Stack
from trailview.model.outcomes import Problem
from trailview.model.page import Said
from trailview.model.progress import Progress, reporting
from trailview.triage.triggers import Triggers
from trailview.triage.witness import Witness


class Case(NamedTuple):
    """One thing that a detector saw go wrong. Joining finds its request, its trigger and its repeats."""

    fault: Fault
    problem: Problem
    event: int | None  # Where it showed. Only a stated failure can be without one.
    t: float | None
    headline: str = ""  # Where that says more than the problem does.
    stacks: tuple[Stack, ...] = ()  # The most telling first.
    evidence: tuple[int, ...] = ()  # More events for its trace.
    key: str = ""  # Equal for its repeats, where its problem's words are not: they may hold counts and times.
    trigger: str = ""  # Where the action's own words would mislead.
    said: Said | None = None  # For a failure that only the page shows.
    request: str | None = None  # For a stated failure: what was asked, in the producer's words.
    times: int = 1  # For a stated failure: the producer's own count.
    provider: str = ""  # For a stated failure: the outside service that failed.
    step: FailedStep | None = None  # For a stated failure that is a test's.

    @property
    def message(self) -> str:
        return self.headline or str(self.problem)


class Evidence(NamedTuple):
    events: EventIndex
    triggers: Triggers
    witness: Witness
    stated: Sequence[StatedFailure]
    progress: Progress
    sees_the_user: bool = True  # False where only traffic was recorded.
    has_passed: bool = False  # A test runner says so.

    def cases_of(self, *faults: Fault) -> Iterator[Case]:
        """One for each event to which its format's table of kinds gives one of these faults."""
        for number in reporting(self.events.where(lambda shape: shape.fault in faults), self.progress):
            fact = self.events.fact(number)
            fault = self.events.shape(number).fault
            if fault is not None:
                problem = fact.problem or Problem(fact.sentence)
                yield Case(fault, problem, event=number, t=self.events.time(number), stacks=fact.stacks)

    def with_answers(self, requests: Iterable[int]) -> tuple[int, ...]:
        """Each request with its answer, and with all that its id joins to it."""
        events = []
        for request in requests:
            events += [request, *self.events.linked_near(request)]
            if answer := self.events.partner(request):
                events.append(answer)
        return tuple(dict.fromkeys(events))


Detector = Callable[[Evidence], Iterable[Case]]
