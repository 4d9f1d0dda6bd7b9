"""What was done, as a person would count it: a field is typed into once, however many keys that takes."""

from __future__ import annotations

import re
from dataclasses import dataclass

from trailview.events.index import EventIndex
from trailview.events.keystrokes import Keystroke, masked_later
from trailview.model.events import Role
from trailview.model.facts import Aim, Fact, FieldChange
from trailview.model.progress import Progress, no_progress, reporting
from trailview.text.words import one_line
from trailview.triage.scripted import ScriptedClicks
from trailview.triage.triggers import REACTION_MS, USER_ROLES, ended_at

_TOLD_ROLES = (*USER_ROLES, Role.STEP, Role.INCIDENT, Role.NOTE, Role.GAP)
_PAGE_LOAD_MS = 1000  # How long after a click a new page still counts as opened by it.
_ACTIONS_LOOKED_BACK = 3
_SAME_NOTE_MS = 1000
_LONGEST_SHOWN_VALUE = 200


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


def actions_in(index: EventIndex, progress: Progress = no_progress, *, follows_answers: bool = True) -> list[Action]:
    """With `follows_answers`, a page that opens on the answer to an action's request continues that action."""
    # Where no action is recorded, the calls themselves are what was done.
    roles = _TOLD_ROLES if index.with_role(Role.ACTION, Role.INPUT) else (*_TOLD_ROLES, Role.REQUEST)
    collector = _Collector(index, follows_answers=follows_answers)
    scripted = ScriptedClicks(index)
    for number in reporting(index.with_role(*roles), progress):
        if number not in scripted:
            collector.take(number)
    return collector.actions


class _Collector:
    def __init__(self, index: EventIndex, *, follows_answers: bool) -> None:
        self._index = index
        self._follows_answers = follows_answers
        self._masked_later = masked_later(self._keystroke(number) for number in index.with_role(Role.INPUT))
        self._last_typing: dict[str, Action] = {}  # These two are by the key of typing into a field.
        self._set_by_the_page: dict[str, str] = {}
        self._last_done: Action | None = None  # The last that is no note.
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
        elif role in (Role.NOTE, Role.GAP):
            self._take_note(number, role, fact)
        elif fact.is_echo and (continued := self._continued_by(number, role)):
            continued.events.append(number)
            if role is Role.NAVIGATION:
                continued.page = fact.subject
        elif fact.aim is not None:
            self._take_click(number, fact, fact.aim)
        elif fact.wording.phrase:
            self._add(Action([number], role, fact.wording.phrase, fact.key))

    def _add(self, action: Action) -> None:
        self.actions.append(action)
        self._last_done = action

    def _take_note(self, number: int, role: Role, fact: Fact) -> None:
        phrase = fact.wording.phrase
        if isinstance(fact.detail, FieldChange):
            phrase = self._change_phrase(fact.subject, fact.detail)
            self._set_by_the_page[fact.detail.typing_key] = fact.detail.value
        if phrase and not self._was_just_noted(number, phrase):
            self.actions.append(Action([number], role, phrase, fact.key))

    def _was_just_noted(self, number: int, phrase: str) -> bool:
        """An SDK may hear of one change from two listeners."""
        if not self.actions or self.actions[-1].phrase != phrase:
            return False
        return self._index.times[number] - self._index.times[self.actions[-1].event] <= _SAME_NOTE_MS

    def _change_phrase(self, name: str, change: FieldChange) -> str:
        """Nothing where the page only formats what was typed, or empties a form that was sent."""
        typing = self._last_typing.get(change.typing_key)
        is_a_reply_to_typing = typing is not None and self._last_done is not None and self._last_done.role is Role.INPUT
        if typing is not None:
            typed = self._index.fact(typing.events[-1])
            name = typed.subject  # The replay names only what the user touched.
            if _is_only_formatted(self._typed(typed) or "", change.value):
                return ""
        if not change.value:
            return f"The page cleared {name}" if is_a_reply_to_typing else ""
        if change.is_masked or (typing is not None and typing.is_hidden):
            return f"The page changed {name} (hidden)"
        return f'The page changed {name} to "{one_line(change.value, _LONGEST_SHOWN_VALUE)}"'

    def _take_click(self, number: int, fact: Fact, aim: Aim) -> None:
        last = self._click_just_before(number, aim)
        # The browser passes a click on a label on to its field.
        if last and self._index.fact(last.event).key != fact.key:
            last.events.append(number)
            return
        click = Action([number], Role.ACTION, fact.wording.phrase, fact.key, place=aim.place)
        click.only_focuses = aim.takes_input
        self._add(click)

    def _click_just_before(self, number: int, aim: Aim) -> Action | None:
        """The last action, if that was a click on the same control a moment ago."""
        if not self.actions or self.actions[-1].role is not Role.ACTION or self.actions[-1].place != aim.place:
            return None
        last = self.actions[-1]
        return last if self._index.times[number] - self._index.times[last.events[-1]] <= REACTION_MS else None

    def _take_input(self, number: int, fact: Fact) -> None:
        set_by_the_page = self._set_by_the_page.pop(fact.key, None)
        if set_by_the_page is not None and set_by_the_page == self._typed(fact):
            return  # The field reports the page's value when it is left.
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
            self._add(Action([number], Role.INPUT, phrase, fact.key, place=place, is_hidden=is_hidden))
            self._last_typing[fact.key] = self.actions[-1]

    def _same_input_earlier(self, fact: Fact, phrase: str) -> Action | None:
        """A field reports its value once more when it is left, which can be after the next action."""
        for action in self.actions[-_ACTIONS_LOOKED_BACK:]:
            if action.key == fact.key and action.phrase == phrase:
                return action if self._typed(self._index.fact(action.events[-1])) == self._typed(fact) else None
        return None

    @staticmethod
    def _typed(fact: Fact) -> str | None:
        return fact.typing.value if fact.typing else None

    def _continued_by(self, number: int, role: Role) -> Action | None:
        last = self._last_done
        if last is None or last.role is not Role.ACTION:
            return None
        return last if self._continues(last, number, role) else None

    def _continues(self, last: Action, number: int, role: Role) -> bool:
        since = self._index.times[number] - ended_at(self._index, last.events[-1])
        if role is Role.NAVIGATION:
            return since <= _PAGE_LOAD_MS or (self._follows_answers and self._follows_an_answer_to(last.event, number))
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


def _is_only_formatted(typed: str, changed: str) -> bool:
    """Whether they differ only in spaces, separators and letter case. A sign or a decimal point is a real change."""
    return _without_formatting(typed) == _without_formatting(changed)


def _without_formatting(value: str) -> str:
    return re.sub(r"[\s()/]|(?<=\S)-", "", value).casefold()
