"""What was done, as a person would count it: a field is typed into once, however many keys that takes."""

from __future__ import annotations

from dataclasses import dataclass

from trailview.events.index import EventIndex
from trailview.events.keystrokes import Keystroke, masked_later
from trailview.model.events import Role
from trailview.model.facts import Aim, Fact
from trailview.model.progress import Progress, no_progress, reporting
from trailview.triage.scripted import ScriptedClicks
from trailview.triage.triggers import REACTION_MS, USER_ROLES

_TOLD_ROLES = (*USER_ROLES, Role.STEP, Role.INCIDENT, Role.NOTE, Role.GAP)
_PAGE_LOAD_MS = 1000  # How long after a click a new page still counts as opened by it.
_ACTIONS_LOOKED_BACK = 3


@dataclass
class Action:
    """One event, and those that only continue it: more keystrokes, a submit, the page that it opened."""

    events: list[int]
    role: Role
    phrase: str
    key: str
    page: str = ""
    place: str = ""  # Of the control that it was aimed at.
    is_hidden: bool = False  # What was typed is masked.
    only_focuses: bool = False  # A click on a field, which only leads up to what is put into it.

    @property
    def event(self) -> int:
        return self.events[0]


def actions_in(index: EventIndex, progress: Progress = no_progress) -> list[Action]:
    # Without a user, as in a test run, the calls themselves are what was done.
    roles = _TOLD_ROLES if index.with_role(*USER_ROLES) else (*_TOLD_ROLES, Role.REQUEST)
    collector = _Collector(index)
    scripted = ScriptedClicks(index)
    for number in reporting(index.with_role(*roles), progress):
        if number not in scripted:
            collector.take(number)
    return collector.actions


class _Collector:
    def __init__(self, index: EventIndex) -> None:
        self._index = index
        self._masked_later = masked_later(self._keystroke(number) for number in index.with_role(Role.INPUT))
        self.actions: list[Action] = []

    def _keystroke(self, number: int) -> Keystroke:
        fact = self._index.fact(number)
        if fact.typing is None:
            return Keystroke(number, fact.key, "", masked=False)
        return Keystroke(number, fact.key, fact.typing.value, masked=fact.typing.is_masked)

    def take(self, number: int) -> None:
        fact = self._index.fact(number)
        role = self._index.shape(number).role
        if role is Role.INPUT:
            self._take_input(number, fact)
        elif fact.is_echo and self._continues_the_last(number, role):
            self.actions[-1].events.append(number)
            if role is Role.NAVIGATION:
                self.actions[-1].page = fact.subject
        elif fact.aim is not None:
            self._take_click(number, fact, fact.aim)
        elif fact.wording.phrase:
            self.actions.append(Action([number], role, fact.wording.phrase, fact.key))

    def _take_click(self, number: int, fact: Fact, aim: Aim) -> None:
        last = self._click_just_before(number, aim)
        # The browser passes a click on a label on to its field.
        if last and self._index.fact(last.event).key != fact.key:
            last.events.append(number)
            return
        click = Action([number], Role.ACTION, fact.wording.phrase, fact.key, place=aim.place)
        click.only_focuses = aim.takes_input
        self.actions.append(click)

    def _click_just_before(self, number: int, aim: Aim) -> Action | None:
        """The last action, if that was a click on the same control a moment ago."""
        if not self.actions or self.actions[-1].role is not Role.ACTION or self.actions[-1].place != aim.place:
            return None
        last = self.actions[-1]
        return last if self._index.times[number] - self._index.times[last.events[-1]] <= REACTION_MS else None

    def _take_input(self, number: int, fact: Fact) -> None:
        if fact.aim and (click := self._click_just_before(number, fact.aim)):
            click.only_focuses = True  # As on a checkbox, whose change tells more.
        is_hidden = number in self._masked_later or (fact.typing is not None and fact.typing.is_masked)
        phrase = f"Typed into {fact.subject} (hidden)" if is_hidden else fact.wording.phrase
        if self.actions and self.actions[-1].key == fact.key:
            self.actions[-1].events.append(number)
            self.actions[-1].phrase = phrase
            self.actions[-1].is_hidden = is_hidden
        elif earlier := self._same_input_earlier(fact, phrase):
            earlier.events.append(number)
        else:
            place = fact.aim.place if fact.aim else ""
            self.actions.append(Action([number], Role.INPUT, phrase, fact.key, place=place, is_hidden=is_hidden))

    def _same_input_earlier(self, fact: Fact, phrase: str) -> Action | None:
        """A field reports its value once more when it is left, which can be after the next action."""
        for action in self.actions[-_ACTIONS_LOOKED_BACK:]:
            if action.key == fact.key and action.phrase == phrase:
                return action if self._typed(self._index.fact(action.events[-1])) == self._typed(fact) else None
        return None

    @staticmethod
    def _typed(fact: Fact) -> str | None:
        return fact.typing.value if fact.typing else None

    def _continues_the_last(self, number: int, role: Role) -> bool:
        if not self.actions or self.actions[-1].role is not Role.ACTION:
            return False
        last = self.actions[-1]
        since = self._index.times[number] - self._index.times[last.events[-1]]
        if role is Role.NAVIGATION:
            return since <= _PAGE_LOAD_MS or self._follows_an_answer_to(last.event, number)
        return since <= REACTION_MS

    def _follows_an_answer_to(self, action: int, page: int) -> bool:
        """Whether a page opened on the answer to a request that the action made, as after signing in."""
        index = self._index
        t = index.times[page]
        for answer in index.between(t - REACTION_MS, t, index.with_role(Role.RESPONSE)):
            request = index.partner(answer)
            if request and 0 <= index.times[request] - index.times[action] <= REACTION_MS:
                return True
        return False
