"""Breaking a row that is too long: between words where that is possible."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from trailview.page.layout.rows import Row, Run, row_of
from trailview.text.cells import MOST_CHARACTERS_IN_A_CELL, cell_width, fitting_start

_TIE = "_"  # Stands for a space that is no place to wrap at.
_SPACES = re.compile(" *")


def longest_word(row: Row) -> int:
    return max(map(cell_width, _tied(row).split(" ")))


def wrapped(row: Row, width: int) -> list[Row]:
    if row.width <= width:
        return [row]
    starts = list(accumulate((len(run.text) for run in row.runs), initial=0))
    rows = (_slice(row, starts, start, end) for start, end in _stretches(row, width))
    # Only a wide character in a column of one cell is still too wide.
    return [each if each.width <= width else row_of(Run("?")) for each in rows]


def _tied(row: Row) -> str:
    return "".join([run.text.replace(" ", _TIE) if run.is_whole else run.text for run in row.runs])


def _stretches(row: Row, width: int) -> Iterator[tuple[int, int]]:
    """Where each new row starts and ends in the text."""
    text = row.text
    tied = _tied(row)
    start = 0
    while start < len(text):
        ahead = text[start : start + MOST_CHARACTERS_IN_A_CELL * width]  # Not all the rest, which may be megabytes.
        end = start + max(len(fitting_start(ahead, width)), 1)
        if end < len(text):
            end = _last_space(tied, start, end) or _last_space(text, start, end) or end
        if words := text[start:end].rstrip(" "):
            yield start, start + len(words)
        spaces = _SPACES.match(text, end)
        start = spaces.end() if spaces else end


def _last_space(text: str, start: int, end: int) -> int | None:
    position = text.rfind(" ", start + 1, end + 1)
    return None if position < 0 else position


def _slice(row: Row, starts: list[int], start: int, end: int) -> Row:
    runs = []
    for number in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
        run = row.runs[number]
        offset = starts[number]
        runs.append(run._replace(text=run.text[max(start - offset, 0) : end - offset]))
    return row_of(*runs)
