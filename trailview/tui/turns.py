"""Keys act in the order in which they were pressed, also when one of them has to wait for a job."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from trailview.tui.keys import keys_that_ask

_ENDS_TYPING = ("enter", "escape")


class NotReadyError(Exception):
    """Raised by an action, before it changes anything, if what it needs is still being read.

    The action is tried again when a job has ended, and the keys after it wait.
    """


class Turn(NamedTuple):
    act: Callable[[], object]
    key: str = ""  # As the table of keys spells it. Empty for a click, and for what another action left to do.


class Turns:
    """The line of things that the user has asked for. `wake` asks the app to call `take_next` soon."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._waiting: deque[Turn] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    def __contains__(self, turn: Turn) -> bool:
        return turn in self._waiting

    @property
    def key_count(self) -> int:
        return len([turn for turn in self._waiting if turn.key])

    def add(self, turn: Turn) -> None:
        self._waiting.append(turn)
        self._wake()

    def add_first(self, act: Callable[[], object]) -> None:
        """For the rest of an action that has begun, which comes before the keys pressed since."""
        self._waiting.appendleft(Turn(act))
        self._wake()

    def try_again(self) -> None:
        if self._waiting:
            self._wake()

    def clear(self) -> None:
        self._waiting.clear()

    def take_next(self) -> bool:
        """Returns False if the turn has to wait, and so stays first in line."""
        turn = self._waiting.popleft()
        try:
            turn.act()
        except NotReadyError:
            self._waiting.appendleft(turn)
            return False
        return True

    def ends_in_a_field(self, *, starts_in_one: bool) -> bool:
        """Whether a letter pressed now will be typed into a field, once the waiting keys have acted."""
        is_typing = starts_in_one
        asking = keys_that_ask()
        for turn in self._waiting:
            if turn.key in asking:
                is_typing = True
            elif turn.key in _ENDS_TYPING:
                is_typing = False
        return is_typing
