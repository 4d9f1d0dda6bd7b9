"""What every sort of file is cut into, and how one such piece is scanned."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from trailview.files.lines import TextFile, at_lines
from trailview.model.json import Json
from trailview.model.privacy import Confidence, PrivacyHints, SensitiveSpan
from trailview.privacy.contents.file_names import is_named_as_compressed
from trailview.privacy.hits import Hit, Rank, without_overlaps
from trailview.privacy.scanner import Scanner
from trailview.text import jsonio

_LARGEST_PARSED = 16 << 20


class Piece(NamedTuple):
    """Text with hits. `start` and `end` are its place in the chunk's bytes."""

    line: int
    start: int
    end: int
    text: str
    hits: tuple[Hit, ...]


class ScannedChunk(NamedTuple):
    data: bytes
    pieces: list[Piece]


class Contents(ABC):
    """One pass over one file. There is a subclass for each sort of file."""

    lead = ""  # The JSON that is open where the latest chunk begins.

    def __init__(self, file: TextFile, scanner: Scanner, hints: PrivacyHints) -> None:
        self._file = file
        self._scanner = scanner
        self._hints = hints

    @abstractmethod
    def chunks(self) -> Iterator[ScannedChunk]:
        """All of the file's text, in order."""

    def doubts(self) -> Iterator[str]:
        """After the pass: why the file cannot be cleared, whatever was found in it."""
        file = self._file
        if file.long_lines:
            yield f"{at_lines(file.long_lines)} past the length limit, and not read"
        if is_named_as_compressed(file.name) and not file.layers and not file.length:
            yield "empty, so its download or copy must have failed"
        if file.damage:
            yield file.damage

    def _scan(self, data: bytes, *, line: int, offset: int) -> Piece | None:
        """Bytes of a chunk as a piece, if the detectors or the format find anything in them."""
        text = as_text(data)
        return self._piece(data, text, self._hits_in(text), line=line, offset=offset)

    def _piece(self, data: bytes, text: str, hits: tuple[Hit, ...], *, line: int, offset: int) -> Piece | None:
        if any(cue in data for cue in self._hints.span_cues):
            hits = self._with_format_hits(hits, line, text)
        if not hits:
            return None
        return Piece(line, offset, offset + len(data), text=text, hits=hits)

    def _hits_in(self, text: str) -> tuple[Hit, ...]:
        return self._scanner.scan(text)

    def _hits_in_record(self, text: str, record: Json) -> tuple[Hit, ...]:
        if self._hints.senses_in is None or not isinstance(record, dict):
            return self._scanner.scan(text)
        return self._scanner.scan_record(text, self._hints.senses_in(record))

    def _with_format_hits(self, hits: tuple[Hit, ...], line: int, text: str) -> tuple[Hit, ...]:
        taken = {hit.span for hit in hits}
        combined = list(hits)
        for span in self._hints.find_spans(self._file.name, line, text):
            hit = _as_hit(span)
            # Where a detector knows the whole of a typed value, such as an address, its kind says more.
            is_better_known = not hit.whole and hit.span in taken
            if self._scanner.is_wanted(hit) and not is_better_known:
                combined.append(hit)
        return tuple(without_overlaps(combined))


def as_text(data: bytes) -> str:
    """Without loss, so that a copy keeps the bytes that are not UTF-8."""
    return data.decode("utf-8", "surrogateescape")


def is_json(data: bytes) -> bool:
    if len(data) > _LARGEST_PARSED:  # Parsing would take many times the size; an end that fits shows that it is whole.
        return data.lstrip()[:1] + data.rstrip()[-1:] in (b"{}", b"[]")
    if len(data) > jsonio.LONG_TEXT:
        value = jsonio.line_value(data, jsonio.DEEPEST)
        return isinstance(value, jsonio.TooManyValuesError) or not isinstance(value, ValueError)
    try:
        orjson.loads(data)
    except orjson.JSONDecodeError:
        return not isinstance(jsonio.line_value(data, jsonio.DEEPEST), ValueError)
    return True


def _as_hit(span: SensitiveSpan) -> Hit:
    return Hit(
        span.start,
        span.end,
        span.kind,
        confidence=Confidence.MEDIUM,
        value=span.value,
        rank=Rank.FORMAT,
        whole=span.whole,
    )
