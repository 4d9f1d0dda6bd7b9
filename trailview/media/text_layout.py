"""A picture's text as lines of a given width, in which each run keeps its place as far as there is room.

What is too wide is first taken apart into its panels and paragraphs. A table that is still too wide gets several
lines for each row, so that its columns stay columns. No run is ever broken, so each can be found and copied whole.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from trailview.media.rows import rows_of
from trailview.model.pictures import Box, PictureText, TextRun
from trailview.text.cells import cell_width

_GAP = 2  # Cells between two runs.
_FOLD_INDENT = 4
_SPREADS = (1, 0.75, 0.5, 0.25, 0)  # How much of the picture's empty room is kept: the first that fits.
_PARAGRAPH_IN_HEIGHTS = 1.8  # From one row to the next, both of these make a blank line.
_PARAGRAPH_IN_PITCHES = 1.4
_LEVEL_IN_A_TABLE = 0.8  # The share of rows that go on across a gutter, if it parts columns rather than panels.

Row = list[TextRun]


class SpacedRun(NamedTuple):
    spaces: str  # Before it.
    run: TextRun


class TextLine(NamedTuple):
    """It is wider than was asked for only where one run alone is."""

    runs: tuple[SpacedRun, ...] = ()

    @property
    def text(self) -> str:
        return "".join(spaces + run.text for spaces, run in self.runs)

    @property
    def box(self) -> Box | None:
        """None for a blank line."""
        return _around([run for _spaces, run in self.runs]) if self.runs else None


class _Place(NamedTuple):
    fold: int  # Which of its row's lines.
    column: int


class _Entry(NamedTuple):
    row: int
    run: TextRun


def laid_out(text: PictureText, width: int) -> list[TextLine]:
    runs = tuple(run for run in text if run.text)
    return _block(runs, width) if runs else []


def _block(runs: PictureText, width: int) -> list[TextLine]:
    rows = rows_of(runs)
    stops = _stops_of(rows)
    for spread in _SPREADS:
        places = _places(stops, width, spread / _pixels_in_a_cell(runs, width))
        if not any(place.fold for place in places.values()):
            return _lines(rows, places)
    parts = _panels(runs, rows) or [_runs_in(paragraph) for paragraph in _paragraphs(rows)]
    if len(parts) == 1:
        return _lines(rows, places)
    return _parted([_block(part, width) for part in parts])


def _pixels_in_a_cell(runs: PictureText, width: int) -> float:
    letter = median(run.box.width / max(cell_width(run.text), 1) for run in runs)
    return max(letter, _around(runs).width / max(width, 1), 1)


# Columns


def _stops_of(rows: Sequence[Row]) -> list[list[_Entry]]:
    """The runs that begin below each other, from the left."""
    entries = [_Entry(number, run) for number, row in enumerate(rows) for run in row]
    stops: list[list[_Entry]] = []
    for entry in sorted(entries, key=lambda entry: entry.run.box.left):
        if stops and _belongs_to(stops[-1], entry):
            stops[-1].append(entry)
        else:
            stops.append([entry])
    return stops


def _belongs_to(stop: Sequence[_Entry], entry: _Entry) -> bool:
    is_near = entry.run.box.left - stop[0].run.box.left <= entry.run.box.height / 2
    return is_near and all(other.row != entry.row for other in stop)


def _places(stops: Sequence[Sequence[_Entry]], width: int, cells_in_a_pixel: float) -> dict[TextRun, _Place]:
    left = stops[0][0].run.box.left
    places = {}
    free_from: dict[int, int] = {}  # By row, within the fold.
    fold = 0
    column = 0
    for stop in stops:
        wanted = round((stop[0].run.box.left - left) * cells_in_a_pixel)
        column = max(column, wanted, *(free_from.get(entry.row, 0) for entry in stop))
        widest = max(cell_width(entry.run.text) for entry in stop)
        if column and column + widest > width:
            fold += 1
            free_from.clear()
            column = max(min(_FOLD_INDENT, width - widest), 0)
        for row, run in stop:
            places[run] = _Place(fold, column)
            free_from[row] = column + cell_width(run.text) + _GAP
    return places


# Parts


def _panels(runs: PictureText, rows: Sequence[Row]) -> list[PictureText]:
    """The two sides of a gutter, such as a menu and the page beside it. Empty where there is none."""
    for x in _gutters(runs):
        on_the_left = {number for number, row in enumerate(rows) if row[0].box.left < x}
        on_the_right = {number for number, row in enumerate(rows) if row[-1].box.left >= x}
        fewer = min(len(on_the_left), len(on_the_right))
        if len(on_the_left & on_the_right) < fewer * _LEVEL_IN_A_TABLE:
            left = tuple(run for run in runs if run.box.left < x)
            right = tuple(run for run in runs if run.box.left >= x)
            return [left, right]
    return []


def _gutters(runs: PictureText) -> Iterator[int]:
    """Where the text begins again after an upright strip that no run crosses."""
    first, *others = sorted(run.box for run in runs)
    reached = first.right
    for box in others:
        if box.left > reached:
            yield box.left
        reached = max(reached, box.right)


def _paragraphs(rows: Sequence[Row]) -> list[list[Row]]:
    boxes = [_around(row) for row in rows]
    pitches = [below.middle - above.middle for above, below in pairwise(boxes)]
    paragraphs = [[rows[0]]]
    if not pitches:
        return paragraphs
    by_height = median(box.height for box in boxes) * _PARAGRAPH_IN_HEIGHTS
    by_pitch = median(pitches) * _PARAGRAPH_IN_PITCHES
    for row, pitch in zip(rows[1:], pitches, strict=True):
        if pitch > max(by_height, by_pitch):
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs


def _runs_in(rows: Sequence[Row]) -> PictureText:
    return tuple(run for row in rows for run in row)


def _around(runs: Sequence[TextRun]) -> Box:
    return reduce(Box.union, (run.box for run in runs))


# Lines


def _lines(rows: Sequence[Row], places: dict[TextRun, _Place]) -> list[TextLine]:
    blocks = []
    for paragraph in _paragraphs(rows):
        blocks.append([line for row in paragraph for line in _lines_of_row(row, places)])
    return _parted(blocks)


def _lines_of_row(row: Row, places: dict[TextRun, _Place]) -> Iterator[TextLine]:
    for _fold, runs in groupby(row, key=lambda run: places[run].fold):
        spaced = []
        end = 0
        for run in runs:
            column = places[run].column
            spaced.append(SpacedRun(" " * (column - end), run))
            end = column + cell_width(run.text)
        yield TextLine(tuple(spaced))


def _parted(blocks: Sequence[list[TextLine]]) -> list[TextLine]:
    """With a blank line between each two."""
    lines = list(blocks[0])
    for block in blocks[1:]:
        lines += [TextLine(), *block]
    return lines
