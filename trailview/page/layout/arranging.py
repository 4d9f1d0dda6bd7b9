"""Placing the children of a flex box, a grid or a table's row, once each is a part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trailview.model.page import Box
from trailview.page.layout import geometry
from trailview.page.layout.columns import DIVIDER, columns_of
from trailview.page.layout.parts import Part, stack_of
from trailview.page.layout.tables import MOST_COLUMNS, Cell, Cells, Table

_MOST_ROWS = 65534  # As in HTML.
_ROUNDING = 1  # Three thirds can add up to a little over the whole.


class Item(NamedTuple):
    box: Box | None  # None for bare text.
    part: Part | None  # None where it shows nothing.


def _parts_of(items: Sequence[Item]) -> list[Part]:
    return [item.part for item in items if item.part is not None]


def flex(box: Box, items: Sequence[Item]) -> Part | None:
    direction = box.style.get("flex-direction", "row")
    if direction.endswith("-reverse"):
        items = items[::-1]
    if direction.startswith("column"):
        return stack_of(_parts_of(items))
    if not box.style.get("flex-wrap", "").startswith("wrap"):
        return columns_of(_parts_of(items))
    lines = [columns_of(_parts_of(line), wraps=True) for line in _flex_lines(items)]
    return stack_of([line for line in lines if line is not None])


def _flex_lines(items: Sequence[Item]) -> Iterator[list[Item]]:
    """A line ends where the widths that are given in per cent fill it."""
    line: list[Item] = []
    used = 0.0
    for item in items:
        share = 0 if item.box is None else geometry.percent_width(item.box)
        if used + share > geometry.WHOLE + _ROUNDING:
            yield line
            line = []
            used = 0
        line.append(item)
        used += share
    yield line


def grid(box: Box, items: Sequence[Item]) -> Part | None:
    columns = geometry.grid_columns(box)
    if columns is None or columns > MOST_COLUMNS:
        return columns_of(_parts_of(items), wraps=True)
    if columns == 1:
        return stack_of(_parts_of(items))
    rows = [Cells(cells) for cells in _grid_rows(items, columns) if _shows_anything(cells)]
    content = stack_of(rows)
    return None if content is None else Table(content)


def _grid_rows(items: Sequence[Item], columns: int) -> Iterator[list[Cell]]:
    row: list[Cell] = []
    used = 0
    for item in items:
        span = 1 if item.box is None else geometry.grid_span(item.box, columns)
        if used + span > columns:
            yield row
            row = []
            used = 0
        row.append(Cell(item.part, span))
        used += span
    yield row


def table_row(items: Sequence[Item]) -> Part | None:
    cells = [_cell(item) for item in items]
    if not _shows_anything(cells):
        return None
    is_header = all(is_header_cell(item.box) for item in items if item.part is not None)
    return Cells(cells, is_header=is_header)


def _shows_anything(cells: Sequence[Cell]) -> bool:
    return any(cell.part is not None for cell in cells)


def _cell(item: Item) -> Cell:
    if item.box is None:
        return Cell(item.part)
    return Cell(
        item.part,
        columns=geometry.count_in(item.box, "colspan", most=MOST_COLUMNS),
        rows=geometry.count_in(item.box, "rowspan", most=_MOST_ROWS),
        is_flush_right=item.box.style.get("text-align") in ("right", "end"),
    )


def is_header_cell(box: Box | None) -> bool:
    return box is not None and (box.tag == "th" or box.attributes.get("role") == "columnheader")


def panels(placed: Sequence[tuple[float, Part | None]]) -> Part | None:
    """From left to right. Those that share a place are stacked."""
    by_place: dict[float, list[Part]] = {}
    for place, part in placed:
        if part is not None:
            by_place.setdefault(place, []).append(part)
    stacks = [stack_of(by_place[place]) for place in sorted(by_place)]
    return columns_of([stack for stack in stacks if stack is not None], gap=DIVIDER)
