"""Giving actions the names of their controls, which the page replay has and a masked stream lacks."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.formats.abilities import HasPageHistory
from trailview.model.events import Role
from trailview.model.facts import Aim, Fact
from trailview.model.page import Control
from trailview.page.replay import Replay

_ACTIONS_LOOKED_BACK = 60


class Namer:
    """An action is named when it is first asked about, which plays its stretch of the replay. For any thread."""

    def __init__(self, events: EventIndex, replay: Replay, reader: HasPageHistory) -> None:
        self._events = events
        self._replay = replay
        self._reader = reader
        self._facts: dict[int, Fact | None] = {}

    def fact(self, number: int) -> Fact | None:
        if number not in self._facts:
            control = self._control_of(number)
            self._facts[number] = None if control is None else self._reader.named(self._events, number, control)
        return self._facts[number]

    def _control_of(self, number: int) -> Control | None:
        aim = self._events.fact(number).aim
        if aim is None:
            return None
        return self._recorded_control(number, aim) or self._control_hit_before(number, aim)

    def _recorded_control(self, number: int, aim: Aim) -> Control | None:
        is_click = self._events.shape(number).role is Role.ACTION
        return self._replay.control_at(self._events.times[number], aim.tag, is_click=is_click)

    def _control_hit_before(self, number: int, aim: Aim) -> Control | None:
        """A replay's last seconds can be missing. An element at the same place, with the same text, is the same one."""
        events = self._events
        actions = events.with_role(Role.ACTION, Role.INPUT, Role.NAVIGATION)
        earlier: int | None = number
        for _ in range(_ACTIONS_LOOKED_BACK):
            earlier = None if earlier is None else events.previous_of(actions, earlier)
            if earlier is None or events.shape(earlier).role is Role.NAVIGATION:
                break
            if events.fact(earlier).aim == aim and (control := self._recorded_control(earlier, aim)):
                return control._replace(is_checked=None)
        return None
