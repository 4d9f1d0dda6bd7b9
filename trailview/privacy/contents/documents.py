"""Files that are scanned as one piece."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.files.lines import TextFile
from trailview.model.privacy import PrivacyHints, Sense
from trailview.privacy.contents.file_names import is_named_as_json, is_named_as_json_lines
from trailview.privacy.contents.pieces import Contents, ScannedChunk, is_json
from trailview.privacy.hits import Hit
from trailview.privacy.scanner import Scanner


class _WholeFile(Contents):
    def _as_one_chunk(self, data: bytes) -> ScannedChunk:
        piece = self._scan(data, line=1, offset=0)
        if piece is None:
            return ScannedChunk(data, [])
        return ScannedChunk(data, [piece])


class JsonDocument(_WholeFile):
    """JSON in which a member's name can be lines above its value."""

    _is_broken = False

    def chunks(self) -> Iterator[ScannedChunk]:
        data = self._file.read()
        self._is_broken = is_named_as_json(self._file.name) and not is_json(data)
        yield self._as_one_chunk(data)

    def doubts(self) -> Iterator[str]:
        if is_named_as_json_lines(self._file.name):
            yield "pretty-printed, so typed text was not looked for; restore its lines with `jq -c`"
        if self._is_broken:
            yield "not valid JSON, so it was read as plain text"
        yield from super().doubts()


class MacMetadata(_WholeFile):
    """The binary files that macOS leaves in folders and archives. Their strings, also in UTF-16, become lines."""

    def chunks(self) -> Iterator[ScannedChunk]:
        narrowed = self._file.read().replace(b"\0", b"")
        yield self._as_one_chunk(re.sub(rb"[^ -~]+", b"\n", narrowed))


class Code(_WholeFile):
    def __init__(self, file: TextFile, scanner: Scanner, hints: PrivacyHints, sense: Sense) -> None:
        super().__init__(file, scanner, hints)
        self._sense = sense

    def chunks(self) -> Iterator[ScannedChunk]:
        yield self._as_one_chunk(self._file.read())

    def _hits_in(self, text: str) -> tuple[Hit, ...]:
        return self._scanner.senses.hits(self._sense, text)
