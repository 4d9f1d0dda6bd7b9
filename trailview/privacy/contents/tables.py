"""CSV and TSV files, whose cells stand under the names of their columns."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.privacy.contents.pieces import Contents, Piece, ScannedChunk, as_text
from trailview.privacy.hits import Hit, moved, without_overlaps

_SEPARATORS = ",;\t"


class _Header:
    """The first row, which names the columns and shows what separates them."""

    def __init__(self, row: str) -> None:
        separator = max(_SEPARATORS, key=row.count)
        self._cell = re.compile(f'(?:^|[{separator}])(?:"((?:[^"]|"")*+)"|([^{separator}\r]*))')
        self.columns = [row[start:end] for start, end in self.cells(row)]

    def cells(self, row: str) -> list[tuple[int, int]]:
        """Where each cell is, without its quotes."""
        return [cell.span(cell.lastindex or 0) for cell in self._cell.finditer(row)]


class Table(Contents):
    _header: _Header | None = None

    def chunks(self) -> Iterator[ScannedChunk]:
        for chunk in self._file.chunks():
            pieces = []
            offset = 0
            for line, row in enumerate(chunk.data.split(b"\n"), chunk.first_line):
                text = as_text(row)
                if hits := self._scan_row(text):
                    pieces.append(Piece(line, offset, offset + len(row), text=text, hits=hits))
                offset += len(row) + 1
            yield ScannedChunk(chunk.data, pieces)

    def _scan_row(self, row: str) -> tuple[Hit, ...]:
        hits = list(self._scanner.scan(row))
        if self._header is None:
            self._header = _Header(row)
        else:
            hits += self._scan_cells(row, self._header)
        return tuple(without_overlaps(hits))

    def _scan_cells(self, row: str, header: _Header) -> Iterator[Hit]:
        for (start, end), column in zip(header.cells(row), header.columns, strict=False):
            meaning = self._scanner.vocabulary.meaning_of(column)
            yield from moved(self._scanner.scan_value(row[start:end], meaning), start)
