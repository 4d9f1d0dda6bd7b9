"""From one joined occurrence to what broke, where, and what set it off."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Fault, Role
from trailview.model.facts import Fact
from trailview.model.failures import Chain, Failure
from trailview.model.frames import Frame, Stack
from trailview.stacks.parsing import own_frame
from trailview.text.matching import template
from trailview.triage.cases import Case
from trailview.triage.occurrences import Cases, Occurrence
from trailview.triage.triggers import Triggers


class Conclusion(NamedTuple):
    failure: Failure  # Of this one occurrence.
    fault: Fault
    likeness: Hashable  # Equal for the repeats of one failure.


class Concluder:
    def __init__(self, index: EventIndex, cases: Cases, triggers: Triggers) -> None:
        self._index = index
        self._cases = cases
        self._triggers = triggers

    def conclude(self, occurrence: Occurrence) -> Conclusion:
        faults = occurrence.faults + [number for number in occurrence.aftermath if number in self._cases]
        cause = min(faults, key=self._distance_from_the_cause)
        case = self._cases[cause]
        asked = self._asked(occurrence, cause)
        stacks = _stacks_of(case, asked)
        frame = own_frame(frame for stack in stacks for frame in stack)
        trigger = self._trigger(occurrence, cause, is_in_the_page=case.fault.may_be_aftermath and asked is None)
        failure = Failure(
            t=case.t,
            event=cause,
            message=case.message,
            problem=case.problem,
            frame=frame,
            request=asked.subject if asked else None,
            trigger=self._trigger_words(trigger) if trigger else None,
            chains=(self._chain(occurrence, faults, cause, trigger),),
            stacks=stacks,
        )
        return Conclusion(failure, case.fault, _likeness(case, self._index.shape(cause).status, frame, asked))

    def _distance_from_the_cause(self, number: int) -> tuple[Fault, bool, bool, tuple[float, int]]:
        """Among equal faults, the client's view of an answer and a case with a stack say most."""
        case = self._cases[number]
        is_the_servers_view = self._index.shape(number).role is Role.SERVER
        return case.fault, is_the_servers_view, not case.stacks, self._index.sort_key(number)

    def _asked(self, occurrence: Occurrence, cause: int) -> Fact | None:
        """The request, or where no client's request is known, what the backend was doing."""
        index = self._index
        if occurrence.request:
            return index.fact(occurrence.request)
        serving = [number for number in occurrence.events if index.shape(number).role is Role.SERVER]
        spans = [number for number in occurrence.events if index.shape(number).role is Role.SPAN]
        outermost = max(spans, key=lambda number: index.fact(number).duration or 0, default=cause)
        for number in (*serving, outermost):
            if index.fact(number).subject:
                return index.fact(number)
        return None

    def _trigger(self, occurrence: Occurrence, cause: int, *, is_in_the_page: bool) -> int | None:
        if occurrence.request:
            return self._triggers.of_request(occurrence.request)
        if is_in_the_page:
            return self._triggers.action_before(self._index.times[cause])
        return None

    def _trigger_words(self, trigger: int) -> str:
        fact = self._index.fact(trigger)
        if fact.typing:  # A keystroke's value may be the start of one that was masked later.
            return f"typing in {fact.subject}"
        return fact.sentence

    def _chain(self, occurrence: Occurrence, faults: list[int], cause: int, trigger: int | None) -> Chain:
        inferred = {*occurrence.inferred, *occurrence.aftermath}
        if trigger:
            inferred.add(trigger)
        events = {*occurrence.events, *inferred}
        for number in faults:
            events.update(self._cases[number].evidence)
        in_order = tuple(sorted(events, key=self._index.sort_key))
        return Chain(cause, in_order, trigger, inferred=frozenset(inferred - {cause}))


def _stacks_of(case: Case, asked: Fact | None) -> tuple[Stack, ...]:
    """A bad answer has no stack of its own, so it is placed where its request was made."""
    if not case.stacks and case.fault.is_answer and asked:
        return asked.stacks
    return case.stacks


def _likeness(case: Case, status: int, frame: Frame | None, asked: Fact | None) -> Hashable:
    place = None if case.fault.is_answer else str(frame)  # One request can be made in many places.
    request = None if asked is None else asked.key or template(asked.subject)
    return case.fault, status, template(str(case.problem)), place, request
