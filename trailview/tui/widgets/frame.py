"""The frame around a pane, with a title above, a footnote below, and a scrollbar's thumb in its right side."""

from __future__ import annotations

from rich.segment import Segment

from trailview.render.lines import Line, Span, row_width
from trailview.render.styles import Style
from trailview.tui.look import Look, Theme

THICKNESS = 2  # Of two opposite sides together.
_AROUND_A_LABEL = 6  # A corner, a piece of rule and a space, on either side.


class Frame:
    def __init__(self, look: Look, width: int, *, is_active: bool) -> None:
        self._look = look
        self._width = width
        self._style = Style.ACCENT if is_active else Style.BORDER
        # The terminal's own colours may not set the active frame apart.
        is_heavy = is_active and look.theme is Theme.TERMINAL
        self._rule = look.glyph("━" if is_heavy else "─")
        self._side = look.segments([(look.glyph("│"), self._style)])
        self._thumb = look.segments([(look.glyph("┃"), self._style)])

    def top(self, title: Line) -> list[Segment]:
        return self._edge("╭", title, "╮")

    def bottom(self, footnote: Line) -> list[Segment]:
        return self._edge("╰", footnote, "╯")

    def around(self, row: list[Segment], *, has_thumb: bool) -> list[Segment]:
        right = self._thumb if has_thumb else self._side
        return [*self._side, *row, *right]

    def _edge(self, left_corner: str, label: Line, right_corner: str) -> list[Segment]:
        spans: list[Span] = [(self._look.glyph(left_corner) + self._rule, self._style)]
        if label.text and self._width > _AROUND_A_LABEL:
            words = self._look.row(label, self._width - _AROUND_A_LABEL)
            spans += [(" ", Style.PLAIN), *words, (" ", Style.PLAIN)]
        rule = self._rule * (self._width - row_width(spans) - 1)
        spans.append((rule + self._look.glyph(right_corner), self._style))
        return self._look.segments(spans)


def thumb_rows(height: int, *, top: int, shown: int, total: int) -> range:
    """Where the thumb stands while `shown` of `total` lines are in view, from the line `top` on."""
    if shown >= total:
        return range(0)
    length = max(height * shown // total, 1)
    start = round((height - length) * top / (total - shown))
    return range(start, start + length)
