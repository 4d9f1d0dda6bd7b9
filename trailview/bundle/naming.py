"""Giving actions the names of their controls, which the page replay has and a masked stream lacks."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.formats.abilities import HasPageHistory
from trailview.model.events import Role
from trailview.model.facts import Aim, Fact
from trailview.model.page import Control
from trailview.page.playing import Touch
from trailview.page.replay import Replay

_ACTIONS_LOOKED_BACK = 60
_BURST_MS = 500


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
        t = self._events.times[number]
        if self._events.shape(number).role is Role.ACTION:
            touch = self._touch_of_click(number)
        else:
            near = self._replay.touches_near(t, aim.tag, is_click=False)
            touch = min(near, key=lambda touch: abs(touch.t - t), default=None)
        return None if touch is None else touch.control

    def _touch_of_click(self, number: int) -> Touch | None:
        """Records lag behind their events by differing times, so quick clicks are paired with them in order."""
        events = self._events
        t = events.times[number]
        taken: list[Touch] = []
        for click in events.latest(t - _BURST_MS, t, events.with_role(Role.ACTION), _ACTIONS_LOOKED_BACK):
            aim = events.fact(click).aim
            near = self._replay.touches_near(events.times[click], aim.tag, is_click=True) if aim else []
            free = [touch for touch in near if not any(touch is other for other in taken)]
            if click == number:
                return free[0] if free else None
            taken += free[:1]
        return None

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
                is_the_same = self._replay.has_just_ended_unchanged(events.times[earlier], events.times[number])
                return control._replace(is_checked=None) if is_the_same else None
        return None
