"""Spans and columns, measured in terminal cells."""

from __future__ import annotations

from collections.abc import Iterable

from trailview.render.lines.spans import Span
from trailview.text.cells import cell_width, fitting_start
from trailview.text.inert import inert


def row_width(spans: Iterable[Span]) -> int:
    return sum(cell_width(text) for text, _ in spans)


def padded(text: str, width: int) -> str:
    """`text` in a column of exactly `width` terminal cells."""
    text = inert(text)
    if cell_width(text) > width:
        text = fitting_start(text, width - 1) + "…"
    return text + " " * (width - cell_width(text))
