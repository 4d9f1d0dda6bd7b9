"""What happened, one plain line for each action with its outcome."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from trailview.events.index import EventIndex
from trailview.model.events import Level, Role
from trailview.model.failures import Chain, Failure
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.model.page import Said
from trailview.model.progress import Progress, no_progress
from trailview.model.story import Step
from trailview.triage.actions import Action, actions_in
from trailview.triage.answers import hung_requests, recovered
from trailview.triage.replies import Replies, saying_words
from trailview.triage.routines import folded
from trailview.triage.triggers import Triggers


def tell(
    index: EventIndex,
    failures: Sequence[Failure],
    cut_short: str,
    progress: Progress = no_progress,
    *,
    said: Sequence[Said] = (),
) -> list[Step]:
    """`cut_short` is a last line for a recording that ends before its run did. `said` is what the page told."""
    actions = actions_in(index, progress)
    teller = _Teller(index, actions, failures)
    replies = Replies(index, actions, said)
    steps = []
    for action in actions:
        answers = replies.to(action)
        if answers or teller.is_worth_a_step(action):
            step = teller.step_of(action)
            text = " → ".join([step.text, *answers])
            steps.append(step._replace(text=text, answered_at=replies.answered_at(action)))
    steps += [_unprompted_step(index, each) for each in replies.unprompted]
    for failure in failures:
        steps += teller.unprompted(failure)
    steps.sort(key=_place)
    busy_until = {action.event: index.times[action.events[-1]] for action in actions}
    story = list(folded(steps, busy_until))
    if cut_short:
        story.append(Step(index.span.end if index.span else None, index.last, cut_short, level=Level.WARN))
    return story


def _unprompted_step(index: EventIndex, said: Said) -> Step:
    text = saying_words(said)
    return Step(said.t, index.last_by(said.t), text[0].upper() + text[1:], answered_at=said.t)


def _place(step: Step) -> tuple[float, float]:
    """What has no time, or no event, comes last."""
    return math.inf if step.t is None else step.t, math.inf if step.event is None else step.event


class _Teller:
    def __init__(self, index: EventIndex, actions: Sequence[Action], failures: Sequence[Failure]) -> None:
        self._index = index
        self._action_of: dict[int | None, Action] = {number: action for action in actions for number in action.events}
        self._bad_endings: dict[int, str] = {}  # By an action's first event. The worst failure has it.
        for failure in failures:
            self._note_failure(failure)
        self._note_hung_requests()

    def _note_failure(self, failure: Failure) -> None:
        for chain in failure.chains:
            action = self._action_of.get(chain.trigger)
            if action is None or action.event in self._bad_endings:
                continue
            ending = self._what_failed(failure, chain)
            if recovered(self._index, chain):
                ending += "; a retry then worked"
            self._bad_endings[action.event] = ending

    def _note_hung_requests(self) -> None:
        triggers = Triggers(self._index)
        for request in hung_requests(self._index):
            if action := self._action_of.get(triggers.of_request(request)):
                self._bad_endings.setdefault(action.event, f"no answer to {self._index.fact(request).subject}")

    def _what_failed(self, failure: Failure, chain: Chain) -> str:
        """The status that the user's app got, and then the cause."""
        problem = self._problem_of(failure, chain)
        statuses = [self._index.shape(number).status for number in chain.events]
        refusals = [status for status in statuses if status >= 400]
        if not refusals:
            return str(problem)
        cause = problem.text if problem.status == refusals[0] else str(problem)
        return f"{refusals[0]}, {cause}" if cause else str(refusals[0])

    def _problem_of(self, failure: Failure, chain: Chain) -> Problem:
        """Repeats can differ in their numbers and ids, so each is told in the words of its own event."""
        if chain.cause == failure.event:
            return failure.problem
        return self._index.fact(chain.cause).problem or failure.problem

    def is_worth_a_step(self, action: Action) -> bool:
        return not action.only_focuses or bool(action.page) or action.event in self._bad_endings

    def step_of(self, action: Action) -> Step:
        text = action.phrase
        if action.page and not self._index.fact(action.event).subject.endswith(f" {action.page}"):
            text += f" → opened {action.page}"
        level = self._index.shape(action.event).level
        step = Step(self._index.time(action.event), action.event, text, level=level, place=action.place)
        if action.event in self._bad_endings:
            return step._replace(text=f"{text} → failed: {self._bad_endings[action.event]}", level=Level.ERROR)
        if action.role is Role.REQUEST:
            return self._with_its_answer(step, action.event)
        return step

    def _with_its_answer(self, step: Step, request: int) -> Step:
        answer = self._index.partner(request)
        if answer is None:
            return step._replace(text=f"{step.text} → no answer", level=Level.WARN)
        fact = self._index.fact(answer)
        if fact.problem:
            return step._replace(text=f"{step.text} → failed: {fact.problem}", level=self._index.shape(answer).level)
        if fact.outcome in (None, Outcome(Ending.SUCCEEDED)):
            return step
        return step._replace(text=f"{step.text} → {fact.outcome}")

    def unprompted(self, failure: Failure) -> Iterator[Step]:
        """One line for those occurrences of a failure that no action's line tells of."""
        if not failure.chains:
            yield Step(failure.t, None, f"Failed, by the recorder's account: {failure.message}", level=Level.ERROR)
            return
        untold = [
            chain
            for chain in failure.chains
            if chain.trigger not in self._action_of and chain.cause not in self._action_of
        ]
        if not untold:
            return
        first = untold[0]
        lead = "Failed again" if len(untold) < len(failure.chains) else "Failed in the background"
        text = self._index.fact(first.cause).wording.phrase or lead
        if failure.request:
            text += f" ({failure.request})"
        text += f": {self._what_failed(failure, first)}"
        if len(untold) > 1:
            text += f" ({len(untold)} times)"
        yield Step(self._index.time(first.cause), first.cause, text, level=Level.ERROR)
