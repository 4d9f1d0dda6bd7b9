"""Breaking a row that is too long: between words where that is possible."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.page.layout.rows import Row, Run, row_of
from trailview.text.cells import cell_width, fitting_start

_WORD_OR_SPACES = re.compile("[^ ]+| +")


def longest_word(row: Row) -> int:
    text = "".join([run.text.replace(" ", "_") if run.is_whole else run.text for run in row.runs])
    return max(map(cell_width, text.split(" ")))


def wrapped(row: Row, width: int) -> list[Row]:
    if row.width <= width:
        return [row]
    filler = _Filler(width)
    for gap, word in _words(row):
        filler.add(gap, word)
    return filler.finish()


def _words(row: Row) -> Iterator[tuple[list[Run], list[Run]]]:
    """Each word with the spaces before it. A word can reach over several runs."""
    gap: list[Run] = []
    word: list[Run] = []
    for piece in _pieces(row):
        if piece.is_whole or not piece.text.startswith(" "):
            word.append(piece)
        elif word:
            yield gap, word
            gap = [piece]
            word = []
        else:
            gap.append(piece)
    if word:
        yield gap, word


def _pieces(row: Row) -> Iterator[Run]:
    for run in row.runs:
        if run.is_whole:
            yield run
        else:
            for text in _WORD_OR_SPACES.findall(run.text):
                yield Run(text, run.ink, run.source)


def _width_of(runs: list[Run]) -> int:
    return cell_width("".join([run.text for run in runs]))


class _Filler:
    def __init__(self, width: int) -> None:
        self._width = width
        self._rows: list[Row] = []
        self._runs: list[Run] = []
        self._room = width

    def add(self, gap: list[Run], word: list[Run]) -> None:
        needed = _width_of(gap + word)
        if needed <= self._room:
            self._put(gap + word, needed)
            return
        self._end_row()
        needed = _width_of(word)
        if needed <= self._room:
            self._put(word, needed)
        elif any(run.is_whole for run in word):
            self._add_loosened(word)
        else:
            for run in word:
                self._add_broken(run)

    def finish(self) -> list[Row]:
        self._end_row()
        return self._rows

    def _add_loosened(self, word: list[Run]) -> None:
        """A control that is wider than a row wraps at its spaces after all."""
        loose = row_of(*(run._replace(is_whole=False) for run in word))
        for gap, part in _words(loose):
            self.add(gap, part)

    def _add_broken(self, run: Run) -> None:
        start = 0
        while start < len(run.text):
            ahead = run.text[start : start + 4 * self._width]  # Not all the rest, which may be megabytes.
            head = fitting_start(ahead, self._room)
            if not head and self._runs:
                self._end_row()
                continue
            head = head or "?"  # A wide character in a column of one cell.
            self._put([run._replace(text=head)], cell_width(head))
            start += len(head)

    def _put(self, runs: list[Run], width: int) -> None:
        self._room -= width
        for run in runs:
            if self._runs and self._runs[-1][1:] == run[1:]:
                self._runs[-1] = Run(self._runs[-1].text + run.text, *run[1:])
            else:
                self._runs.append(run)

    def _end_row(self) -> None:
        if self._runs:
            self._rows.append(Row(tuple(self._runs), self._width - self._room))
        self._runs = []
        self._room = self._width
