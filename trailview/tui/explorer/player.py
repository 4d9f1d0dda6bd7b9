"""The keys that move the page through time: a step to either side, and playing it through."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.tui.explorer.page_sheet import page_of
from trailview.tui.explorer.state import Change, Cursor, ExplorerState
from trailview.tui.host import Workplace
from trailview.tui.jobs import Job

_STEP_JOB = "page step"
_PLAY_JOB = "play"
_SHORTEST_WAIT_SECONDS = 0.15
_LONGEST_WAIT_SECONDS = 1.0
_MS_PER_SECOND = 1000


class Player:
    def __init__(self, workplace: Workplace, state: ExplorerState) -> None:
        self._workplace = workplace
        self._state = state
        state.subscribe(self._state_changed, to=Change.CURSOR | Change.PAGE)

    def _state_changed(self, change: Change) -> None:
        """The mouse, too, can take the cursor elsewhere or the page away."""
        if Change.PAGE in change or self._state.cursor.moment is None:
            self.stop()

    def _require_page(self) -> None:
        if not self._state.is_page_shown:
            raise TrailviewError("Show the page first, with p.")

    # Stepping

    def action_moment(self, direction: int) -> None:
        self._require_page()
        work = partial(_neighbour, self._state.bundle, self._state.cursor, direction)
        arrive = partial(self._stepped, direction)
        self._workplace.jobs.run(_STEP_JOB, work, arrive, label="Reading the page", holds_keys=True)

    def _stepped(self, direction: int, t: float | None) -> None:
        if t is not None:
            self._state.move_to_moment(t)
        else:
            self._workplace.say("No later action or change." if direction > 0 else "No earlier action or change.")

    # Playing

    def action_play(self) -> None:
        self._require_page()
        state = self._state
        work = partial(_play, state.bundle, state.cursor, state.move_to_moment)
        self._workplace.jobs.run(_PLAY_JOB, work, self._played, failed=self._not_played)
        state.set_playing(True)

    def stop(self) -> None:
        if self._state.is_playing:
            self._workplace.jobs.cancel(_PLAY_JOB)
            self._state.set_playing(False)

    def _played(self, _none: None) -> None:
        self.stop()
        self._workplace.say("That was the last action or change. Space plays it from the start.")

    def _not_played(self, error: Exception) -> None:
        self.stop()
        self._workplace.warn(str(error))


def _neighbour(bundle: Bundle, cursor: Cursor, direction: int, job: Job) -> float | None:
    """The moment before or after the one that the page shows for this cursor."""
    t = page_of(bundle, cursor, job).shown_at if cursor.moment is None else cursor.moment.t
    return None if t is None else bundle.page_step(t, direction, job)


def _play(bundle: Bundle, cursor: Cursor, show: Callable[[float], object], job: Job) -> None:
    """From the cursor on, or from the start if nothing comes after it."""
    t = _neighbour(bundle, cursor, 1, job)
    if t is None:
        t = bundle.page_step(-math.inf, 1, job)
    if t is None:
        raise TrailviewError("There is nothing to play.")
    job.post(show, t)
    while (later := bundle.page_step(t, 1, job)) is not None:
        job.wait(_seconds_between(t, later))
        job.post(show, later)
        t = later


def _seconds_between(t: float, later: float) -> float:
    """As it happened, but long enough to be seen and too short to be dull."""
    seconds = (later - t) / _MS_PER_SECOND
    return min(max(seconds, _SHORTEST_WAIT_SECONDS), _LONGEST_WAIT_SECONDS)
