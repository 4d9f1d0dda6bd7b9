"""How the page answered each action: what it said, and which of its numbers changed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.page import Said, Saying
from trailview.triage.actions import Action
from trailview.triage.numbers import Move, keep_a_beat, moves_by_label

_PATIENCE_MS = 10_000  # What comes later than this after an action is no answer to it.
_PROMPTLY_MS = 3000
_DELAYS_ALIKE_MS = 500
_MOST_TOLD = 3
_WORDING = {
    Saying.MESSAGE: 'the page said "{}"',
    Saying.DIALOG: 'a dialog opened: "{}"',
    Saying.SENTENCE: 'the page showed "{}"',
    Saying.BLANK: "the page went blank",
}


def saying_words(said: Said) -> str:
    return _WORDING[said.how].format(said.text)


class Replies:
    """Nothing ties a change of the page to an action, so it goes to the last one before it."""

    def __init__(self, index: EventIndex, actions: Sequence[Action], said: Sequence[Said]) -> None:
        self._index = index
        self._actions = [action for action in actions if action.role in (Role.ACTION, Role.INPUT, Role.NAVIGATION)]
        self._starts = [index.times[action.event] for action in self._actions]
        self._said: dict[int, list[Said]] = {}  # These two are by an action's first event.
        self._numbers: dict[int, dict[str, Move]] = {}
        self.unprompted: list[Said] = []
        for each in said:
            self._place(each)
        self._place_numbers()

    def to(self, action: Action) -> list[str]:
        sayings = dict.fromkeys(map(saying_words, self._worth_telling(action)))
        told = _the_first_few(list(sayings), "more")
        moves = self._numbers.get(action.event, {})
        numbers = [f"{label} went from {old} to {new}" for label, (_t, old, new) in moves.items() if old != new]
        if numbers:
            told.append(", ".join(_the_first_few(numbers, "more changed")))
        return told

    def answered_at(self, action: Action) -> float | None:
        said = self._worth_telling(action)
        return said[-1].t if said else None

    def _worth_telling(self, action: Action) -> list[Said]:
        """A mere sentence counts only where the page said nothing outright."""
        said = self._said.get(action.event, [])
        outright = [each for each in said if each.how is not Saying.SENTENCE or each.tells_of_trouble]
        return outright or said[-1:]

    def _action_before(self, t: float, patience: float) -> Action | None:
        position = bisect_right(self._starts, t) - 1
        if position < 0:
            return None
        action = self._actions[position]
        return action if t - self._index.times[action.events[-1]] <= patience else None

    def _place(self, said: Said) -> None:
        is_a_guess = said.how is Saying.SENTENCE and not said.tells_of_trouble
        action = self._action_before(said.t, _PROMPTLY_MS if is_a_guess else _PATIENCE_MS)
        if action is None:
            if not is_a_guess and not self._was_just_said(said):
                self.unprompted.append(said)
        elif not (is_a_guess and (_opens_a_page(action) or said.text in action.phrase)):
            self._said.setdefault(action.event, []).append(said)

    def _was_just_said(self, said: Said) -> bool:
        """A page often says a thing twice at once: in its place, and in a toast."""
        last = self.unprompted[-1] if self.unprompted else None
        return last is not None and said.t - last.t <= _PROMPTLY_MS and said.text.rstrip(".") == last.text.rstrip(".")

    def _place_numbers(self) -> None:
        for label, moves in moves_by_label(self._index).items():
            actions = [self._action_before(move.t, _PATIENCE_MS) for move in moves]
            if self._moves_by_itself(moves, actions):
                continue
            for move, action in zip(moves, actions, strict=True):
                if action is not None:
                    moved = self._numbers.setdefault(action.event, {})
                    moved[label] = move._replace(old=moved[label].old) if label in moved else move

    def _moves_by_itself(self, moves: Sequence[Move], actions: Sequence[Action | None]) -> bool:
        """Like a clock: on a steady beat, and not at a steady delay after the user's actions."""
        if not keep_a_beat(moves):
            return False
        delays = []
        for move, action in zip(moves, actions, strict=True):
            if action is None:
                return True
            delays.append(move.t - self._index.times[action.event])
        return max(delays) - min(delays) > _DELAYS_ALIKE_MS


def _opens_a_page(action: Action) -> bool:
    return action.role is Role.NAVIGATION or bool(action.page)


def _the_first_few(texts: list[str], rest: str) -> list[str]:
    if len(texts) <= _MOST_TOLD:
        return texts
    return [*texts[:_MOST_TOLD], f"and {len(texts) - _MOST_TOLD} {rest}"]
