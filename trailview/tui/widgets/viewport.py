"""Which part of a pane's lines is in view. A wrapped line takes several rows."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto


class Scroll(Enum):
    LEAST = auto()  # Only as far as it takes to show the cursor.
    CENTRE = auto()


Placement = Scroll | int
"""How to scroll to the cursor, or the row at which it shall stand."""


class Viewport:
    """`rows_in` tells how many rows the line at a position takes."""

    def __init__(self, rows_in: Callable[[int], int]) -> None:
        self._rows_in = rows_in
        self._placement: Placement = Scroll.LEAST
        self.top = 0  # The first line in view.
        self.skipped_rows = 0  # Of that line.

    def place(self, cursor: int, placement: Placement) -> None:
        """It takes effect at the next drawing, when the height is known."""
        self.top = min(self.top, cursor)
        self.skipped_rows = 0
        self._placement = placement

    def settle(self, cursor: int, line_count: int, height: int) -> None:
        if self._placement is Scroll.CENTRE:
            self.top = self._top_for(cursor, (height - 1) // 2)
        elif isinstance(self._placement, int):
            self.top = self._top_for(cursor, self._placement)
        self._placement = Scroll.LEAST
        if line_count - self.top < height:  # Leave no blank rows below the last line.
            self.top = min(self.top, self._top_for(line_count, height))
        with_cursor_last = self._top_for(cursor, height - self._rows_in(cursor))
        self.top = max(with_cursor_last, min(self.top, cursor))

    def scroll_within(self, cursor: int, count: int, height: int) -> bool:
        """A line that is taller than the pane is read to its end before the cursor leaves it."""
        if self.top != cursor:
            return False
        out_of_view = self._rows_in(cursor) - height
        skipped = max(0, min(self.skipped_rows + count, out_of_view))
        has_moved = skipped != self.skipped_rows
        self.skipped_rows = skipped
        return has_moved

    def _top_for(self, position: int, rows_above: int) -> int:
        """The first line in view if at most `rows_above` rows stand above the line at `position`."""
        while position > 0:
            rows_above -= self._rows_in(position - 1)
            if rows_above < 0:
                break
            position -= 1
        return position
