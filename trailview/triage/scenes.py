"""A run cut into scenes, for comparing: each is one thing that was done, and all that happened until the next."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Level, Role, Shape
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.model.progress import Progress
from trailview.text.matching import template
from trailview.triage.actions import Action, actions_in
from trailview.triage.answers import hung_requests
from trailview.triage.triggers import USER_ROLES

_DOINGS = (*USER_ROLES, Role.STEP, Role.INCIDENT, Role.REQUEST)
_ANSWERS = (Role.RESPONSE, Role.EXCHANGE, Role.SERVER, Role.SPAN)
_UNANSWERED = Outcome(Ending.UNANSWERED)


class Result(NamedTuple):
    """How one request or step ended."""

    event: int
    outcome: Outcome | None
    problem: Problem | None = None

    def __str__(self) -> str:
        outcome = str(self.outcome or "")
        if self.problem is None or self.problem.text == outcome:
            return outcome
        if self.problem.names_its_outcome or not outcome:
            return str(self.problem)
        return f"{outcome} ({self.problem})"


@dataclass
class Scene:
    key: str = ""
    told: str = ""
    event: int | None = None
    result: Result | None = None  # Of the action itself, where that is a step or a call.
    page: str = ""  # The page that it opened.
    requests: dict[str, dict[Outcome, Result]] = field(default_factory=dict)  # By key, the first of each outcome.
    errors: dict[str, Result] = field(default_factory=dict)  # By their wording without numbers.

    @property
    def after(self) -> str:
        """The words that place something in this scene."""
        return f", after {self.told[:1].lower()}{self.told[1:]}" if self.told else ""


class Scenes:
    """The first scene is what happened before anything was done."""

    def __init__(self, index: EventIndex, progress: Progress, *, is_sequence: bool) -> None:
        self.index = index
        self.is_sequence = is_sequence
        self.scenes = [Scene()]
        self._told: set[int] = set()  # The events that are a scene's own result.
        for action in actions_in(index, progress):
            if action.role in _DOINGS:
                self._begin_scene(action)
        self._starts = [index.times[scene.event] for scene in self.scenes if scene.event]
        if is_sequence:
            self._fill_scenes()
        else:
            self.scenes.sort(key=lambda scene: scene.key)
        self.outcomes_seen = {
            (key, outcome) for scene in self.scenes for key, results in scene.requests.items() for outcome in results
        }
        self.errors_seen = {key for scene in self.scenes for key in scene.errors}

    def _begin_scene(self, action: Action) -> None:
        index = self.index
        is_call = action.role is Role.REQUEST
        answer = index.partner(action.event)
        ending = answer or action.event
        fact = index.fact(ending)
        outcome = _UNANSWERED if is_call and answer is None else fact.outcome
        # A step's phrase tells its outcome too, which is compared on its own.
        told = fact.subject if action.role in (Role.STEP, Role.INCIDENT) else action.phrase
        self._told.add(ending)
        if is_call and self.scenes[-1].key == action.key:
            self.scenes.pop()  # Polling: only how it ended counts, not how often it asked.
        result = Result(ending, outcome, fact.problem)
        self.scenes.append(Scene(action.key, told, action.event, result=result, page=action.page))

    def _fill_scenes(self) -> None:
        for number in self.index.where(_is_an_error_or_an_answer):
            if number not in self._told:
                self._place(number)
        for request in hung_requests(self.index):
            if request not in self._told:
                self._add_result(request, _UNANSWERED)

    def _place(self, number: int) -> None:
        fact = self.index.fact(number)
        if self.index.shape(number).role in (Role.ERROR, Role.LOG):
            key = template(str(fact.problem or ""))
            self.scene_of(number).errors.setdefault(key, Result(number, None, fact.problem))
            return
        outcome = fact.outcome
        if outcome is None or outcome.ending is Ending.CANCELLED or is_seen_by_a_client(self.index, number):
            return
        if outcome.status == HTTPStatus.NOT_MODIFIED:  # The same answer, from a cache.
            outcome = Outcome.of_status(HTTPStatus.OK.value)
        self._add_result(number, outcome)

    def _add_result(self, number: int, outcome: Outcome) -> None:
        fact = self.index.fact(number)
        results = self.scene_of(number).requests.setdefault(fact.key, {})
        results.setdefault(outcome, Result(number, outcome, fact.problem))

    def scene_of(self, number: int) -> Scene:
        """An answer belongs to the scene in which it was asked for."""
        t = self.index.times[self.index.partner(number) or number]
        return self.scenes[bisect_right(self._starts, t)]


def is_seen_by_a_client(index: EventIndex, number: int) -> bool:
    """Whether it is a backend's record of a request that the client recorded too."""
    if index.shape(number).role is not Role.SERVER:
        return False
    return any(index.shape(other).role is Role.REQUEST for other in index.linked_near(number))


def _is_an_error_or_an_answer(shape: Shape) -> bool:
    return shape.level is Level.ERROR or shape.role in _ANSWERS
