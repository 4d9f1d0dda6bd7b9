"""The timeline strip. A click moves the cursor to that time."""

from __future__ import annotations

from collections.abc import Callable

from rich.segment import Segment
from textual import events

from trailview.events.index import EventIndex
from trailview.model.events import Level
from trailview.model.overview import Overview
from trailview.render.lines import line
from trailview.render.timeline import Scale, density, strip_rows, worst_markers
from trailview.text.times import Clock
from trailview.tui.widgets.canvas import Canvas

_MARGIN = 10  # A time and a space on either side.


class Timeline(Canvas):
    def __init__(self, clock: Callable[[], Clock], chosen: Callable[[float], object]) -> None:
        super().__init__("timeline")
        self._clock, self._chosen = clock, chosen
        self._summary: Overview | None = None
        self._index: EventIndex | None = None
        self._measured: tuple[Scale, str, dict[int, Level]] | None = None
        self.window: tuple[float, float] | None = None
        self.cursor: float | None = None

    def measure(self, summary: Overview, index: EventIndex | None) -> None:
        self._summary, self._index, self._measured = summary, index, None
        self.redraw()

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        summary, index, columns = self._summary, self._index, width - 2 * _MARGIN
        ends = (
            (index.times[index.order[0]], index.times[index.order[-1]])
            if index
            else summary and (summary.start, summary.end)
        )
        if summary is None or not ends or ends[0] is None or ends[1] is None or columns < 4:
            return []
        if self._measured is None or self._measured[0].width != columns:
            scale = Scale(ends[0], ends[1], columns)
            self._measured = scale, density(scale, index) if index else "", worst_markers(scale, summary.markers)
        above, axis = strip_rows(*self._measured, self.window, self.cursor)
        first, last = (self._clock().time(t, millis=False).strip() for t in ends)
        rows = line(" " * _MARGIN, *above), line((f"{first:>9} ", "dim"), *axis, (f" {last}", "dim"))
        return [self.painted(self.rows_of(row, width)[0], width) for row in rows]

    def on_click(self, event: events.Click) -> None:
        if self._measured:
            self._chosen(self._measured[0].time(event.x - _MARGIN + 0.5))
