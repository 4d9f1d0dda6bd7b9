"""Tables and grids: rows whose cells stand in shared columns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trailview.page.layout.columns import GAP, Columns, shared_out
from trailview.page.layout.parts import KeptPart, Part, Stack
from trailview.page.layout.rows import BLANK, Row, border, joined, side_by_side, spaces, stacked, trimmed

MOST_COLUMNS = 64  # A row with more is not aligned, as no terminal could hold it.
_SQUEEZED_WIDTH = 14  # Longer words are broken before the columns are given up.


class Cell(NamedTuple):
    part: Part | None
    columns: int = 1
    rows: int = 1
    is_flush_right: bool = False


class Cells(Columns):
    """A row of a table. Outside one, or in one that does not fit, its cells just follow each other."""

    def __init__(self, cells: Sequence[Cell], *, is_header: bool = False) -> None:
        super().__init__([cell.part for cell in cells if cell.part is not None], wraps=True)
        self.cells = cells
        self.is_header = is_header
        self._aligned: tuple[object, Sequence[Row]] = (None, ())

    def draw_aligned(self, starts: Sequence[int], widths: Sequence[int]) -> Sequence[Row]:
        """`starts` has the first column of each cell, and `widths` the width of each column."""
        key, rows = self._aligned
        if key != (starts, widths):
            rows = self._align(starts, widths)
            self._aligned = ((starts, widths), rows)
        return rows

    def _align(self, starts: Sequence[int], widths: Sequence[int]) -> Sequence[Row]:
        columns: list[Sequence[Row]] = []
        rooms = []
        end = 0
        for cell, start in zip(self.cells, starts, strict=True):
            if cell.part is None:
                continue
            if skipped := _spanned(widths[end:start]):
                columns.append([])
                rooms.append(skipped)
            end = start + cell.columns
            rooms.append(_spanned(widths[start:end]))
            rows = trimmed(cell.part.draw(rooms[-1]))
            columns.append(_flush_right(rows, rooms[-1]) if cell.is_flush_right else rows)
        return side_by_side(columns, rooms, GAP)


def _spanned(widths: Sequence[int]) -> int:
    """Empty columns take no room, and have no gap."""
    return max(sum([width + GAP.width for width in widths if width]) - GAP.width, 0)


def _flush_right(rows: Sequence[Row], width: int) -> list[Row]:
    return [joined([spaces(width - row.width), row]) if row.runs else row for row in rows]


class Table(KeptPart):
    """Aligns the rows in `content`, however they are grouped. Anything else, such as a caption, stays between them."""

    def __init__(self, content: Part) -> None:
        self._parts = list(_unstacked(content))
        self._starts = _placed([part for part in self._parts if isinstance(part, Cells)])
        self._least, self._most = _measured(self._starts)
        self.narrowest = content.narrowest
        self.widest = max(content.widest, _spanned(self._most))
        self.line = content.line

    def draw_anew(self, width: int) -> Sequence[Row]:
        widths = self._widths(width)
        if widths is None:
            return stacked(block for part in self._parts for block in (part.draw(width), [BLANK]))
        return stacked(self._blocks(widths, width))

    def _widths(self, width: int) -> list[int] | None:
        filled = [most for most in self._most if most]
        room = width - GAP.width * (len(filled) - 1)
        squeezed = [min(least, _SQUEEZED_WIDTH) for least in self._least]
        return shared_out(room, self._least, self._most) or shared_out(room, squeezed, self._least)

    def _blocks(self, widths: list[int], width: int) -> Iterator[Sequence[Row]]:
        for part in self._parts:
            if isinstance(part, Cells) and part in self._starts:
                yield part.draw_aligned(self._starts[part], widths)
                if part.is_header:
                    yield [border("─" * _spanned(widths))]
            else:
                yield part.draw(width)


def _unstacked(content: Part) -> Iterator[Part]:
    waiting = [content]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Stack):
            waiting += reversed(part.parts)
        else:
            yield part


def _placed(rows: Sequence[Cells]) -> dict[Cells, list[int]]:
    """The first column of each cell, which steps past the cells that reach down from earlier rows."""
    placed = {}
    taken_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        starts = []
        column = 0
        for cell in row.cells:
            while taken_until.get(column, 0) > number:
                column += 1
            starts.append(column)
            if cell.rows > 1 and column < MOST_COLUMNS:
                taken_until.update(dict.fromkeys(range(column, column + cell.columns), number + cell.rows))
            column += cell.columns
        if starts[-1] < MOST_COLUMNS:
            placed[row] = starts
    return placed


def _measured(placed: Mapping[Cells, Sequence[int]]) -> tuple[list[int], list[int]]:
    """The least and the most that each column needs. Both are 0 for an empty one."""
    by_span: dict[tuple[int, int], list[Part]] = defaultdict(list)
    for row, starts in placed.items():
        for cell, start in zip(row.cells, starts, strict=True):
            if cell.part is not None:
                by_span[cell.columns, start].append(cell.part)
    count = max((start + columns for columns, start in by_span), default=0)
    least = [0] * count
    most = [0] * count
    for (columns, start), parts in sorted(by_span.items()):
        _widen(least, start, start + columns, max(1, *[part.narrowest for part in parts]))
        _widen(most, start, start + columns, max(1, *[part.widest for part in parts]))
    return least, list(map(max, least, most))


def _widen(widths: list[int], start: int, end: int, needed: int) -> None:
    """Gives the last filled column of a span whatever the span lacks."""
    lacking = needed - _spanned(widths[start:end])
    if lacking > 0:
        filled = [column for column, width in enumerate(widths[start:end], start) if width]
        widths[max(filled, default=start)] += lacking
