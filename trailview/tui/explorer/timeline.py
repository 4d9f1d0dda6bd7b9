"""The timeline strip. A click moves the cursor to that time."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from rich.segment import Segment
from textual import events

from trailview.model.events import Level
from trailview.render.lines import line
from trailview.render.styles import Style
from trailview.render.timeline import Scale, density, strip_rows, with_marked, worst_markers
from trailview.tui.explorer.state import Change, ExplorerState
from trailview.tui.host import host_of
from trailview.tui.turns import Turn
from trailview.tui.widgets.canvas import Canvas

_MARGIN = 10  # A time and a space on either side.
_FEWEST_COLUMNS = 4
_MEASURED = Change.OVERVIEW | Change.VIEW


class _Measures(NamedTuple):
    """What stays the same while the cursor moves."""

    scale: Scale
    bars: str
    marks: dict[int, Level]


class Timeline(Canvas):
    DEFAULT_CSS = "Timeline { height: 2; }"

    def __init__(self, state: ExplorerState) -> None:
        super().__init__("timeline")
        self._state = state
        self._measures: _Measures | None = None
        state.subscribe(self._state_changed, to=_MEASURED | Change.CURSOR | Change.WINDOW | Change.CLOCK | Change.MARKS)

    def _state_changed(self, change: Change) -> None:
        if change & _MEASURED:
            self._measures = None
        self.redraw()

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        columns = width - 2 * _MARGIN
        if self._measures is None or self._measures.scale.width != columns:
            self._measures = self._measure(columns)
        if self._measures is None:
            return []
        scale, bars, marks = self._measures
        above, axis = strip_rows(scale, bars, marks, self._state.window.period, self._state.t)
        if events := self._state.whole_events:
            above = with_marked(above, scale, map(events.time, self._state.marked))
        start = f"{self._time(scale.start)} ".rjust(_MARGIN)
        end = f" {self._time(scale.end)}"
        rows = [line(" " * _MARGIN, *above), line((start, Style.DIM), *axis, (end, Style.DIM))]
        return [self.look.filled(self.look.row(row, width), width) for row in rows]

    def _time(self, t: float) -> str:
        return self._state.clock.time(t, millis=False).strip()

    def _measure(self, columns: int) -> _Measures | None:
        overview = self._state.overview
        whole = self._state.whole_events
        span = None if whole is None else whole.span
        start, end = span or (overview.start, overview.end)
        if start is None or end is None or columns < _FEWEST_COLUMNS:
            return None
        scale = Scale(start, end, columns)
        bars = density(scale, whole) if whole else ""
        return _Measures(scale, bars, worst_markers(scale, overview.markers))

    def on_click(self, event: events.Click) -> None:
        if self._measures is not None:
            middle_of_column = event.x - _MARGIN + 0.5
            t = self._measures.scale.time(middle_of_column)
            host_of(self).turns.add(Turn(partial(self._jump_to, t)))

    def _jump_to(self, t: float) -> None:
        view, _assessment = self._state.require_read()
        nearest = view.events.nearest(t)
        if nearest is not None:
            self._state.jump(view.closest(nearest) or nearest)
