"""Outlines, drawn in characters around their boxes so that they show at any zoom and without colour."""

from __future__ import annotations

from collections.abc import Iterator

from rich.segment import Segment
from textual.geometry import Offset, Region

from trailview.render.styles import Style
from trailview.tui.look import Look


def draw_outline(cells: list[list[Segment]], inside: Region, look: Look, *, is_chosen: bool) -> None:
    """`cells` holds one segment for each cell. At the edge of the view, the outline lies on the box itself."""
    view = Region(0, 0, len(cells[0]), len(cells))
    if not view.overlaps(inside):
        return
    around = inside.grow((1, 1, 1, 1)).intersection(view.union(inside))
    style = Style.APPEARED if is_chosen else Style.ALARM
    for (x, y), glyph in _border(around, view):
        if view.contains(x, y):
            (cells[y][x],) = look.segments([(look.glyph(glyph), style)])


def _border(around: Region, view: Region) -> Iterator[tuple[Offset, str]]:
    right = around.right - 1
    bottom = around.bottom - 1
    seen = around.intersection(view)
    for x in seen.column_range:
        yield Offset(x, around.y), "─"
        yield Offset(x, bottom), "─"
    for y in seen.line_range:
        yield Offset(around.x, y), "│"
        yield Offset(right, y), "│"
    yield Offset(around.x, around.y), "╭"
    yield Offset(right, around.y), "╮"
    yield Offset(around.x, bottom), "╰"
    yield Offset(right, bottom), "╯"
