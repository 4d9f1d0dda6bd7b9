"""Files whose format tells, record by record, what their strings are. None is passed over as like another."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.files.lines import TextFile, at_lines
from trailview.files.lines.long_document import Part, Section, parts_of
from trailview.model.privacy import PrivacyHints
from trailview.model.structure import LongList
from trailview.privacy.contents.pieces import Contents, ScannedChunk
from trailview.privacy.hits import Hit, moved
from trailview.privacy.scanner import Scanner
from trailview.text import jsonio


class RecordLines(Contents):
    def __init__(self, file: TextFile, scanner: Scanner, hints: PrivacyHints) -> None:
        super().__init__(file, scanner, hints)
        self._broken_lines: list[int] = []
        self._line = 0

    def chunks(self) -> Iterator[ScannedChunk]:
        for chunk in self._file.chunks():
            pieces = []
            offset = 0
            for self._line, data in enumerate(chunk.data.split(b"\n"), chunk.first_line):
                if piece := self._scan(data, line=self._line, offset=offset):
                    pieces.append(piece)
                offset += len(data) + 1
            yield ScannedChunk(chunk.data, pieces)

    def _hits_in(self, text: str) -> tuple[Hit, ...]:
        record = jsonio.line_value(text.encode("utf-8", "surrogateescape"), jsonio.DEEPEST)
        if isinstance(record, ValueError):
            self._broken_lines.append(self._line)
        return self._hits_in_record(text, record)

    def doubts(self) -> Iterator[str]:
        if self._broken_lines:
            yield f"{at_lines(self._broken_lines)} not valid JSON, and read as plain text"
        yield from super().doubts()


class LongDocument(Contents):
    """Each element of its list is a chunk, so that the whole of it is never in memory."""

    def __init__(self, file: TextFile, scanner: Scanner, hints: PrivacyHints, where: LongList) -> None:
        super().__init__(file, scanner, hints)
        self._where = where
        self._elements = 0
        self._is_broken = False

    def chunks(self) -> Iterator[ScannedChunk]:
        line = 1
        around = ""
        for part in parts_of(self._file, self._where):
            self.lead = "" if part.section is Section.HEAD else self._where.opening
            self._is_broken |= part.section is Section.DAMAGE
            if part.section in (Section.HEAD, Section.TAIL):
                around += part.text
            data = part.text.encode("utf-8", "surrogateescape")
            piece = self._piece(data, part.text, self._hits_in_part(part), line=line, offset=0)
            yield ScannedChunk(data, [] if piece is None else [piece])
            line += part.text.count("\n")
        self._is_broken |= not isinstance(jsonio.line_value(around.encode("utf-8", "replace"), jsonio.DEEPEST), dict)

    def _hits_in_part(self, part: Part) -> tuple[Hit, ...]:
        if part.section is not Section.ELEMENT:
            return tuple(moved(self._scanner.scan(self.lead + part.text), -len(self.lead)))
        above = (*self._where.keys, str(self._elements))
        self._elements += 1
        return tuple(hit._replace(path=above + hit.path) for hit in self._hits_in_record(part.text, part.value))

    def doubts(self) -> Iterator[str]:
        if self._is_broken:
            yield "not valid JSON throughout, so a part was read as plain text"
        yield from super().doubts()
