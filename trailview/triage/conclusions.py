"""From one joined occurrence to what broke, where, and what set it off."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from trailview.model.events import Fault, Role
from trailview.model.facts import EarlierRun, Fact, Resource
from trailview.model.failures import Chain, Failure
from trailview.model.frames import Frame, Stack
from trailview.model.page import Said
from trailview.stacks.parsing import own_frame
from trailview.text.matching import template
from trailview.triage.cases import Case, Evidence
from trailview.triage.fingerprints import fingerprint, gist, lasting_place
from trailview.triage.occurrences import REQUEST_ROLES, Cases, Occurrence
from trailview.triage.parties import Party
from trailview.triage.provenance import Provenance

_A_CLICK_HANDLER = re.compile(r"(?:on|handle)(?:click|submit|press|tap)|HTML(?:Button|Form)Element", re.IGNORECASE)
_PAGE_PARTS = (Resource.DOCUMENT, Resource.SCRIPT, Resource.STYLE)
_MOST_EVENTS_READ = 200


@dataclass
class Conclusion:
    """Of one occurrence. Its last two fields are filled in once all are known, since they compete for them."""

    failure: Failure
    case: Case  # The one that is closest to the cause.
    others: list[Case]  # The rest of its cases.
    occurrence: Occurrence
    party: Party
    has_broken_the_apps_code: bool  # An error of the app's own is among its cases.
    is_a_part_of_the_page: bool  # What was asked for is a document, or a script or style sheet of one.
    said: Said | None = None
    was_tried_in_vain: bool = False  # The user clicked again and again, and nothing happened.

    @property
    def trigger(self) -> int | None:
        return self.failure.chains[0].trigger

    @property
    def was_met(self) -> bool:
        """Whether the user is known to have run into it."""
        return self.was_tried_in_vain or (self.said is not None and self.said.tells_of_trouble)

    @property
    def likeness(self) -> Hashable:
        """Equal for the repeats of one failure. Within a session, two places are two failures."""
        is_placed_by_its_request = self.case.fault.is_answer or self.case.fault.is_silent
        place = None if is_placed_by_its_request or self.failure.frame is None else self.failure.frame.place
        return self.failure.fingerprint, place


class Concluder:
    def __init__(self, evidence: Evidence, cases: Cases, provenance: Provenance) -> None:
        self._evidence = evidence
        self._index = evidence.events
        self._triggers = evidence.triggers
        self._cases = cases
        self._provenance = provenance

    def conclude(self, occurrence: Occurrence) -> Conclusion:
        faults = occurrence.faults + [number for number in occurrence.aftermath if number in self._cases]
        faults.sort(key=self._distance_from_the_cause)
        return self._concluded(occurrence, faults[0], [self._cases[number] for number in faults])

    def conclude_alone(self, case: Case, event: int) -> Conclusion:
        """For a silent failure, whose detector has gathered all its events."""
        events = [event, *case.evidence]
        joined = [event, *self._index.linked_near(event)]  # A job shares the id of what began it.
        requests = [number for number in joined if self._index.shape(number).role in REQUEST_ROLES]
        request = requests[0] if requests else None
        end = case.said.t if case.said else max(self._index.times[number] for number in events)
        return self._concluded(Occurrence([event], events, end, request), event, [case])

    def _concluded(self, occurrence: Occurrence, cause: int, cases: list[Case]) -> Conclusion:
        case = cases[0]
        asked = self._asked(occurrence, cause)
        stacks = tuple(sorted(dict.fromkeys(self._stacks_of(occurrence, cases, asked)), key=_lacks_a_line))
        way = self._way_to(occurrence, cause, is_in_the_page=asked is None and case.fault.may_be_aftermath)
        failure = Failure(
            t=case.t,
            event=cause,
            message=case.message,
            problem=case.problem,
            frame=own_frame(chain.from_iterable(stacks)),
            request=asked.subject if asked else None,
            trigger=case.trigger or self._trigger_words(way),
            chains=(self._chain(occurrence, cases, cause, way),),
            stacks=stacks,
            fault=case.fault,
            fingerprint=_fingerprint_of(case, asked),
            is_background=occurrence.request is not None and self._triggers.is_background(occurrence.request),
        )
        first = self._cases.get(occurrence.faults[0], case) if not case.fault.is_silent else case
        errors = [each for each in cases if each.fault.may_be_aftermath]
        return Conclusion(
            failure=failure,
            case=case,
            others=cases[1:],
            occurrence=occurrence,
            party=self._provenance.party_of(first, occurrence.request),
            has_broken_the_apps_code=any(self._provenance.party_of(error) is Party.OWN for error in errors),
            is_a_part_of_the_page=asked is not None and asked.call is not None and asked.call.resource in _PAGE_PARTS,
        )

    def _distance_from_the_cause(self, number: int) -> tuple[Fault, bool, bool, tuple[float, int]]:
        """Among equal faults, the client's view of an answer and a case with a stack of its own say most."""
        is_the_servers_view = self._index.shape(number).role is Role.SERVER
        has_a_stack = bool(self._index.fact(number).frames)
        return self._cases[number].fault, is_the_servers_view, not has_a_stack, self._index.sort_key(number)

    def _asked(self, occurrence: Occurrence, cause: int) -> Fact | None:
        """The request, or where no client's request is known, what the backend was doing."""
        index = self._index
        if occurrence.request:
            return index.fact(occurrence.request)
        if index.shape(cause).role in (Role.ACTION, Role.INPUT, Role.NAVIGATION):
            return None
        serving = [number for number in occurrence.events if index.shape(number).role is Role.SERVER]
        spans = [number for number in occurrence.events if index.shape(number).role is Role.SPAN]
        outermost = max(spans, key=lambda number: index.fact(number).duration or 0, default=cause)
        for number in (*serving, outermost):
            if index.fact(number).subject:
                return index.fact(number)
        return None

    def _stacks_of(self, occurrence: Occurrence, cases: list[Case], asked: Fact | None) -> list[Stack]:
        """Its own first. Then where the backend answered, where the request was made, and what it led to."""
        case, *others = cases
        if case.fault.may_be_aftermath:
            return _stacks_in(cases)
        stacks = list(case.stacks)
        if not case.fault.is_silent or case.fault is Fault.LOOP:
            stacks += self._stacks_in_the_backend(occurrence)
        if case.fault is Fault.EXCEPTION:  # No frame of the page's is where a backend threw.
            return stacks + _stacks_in(other for other in others if other.fault is Fault.EXCEPTION)
        if asked is not None:
            stacks += asked.stacks
        return stacks + _stacks_in(other for other in others if self._provenance.party_of(other) is Party.OWN)

    def _stacks_in_the_backend(self, occurrence: Occurrence) -> Iterator[Stack]:
        for number in occurrence.events[:_MOST_EVENTS_READ]:
            if self._index.shape(number).role is Role.SERVER:
                yield from self._index.fact(number).stacks

    def _way_to(self, occurrence: Occurrence, cause: int, *, is_in_the_page: bool) -> list[int]:
        if occurrence.request:
            return self._triggers.way_to_request(occurrence.request)
        role = self._index.shape(cause).role
        if role in (Role.ACTION, Role.INPUT):
            return [cause]
        if role is Role.NAVIGATION:
            return self._triggers.way_to_page(cause)
        if not is_in_the_page or isinstance(self._index.fact(cause).detail, EarlierRun):
            return []
        return self._way_to_an_error(cause, occurrence.aftermath)

    def _way_to_an_error(self, cause: int, other_reports: list[int]) -> list[int]:
        t = min(self._index.times[number] for number in (cause, *other_reports))
        if way := self._triggers.way_to(t):
            return way
        is_in_a_handler = any(_A_CLICK_HANDLER.search(frame.function) for frame in self._index.fact(cause).frames)
        click = self._triggers.last_click_before(t) if is_in_a_handler else None
        return [] if click is None else [click]

    def _trigger_words(self, way: list[int]) -> str | None:
        if not way:
            return None
        fact = self._index.fact(way[0])
        if fact.typing:  # A keystroke's value may be the start of one that was masked later.
            return f"typing in {fact.subject}"
        return fact.sentence

    def _chain(self, occurrence: Occurrence, cases: list[Case], cause: int, way: list[int]) -> Chain:
        inferred = {*occurrence.inferred, *occurrence.aftermath, *self._steps_on(way, occurrence.request)}
        events = {*occurrence.events, *inferred}
        for case in cases:
            events.update(case.evidence)
        if occurrence.request is not None:  # No id ties a click to a request.
            inferred.update(number for number in events if self._index.shape(number).role is Role.ACTION)
        in_order = tuple(sorted(events, key=self._index.sort_key))
        return Chain(cause, in_order, way[0] if way else None, inferred=frozenset(inferred - {cause}))

    def _steps_on(self, way: list[int], request: int | None) -> Iterator[int]:
        """With their answers. An earlier attempt at the same request has a trace of its own."""
        key = None if request is None else self._index.fact(request).key
        for step in way:
            if self._index.fact(step).key == key:
                continue
            yield step
            if answer := self._index.partner(step):
                yield answer


def _stacks_in(cases: Iterable[Case]) -> list[Stack]:
    return [stack for case in cases for stack in case.stacks]


def _lacks_a_line(stack: Stack) -> bool:
    return all(frame.line is None for frame in stack)


def _fingerprint_of(case: Case, asked: Fact | None) -> str:
    words = case.key or gist(case.problem.text)
    if case.fault.is_silent or case.fault is Fault.INCONCLUSIVE:
        return fingerprint(case.fault.name, words)
    frame = _thrown_at(case)
    if frame is not None:
        return fingerprint(words, lasting_place(frame))
    request = "" if asked is None else asked.key or template(asked.subject)
    return fingerprint(words, str(case.problem.status or ""), request)


def _thrown_at(case: Case) -> Frame | None:
    return None if case.fault.is_answer else own_frame(chain.from_iterable(case.stacks))
