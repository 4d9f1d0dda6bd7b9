"""Telling a click that a script made from one that a key made. Neither has a pointer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from trailview.events.index import EventIndex
from trailview.model.events import Role, Trait

_KEY_BEFORE_CLICK_MS = 150


class ScriptedClicks:
    def __init__(self, index: EventIndex) -> None:
        self._index = index

    @cached_property
    def _key_presses(self) -> Sequence[int]:
        return self._index.where(lambda shape: shape.trait is Trait.KEY_PRESS)

    def __contains__(self, number: int) -> bool:
        """Where no key at all was recorded, any such click may have been a key's."""
        if self._index.shape(number).role is not Role.ACTION:
            return False
        aim = self._index.fact(number).aim
        if aim is None or not aim.lacks_pointer or not self._key_presses:
            return False
        t = self._index.times[number]
        return not self._index.latest(t - _KEY_BEFORE_CLICK_MS, t, self._key_presses)
