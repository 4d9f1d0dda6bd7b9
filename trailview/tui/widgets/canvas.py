"""Widgets that draw themselves line by line, and send only the lines that changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from trailview.render.lines import Line, Span, layout
from trailview.tui import look

if TYPE_CHECKING:
    from trailview.tui.app import Settings, Trailview


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self._drawn_for: tuple[int, int] | None = None

    @property
    def settings(self) -> Settings:
        return cast("Trailview", self.app).settings

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        raise NotImplementedError

    def rows_of(self, line: Line, width: int, *, wrap: bool = False) -> list[list[Span]]:
        return layout(line, width, wrap=wrap, ascii_only=self.settings.ascii_only)

    def painted(self, spans: list[Span], width: int, ground: str = "page") -> list[Segment]:
        return look.segments(self.settings.theme, look.filled(spans, width), ground)

    def redraw(self) -> None:
        before, (width, height) = self._strips, self.size
        if self._drawn_for != (width, height) or not (width and height):
            self._drawn_for = None
            self.refresh()
            return
        self._draw_strips()
        changed = [
            Region(0, y, width, 1) for y, (old, new) in enumerate(zip(before, self._strips, strict=True)) if old != new
        ]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's cache of borders and padding, which a canvas has none of."""
        if self._drawn_for != self.size:
            self._draw_strips()
        strips = [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]
        for line_filter in self.get_line_filters() if self.app.no_color else ():
            strips = [strip.apply_filter(line_filter, self.background_colors[0]) for strip in strips]
        return strips

    def _draw_strips(self) -> None:
        width, height = self._drawn_for = self.size.width, self.size.height
        rows = self.draw(width, height)[:height]
        rows += [self.painted([], width)] * (height - len(rows))
        self._strips = [look.strip(row, width) for row in rows]


class Bar(Canvas):
    """A few lines without a frame. `lines` is given the width, and returns each line with its ground."""

    DEFAULT_CSS = "Bar { height: 1; }"

    def __init__(self, lines: Callable[[int], Sequence[tuple[Line, str]]], id: str) -> None:
        super().__init__(id)
        self._lines = lines

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        return [
            self.painted([(" ", ""), *self.rows_of(line, width - 2)[0]], width, ground)
            for line, ground in self._lines(width - 2)
        ]
