"""What a failure detector is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.failures import StatedFailure
from trailview.model.frames import Stack
from trailview.model.outcomes import Problem
from trailview.model.progress import Progress, reporting


class Case(NamedTuple):
    """One thing that a detector saw go wrong. Joining finds its request, its trigger and its repeats."""

    fault: Fault
    problem: Problem
    event: int | None  # Where it showed. Only a stated failure can be without one.
    t: float | None
    headline: str = ""  # Where that says more than the problem does.
    stacks: tuple[Stack, ...] = ()  # The most telling first.
    evidence: tuple[int, ...] = ()  # More events for its trace.
    request: str | None = None  # For a stated failure: what was asked, in the producer's words.
    times: int = 1  # For a stated failure: the producer's own count.

    @property
    def message(self) -> str:
        return self.headline or str(self.problem)


class Evidence(NamedTuple):
    events: EventIndex
    stated: Sequence[StatedFailure]
    progress: Progress

    def cases_of(self, *faults: Fault) -> Iterator[Case]:
        """One for each event to which its format's table of kinds gives one of these faults."""
        for number in reporting(self.events.where(lambda shape: shape.fault in faults), self.progress):
            fact = self.events.fact(number)
            fault = self.events.shape(number).fault
            if fault is not None:
                problem = fact.problem or Problem(fact.sentence)
                yield Case(fault, problem, event=number, t=self.events.time(number), stacks=fact.stacks)


Detector = Callable[[Evidence], Iterable[Case]]
