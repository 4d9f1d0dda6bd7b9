"""How a story tells what went wrong: at the end of its action's line, or on a line of its own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Fault, Level, Role
from trailview.model.facts import Resource
from trailview.model.failures import Chain, Failure, Noise
from trailview.model.outcomes import Problem
from trailview.model.story import Step
from trailview.text.statuses import with_its_meaning
from trailview.triage.actions import Action

_TOLD_NOISE = (Noise.CORRECTED, Noise.RETRIED)  # The user met these, or waited for them.


class Mishap(NamedTuple):
    text: str  # Empty where the page's own words tell it.
    level: Level


class Mishaps:
    def __init__(self, index: EventIndex, actions: Sequence[Action], found: Sequence[Failure]) -> None:
        """`found` has the failures, worst first, and then the noise."""
        self._index = index
        self._action_of: dict[int | None, Action] = {number: action for action in actions for number in action.events}
        self._endings: dict[int, Mishap] = {}
        for failure in found:
            if failure.reason is None or failure.reason in _TOLD_NOISE:
                self._note(failure)

    @property
    def endings(self) -> Mapping[int, Mishap]:
        """By an action's first event. The worst failure has it."""
        return self._endings

    def _note(self, failure: Failure) -> None:
        attempts: dict[int, list[Chain]] = {}
        for chain in failure.chains:
            for action in self._actions_behind(failure, chain):
                attempts.setdefault(action.event, []).append(chain)
        for event, chains in attempts.items():
            is_a_later_click = failure.fault is Fault.DUPLICATE and event != chains[0].trigger
            ending = Mishap("sent it again", Level.ERROR) if is_a_later_click else self._ending(failure, chains)
            self._endings.setdefault(event, ending)

    def _actions_behind(self, failure: Failure, chain: Chain) -> list[Action]:
        """Repeated clicks all end alike, so that the story can fold them."""
        is_about_each_click = failure.fault in (Fault.DEAD, Fault.COVERED, Fault.DUPLICATE)
        numbers = chain.events if is_about_each_click else (self._teller_of(chain),)
        actions = [self._action_of[number] for number in numbers if number in self._action_of]
        return list({action.event: action for action in actions}.values())

    def _teller_of(self, chain: Chain) -> int | None:
        """Its own request, where the story tells that, and else its trigger."""
        for number in (self._index.partner(chain.cause), chain.cause):
            if number in self._action_of and self._action_of[number].role is Role.REQUEST:
                return number
        return chain.trigger

    def _ending(self, failure: Failure, chains: Sequence[Chain]) -> Mishap:
        level = Level.ERROR if failure.reason is None else Level.WARN
        if failure.fault is Fault.SHOWN:
            return Mishap("", level)
        if failure.fault in (Fault.DEAD, Fault.COVERED, Fault.SLOW, Fault.DUPLICATE):
            return Mishap(str(failure.problem), level)
        if failure.fault in (Fault.LOOP, Fault.PAGE_LOOP):
            return Mishap(f"went round in circles. {failure.problem}", level)
        text = self._what_failed(failure, chains[0])
        if failure.request and self._is_put_down_to_a_page_alone(chains[0]):
            text += f" ({failure.request})"
        if len(chains) > 1 and failure.request:
            text += f", on {len(chains)} attempts"
        if failure.reason is Noise.RETRIED:
            text += "; a retry then worked"
        return Mishap(f"failed: {text}", level)

    def _is_put_down_to_a_page_alone(self, chain: Chain) -> bool:
        """Then the line would read as if the page itself had not come."""
        teller = self._teller_of(chain)
        call = self._index.fact(chain.cause).call
        if teller not in self._action_of or call is None or call.resource is Resource.DOCUMENT:
            return False
        return self._action_of[teller].role is Role.NAVIGATION

    def _what_failed(self, failure: Failure, chain: Chain) -> str:
        """The status that the user's app got, and then the cause."""
        if failure.fault.is_silent:
            return str(failure.problem)
        problem = self._problem_of(failure, chain)
        if failure.fault is Fault.REPORTED:
            return problem.text or "the server's answer reports a failure"
        statuses = [self._index.shape(number).status for number in chain.events if number not in chain.inferred]
        refusals = [status for status in statuses if status >= 400]
        if not refusals:
            return str(problem)
        cause = str(problem._replace(status=0)) if problem.status == refusals[0] else str(problem)
        status = with_its_meaning(refusals[0])
        return f"{status}, {cause}" if cause else status

    def _problem_of(self, failure: Failure, chain: Chain) -> Problem:
        """Repeats can differ in their numbers and ids, so each is told in the words of its own event."""
        if chain.cause == failure.event:
            return failure.problem
        return self._index.fact(chain.cause).problem or failure.problem

    def unprompted(self, failure: Failure) -> Iterator[Step]:
        """One line for those occurrences of a failure that no action's line tells of."""
        if not failure.chains:
            yield Step(failure.t, None, f"Failed, by the recorder's account: {failure.message}", level=Level.ERROR)
            return
        untold = [chain for chain in failure.chains if not self._is_told(chain)]
        if not untold:
            return
        first = untold[0]
        phrase = "" if failure.fault.is_silent else self._index.fact(first.cause).wording.phrase
        text = phrase or _lead(failure, is_a_repeat=first is not failure.chains[0])
        what = self._what_failed(failure, first)
        if failure.request and failure.request not in what:
            text += f" ({failure.request})"
        text += f": {what}"
        if len(untold) > 1:
            text += f" ({len(untold)} times)"
        yield Step(self._index.time(first.cause), first.cause, text, level=Level.ERROR)

    def _is_told(self, chain: Chain) -> bool:
        return self._teller_of(chain) in self._action_of or chain.cause in self._action_of


def _lead(failure: Failure, *, is_a_repeat: bool) -> str:
    """A trigger that is merely unknown is not the background."""
    if is_a_repeat:
        return "Failed again"
    return "Failed in the background" if failure.is_background else "Failed"
