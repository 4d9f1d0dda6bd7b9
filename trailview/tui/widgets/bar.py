"""A few lines without a frame, at the top or the bottom of a screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment

from trailview.render.lines import Line
from trailview.render.styles import Style
from trailview.tui.look import Ground
from trailview.tui.widgets.canvas import Canvas

MARGINS = 2  # A space on either side.


class BarRow(NamedTuple):
    line: Line
    ground: Ground = Ground.BAR


class Bar(Canvas):
    """`rows` is given the width that there is for text."""

    DEFAULT_CSS = "Bar { height: 1; }"

    def __init__(self, id: str, rows: Callable[[int], Sequence[BarRow]]) -> None:
        super().__init__(id)
        self._make_rows = rows

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        room = width - MARGINS
        drawn = []
        for row in self._make_rows(room):
            spans = self.look.row(row.line, room)
            drawn.append(self.look.filled([(" ", Style.PLAIN), *spans], width, row.ground))
        return drawn

    def set_height(self, rows: int) -> None:
        """Textual can take in the new places without marking them, and then leaves the old rows of what has moved."""
        is_a_change = self.is_mounted and self.size.height not in (0, rows)
        self.styles.height = rows
        if is_a_change:
            self.call_after_refresh(self.screen.refresh)
        self.redraw()
