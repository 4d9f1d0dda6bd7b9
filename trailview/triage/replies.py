"""How the page answered each action: what it said, and which of its numbers changed."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.facts import Numbers
from trailview.model.page import Said, Saying
from trailview.triage.actions import Action

_PATIENCE_MS = 10_000  # What comes later than this after an action is no answer to it.
_PROMPTLY_MS = 3000
_MOST_TOLD = 3
_WORDING = {
    Saying.MESSAGE: 'the page said "{}"',
    Saying.DIALOG: 'a dialog opened: "{}"',
    Saying.SENTENCE: 'the page showed "{}"',
    Saying.BLANK: "the page went blank",
}


class _Move(NamedTuple):
    old: str
    new: str


def saying_words(said: Said) -> str:
    return _WORDING[said.how].format(said.text)


class Replies:
    """Nothing ties a change of the page to an action, so it goes to the last one before it."""

    def __init__(self, index: EventIndex, actions: Sequence[Action], said: Sequence[Said]) -> None:
        self._index = index
        self._actions = [action for action in actions if action.role in (Role.ACTION, Role.INPUT, Role.NAVIGATION)]
        self._starts = [index.times[action.event] for action in self._actions]
        self._said: dict[int, list[Said]] = {}  # These two are by an action's first event.
        self._numbers: dict[int, dict[str, _Move]] = {}
        self.unprompted: list[Said] = []
        for each in said:
            self._place(each)
        self._compare_numbers()

    def to(self, action: Action) -> list[str]:
        sayings = dict.fromkeys(map(saying_words, self._worth_telling(action)))
        told = _the_first_few(list(sayings), "more")
        moves = self._numbers.get(action.event, {})
        numbers = [f"{label} went from {old} to {new}" for label, (old, new) in moves.items() if old != new]
        if numbers:
            told.append(", ".join(_the_first_few(numbers, "more changed")))
        return told

    def answered_at(self, action: Action) -> float | None:
        said = self._worth_telling(action)
        return said[-1].t if said else None

    def _worth_telling(self, action: Action) -> list[Said]:
        """A mere sentence counts only where the page said nothing outright."""
        said = self._said.get(action.event, [])
        outright = [each for each in said if each.how is not Saying.SENTENCE]
        return outright or said[-1:]

    def _action_before(self, t: float, patience: float) -> Action | None:
        position = bisect_right(self._starts, t) - 1
        if position < 0:
            return None
        action = self._actions[position]
        return action if t - self._index.times[action.events[-1]] <= patience else None

    def _place(self, said: Said) -> None:
        is_a_guess = said.how is Saying.SENTENCE
        action = self._action_before(said.t, _PROMPTLY_MS if is_a_guess else _PATIENCE_MS)
        if action is None:
            if not is_a_guess:
                self.unprompted.append(said)
        elif not (is_a_guess and _opens_a_page(action)):
            self._said.setdefault(action.event, []).append(said)

    def _compare_numbers(self) -> None:
        """Another page's numbers are other numbers, not changed ones."""
        index = self._index
        last_shown: dict[str, Numbers] = {}
        page = ""
        for number in index.with_role(Role.NUMBERS, Role.NAVIGATION):
            fact = index.fact(number)
            if isinstance(fact.detail, Numbers):
                before = last_shown.get(fact.detail.region)
                last_shown[fact.detail.region] = fact.detail
                action = self._action_before(index.times[number], _PATIENCE_MS)
                if before is not None and action is not None:
                    self._note_moves(action, before, fact.detail)
            elif index.shape(number).role is Role.NAVIGATION and fact.subject != page:
                page = fact.subject
                last_shown.clear()

    def _note_moves(self, action: Action, before: Numbers, after: Numbers) -> None:
        moves = self._numbers.setdefault(action.event, {})
        for label, move in _changed(before, after):
            moves[label] = move._replace(old=moves[label].old) if label in moves else move


def _opens_a_page(action: Action) -> bool:
    return action.role is Role.NAVIGATION or bool(action.page)


def _changed(before: Numbers, after: Numbers) -> Iterator[tuple[str, _Move]]:
    """Only where a label names one number, before and after: in a list, a row may have made way for another."""
    labels_before = Counter(item.label for item in before.items)
    labels_after = Counter(item.label for item in after.items)
    shown_before = dict(before.items)
    for label, shown in after.items:
        is_the_same_thing = bool(label) and labels_before[label] == labels_after[label] == 1
        if is_the_same_thing and shown_before[label] != shown:
            yield label, _Move(shown_before[label], shown)


def _the_first_few(texts: list[str], rest: str) -> list[str]:
    if len(texts) <= _MOST_TOLD:
        return texts
    return [*texts[:_MOST_TOLD], f"and {len(texts) - _MOST_TOLD} {rest}"]
