"""Files that are scanned line by line: streams of JSON, logs and other text."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterator

from trailview.files.lines import Chunk, TextFile, at_lines
from trailview.model.privacy import PrivacyHints
from trailview.privacy.contents.clean_lines import CleanLines
from trailview.privacy.contents.pieces import Contents, Piece, ScannedChunk, as_text, is_json
from trailview.privacy.scanner import Scanner

_WRAPPED_BASE64 = re.compile(rb"[A-Za-z0-9+/]{60,76}\r?")
_MOST_PEM_LINES = 200


class _Lines(Contents):
    def __init__(self, file: TextFile, scanner: Scanner, hints: PrivacyHints, clean: CleanLines) -> None:
        super().__init__(file, scanner, hints)
        self._clean = clean
        self._broken_lines: list[int] = []

    @abstractmethod
    def _block_end(self, lines: list[bytes], first: int) -> int:
        """The position after the lines that must be scanned together with this one."""

    @abstractmethod
    def _is_broken(self, line: bytes) -> bool: ...

    def chunks(self) -> Iterator[ScannedChunk]:
        for chunk in self._file.chunks():
            yield ScannedChunk(chunk.data, list(self._pieces(chunk)))

    def _pieces(self, chunk: Chunk) -> Iterator[Piece]:
        """A hot loop: most lines of a long stream are like a clean one, and go no further than its first test."""
        lines = chunk.data.split(b"\n")
        with_spans = self._lines_with_spans(chunk, lines)
        clean = self._clean
        offset = 0
        scanned_up_to = 0
        for position, (line, plain) in enumerate(zip(lines, clean.plain(chunk.data), strict=True)):
            if position >= scanned_up_to and (plain not in clean or position in with_spans):
                scanned_up_to = self._block_end(lines, position)
                block = lines[position:scanned_up_to]
                number = chunk.first_line + position
                piece = self._scan(b"\n".join(block), line=number, offset=offset)
                if piece:
                    yield piece
                if self._is_broken(line):
                    self._broken_lines.append(number)
                elif piece is None and len(block) == 1:
                    clean.add(plain)
            offset += len(line) + 1

    def _lines_with_spans(self, chunk: Chunk, lines: list[bytes]) -> set[int]:
        """The positions of the lines in which the format sees a leak, however clean they look."""
        cued: set[int] = set()
        for cue in self._hints.span_cues:
            if cue in chunk.data:
                cued.update(position for position, line in enumerate(lines) if cue in line)
        return {position for position in cued if self._has_spans(chunk.first_line + position, lines[position])}

    def _has_spans(self, number: int, line: bytes) -> bool:
        return any(self._hints.find_spans(self._file.name, number, as_text(line)))


class JsonLines(_Lines):
    def _block_end(self, lines: list[bytes], first: int) -> int:
        return first + 1

    def _is_broken(self, line: bytes) -> bool:
        return bool(line.strip()) and not is_json(line)

    def doubts(self) -> Iterator[str]:
        if self._broken_lines:
            yield f"{at_lines(self._broken_lines)} not valid JSON, and read as plain text"
        yield from super().doubts()


class TextLines(_Lines):
    def _block_end(self, lines: list[bytes], first: int) -> int:
        """Keys and wrapped base64 span lines, and a YAML value can be on the line after its name."""
        last = first
        final = len(lines) - 1
        if last < final and _announces_a_yaml_value(lines[last]):
            last += 1
        if b"-----BEGIN" in lines[last]:
            last = _last_of_pem_block(lines, last)
        while last < final and _WRAPPED_BASE64.fullmatch(lines[last]):
            last += 1
        return last + 1

    def _is_broken(self, line: bytes) -> bool:
        return False


def _announces_a_yaml_value(line: bytes) -> bool:
    return line.rstrip(b"\r-").endswith((b": |", b": >"))


def _last_of_pem_block(lines: list[bytes], first: int) -> int:
    limit = min(len(lines), first + _MOST_PEM_LINES)
    for position in range(first, limit):
        if b"-----END" in lines[position]:
            return position
    return limit - 1
