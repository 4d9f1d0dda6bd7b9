"""What happened, one plain line for each action with its outcome."""

from __future__ import annotations

import math
import re

from trailview.events.index import EventIndex
from trailview.model.events import Level, Role
from trailview.model.page import Said
from trailview.model.progress import Progress, no_progress
from trailview.model.story import Step
from trailview.triage.actions import Action, actions_in
from trailview.triage.assessment import Assessment
from trailview.triage.mishaps import Mishap, Mishaps
from trailview.triage.parties import Party
from trailview.triage.replies import Replies, saying_words
from trailview.triage.routines import folded


def tell(assessment: Assessment, cut_short: str, progress: Progress = no_progress) -> list[Step]:
    """`cut_short` is a last line for a recording that ends before its run did."""
    index = assessment.events
    actions = [action for action in actions_in(index, progress) if not _is_tracking(assessment, action)]
    mishaps = Mishaps(index, actions, [*assessment.failures, *assessment.noise])
    replies = Replies(index, actions, assessment.said)
    steps = []
    for action in actions:
        answers = replies.to(action)
        ending = mishaps.endings.get(action.event)
        if answers or ending or _is_worth_a_step(action):
            step = _step_of(index, action, ending)
            text = " → ".join([step.text, *answers])
            steps.append(step._replace(text=text, answered_at=replies.answered_at(action)))
    steps += [_unprompted_step(index, each) for each in replies.unprompted]
    for failure in assessment.failures:
        steps += mishaps.unprompted(failure)
    steps.sort(key=_place)
    busy_until = {action.event: index.times[action.events[-1]] for action in actions}
    is_a_list_of_incidents = {action.role for action in actions} == {Role.INCIDENT}  # Between them, nobody paused.
    told = folded(steps, busy_until, tells_pauses=not is_a_list_of_incidents)
    story = [_without_placeholders(step) for step in told]
    if cut_short:
        story.append(Step(index.span.end if index.span else None, index.last, cut_short, level=Level.WARN))
    return story


def _is_tracking(assessment: Assessment, action: Action) -> bool:
    return action.role is Role.REQUEST and assessment.parties.of_request(action.event) is Party.TRACKER


def _without_placeholders(step: Step) -> Step:
    return step._replace(text=re.sub(r"(?:%5B|\[)REDACTED(?:%5D|\])", "(hidden)", step.text))


def _unprompted_step(index: EventIndex, said: Said) -> Step:
    text = saying_words(said)
    return Step(said.t, index.last_by(said.t), text[0].upper() + text[1:], answered_at=said.t)


def _place(step: Step) -> tuple[float, float]:
    """What has no time, or no event, comes last."""
    return math.inf if step.t is None else step.t, math.inf if step.event is None else step.event


def _is_worth_a_step(action: Action) -> bool:
    return not action.only_focuses or bool(action.page)


def _step_of(index: EventIndex, action: Action, ending: Mishap | None) -> Step:
    text = action.phrase
    if action.page and not index.fact(action.event).subject.endswith(f" {action.page}"):
        text += f" → opened {action.page}"
    level = index.shape(action.event).level
    step = Step(index.time(action.event), action.event, text, level=level, place=action.place)
    if ending is not None:
        return step._replace(text=f"{text} → {ending.text}" if ending.text else text, level=ending.level)
    if action.role is Role.REQUEST:
        return _with_its_answer(index, step, action.event)
    return step


def _with_its_answer(index: EventIndex, step: Step, request: int) -> Step:
    answer = index.partner(request)
    if answer is None:
        return step._replace(text=f"{step.text} → no answer", level=Level.WARN)
    fact = index.fact(answer)
    if fact.problem:
        return step._replace(text=f"{step.text} → failed: {fact.problem}", level=index.shape(answer).level)
    if fact.outcome is None or (fact.outcome.succeeded and not fact.outcome.status and not fact.outcome.word):
        return step
    return step._replace(text=f"{step.text} → {fact.outcome}")
