"""Rows of inert text, and the ways in which they are put together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from trailview.text.cells import cell_width


class Ink(IntEnum):
    """What a piece of text is to the reader."""

    PLAIN = auto()
    STRONG = auto()
    HEADING = auto()
    LINK = auto()
    CONTROL = auto()
    MESSAGE = auto()
    FAINT = auto()
    BORDER = auto()


class Run(NamedTuple):
    text: str
    ink: Ink = Ink.PLAIN
    source: int | None = None  # The id of the words or the box that it shows.
    is_whole: bool = False  # Its spaces are no places to wrap at.


class Row(NamedTuple):
    runs: tuple[Run, ...] = ()
    width: int = 0

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


BLANK = Row()


def row_of(*runs: Run) -> Row:
    return Row(runs, cell_width("".join([run.text for run in runs])))


@lru_cache(maxsize=256)
def spaces(count: int) -> Row:
    if count <= 0:
        return BLANK
    return Row((Run(" " * count),), count)


def border(text: str) -> Row:
    return Row((Run(text, Ink.BORDER),), len(text))


def joined(rows: Iterable[Row], gap: Row = BLANK) -> Row:
    runs: list[Run] = []
    width = 0
    for row in rows:
        if runs:
            runs += gap.runs
            width += gap.width
        runs += row.runs
        width += row.width
    return Row(tuple(runs), width)


def stacked(blocks: Iterable[Sequence[Row]]) -> list[Row]:
    """One block under another. Blank rows that meet become one, as margins do."""
    rows: list[Row] = []
    for block in blocks:
        if rows and block and not rows[-1].runs and not block[0].runs:
            rows.pop()
        rows += block
    return rows


def trimmed(rows: Sequence[Row]) -> Sequence[Row]:
    """Without the blank row at either end."""
    if rows and not rows[0].runs:
        rows = rows[1:]
    if rows and not rows[-1].runs:
        rows = rows[:-1]
    return rows


def side_by_side(columns: Sequence[Sequence[Row]], widths: Sequence[int], gap: Row) -> list[Row]:
    height = max(map(len, columns), default=0)
    return [_across(columns, widths, gap, number) for number in range(height)]


def _across(columns: Sequence[Sequence[Row]], widths: Sequence[int], gap: Row, number: int) -> Row:
    cells = [column[number] if number < len(column) else BLANK for column in columns]
    while cells and not cells[-1].runs and gap.text.isspace():
        cells.pop()
    pieces = []
    for cell, width in zip(cells[:-1], widths, strict=False):
        pieces += [cell, spaces(width - cell.width), gap]
    return joined(pieces + cells[-1:])
