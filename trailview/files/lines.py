"""A file's content as UTF-8, whatever compression and encoding it arrived in."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from trailview.errors import LimitError, UnreadableError
from trailview.files.compression import BLOCK, DamageError, Layers, blocks_of, decompressed, peeked
from trailview.files.limits import NO_LIMITS
from trailview.files.source import Source
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress, no_progress
from trailview.text import jsonio
from trailview.text.words import byte_size, counted

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


_REFORMATTED = re.compile(rb'\s*(?:\[\s*\{\s*"|\{[ \r]*\n\s+")')
_RECORD_START, _UNINDENTED_RECORD = re.compile(r"[^\s,\[\]]"), re.compile(r"(?m)^ {0,4}\{")


class Chunk(NamedTuple):
    """Whole lines. Only a file's last chunk can lack its final newline."""

    first_line: int
    line_count: int
    data: bytes


def _encoding_of(head: bytes) -> tuple[bytes, str]:
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return bom, encoding
    if len(head) >= 8 and not any(head[1:8:2]) and all(head[0:8:2]):
        return b"", "utf-16-le"
    if len(head) >= 8 and not any(head[0:8:2]) and all(head[1:8:2]):
        return b"", "utf-16-be"
    return b"", "utf-8"


class TextFile:
    """One pass over one file. Damage ends the pass early and is kept in `damage`, with a notice."""

    def __init__(self, source: Source, name: str, progress: Progress = no_progress) -> None:
        self.source, self.name = source, name
        self._progress, self._share = progress, 0.0
        self.layers = Layers()
        self.bom, self.encoding = b"", "utf-8"
        self.is_reflowed = False
        self.damage: str | None = None
        self.length = 0  # Of the UTF-8 delivered so far.
        self.lines = 0
        self.long_lines: list[int] = []

    def blocks(self) -> Iterator[bytes]:
        limit = self.source.limits.stream_bytes
        try:
            for block in self._as_utf8(decompressed(self._stored_blocks(), self.layers)):
                self.length += len(block)
                if self.length > limit:
                    raise LimitError(self.where, f"{byte_size(limit)} for a decompressed stream")
                yield block
        except DamageError as error:
            self._damaged(f"{error}; what came before was read")
        except UnreadableError as error:
            self._damaged(error.cause)

    def chunks(self) -> Iterator[Chunk]:
        """The content in pieces of about 256 KiB. Lines past the length limit are skipped, with a notice."""
        limits = self.source.limits
        held: list[bytes] = []
        size = open_line = 0  # Bytes held, and how many of them follow the last newline.
        skipping = False
        looked_ahead = limits == NO_LIMITS
        for block in self.blocks():
            if not looked_ahead and self._may_pass_a_limit():
                looked_ahead = True
                self._look_ahead()
            first = block.find(b"\n")
            if not skipping and open_line + (len(block) if first < 0 else first) > limits.line_bytes:
                if size > open_line:
                    yield self._chunk(b"".join(held)[: size - open_line])
                held, size, open_line, skipping = [], 0, 0, True
                self.long_lines.append(self.lines + 1)
                reason = f"longer than the limit of {byte_size(limits.line_bytes)}"
                self.source.notices.add(
                    NoticeKind.LIMIT,
                    f"{at_lines(self.long_lines)} skipped: {reason}",
                    file=self.name,
                    topic="long lines",
                )
            if skipping:
                if first < 0:
                    continue
                block, skipping = block[first:], False
            held.append(block)
            size += len(block)
            open_line = open_line + len(block) if first < 0 else len(block) - block.rfind(b"\n") - 1
            if first >= 0 and size >= BLOCK:
                held[-1], rest = block[: len(block) - open_line], block[len(block) - open_line :]
                yield self._chunk(b"".join(held))
                held, size = [rest], open_line
        if size:
            yield self._chunk(b"".join(held))

    def record_chunks(self) -> Iterator[Chunk]:
        """Like `chunks`, but JSON Lines that were pretty-printed, or made an array, become lines again."""
        if not _REFORMATTED.match(head_of(self.source, self.name)):
            yield from self.chunks()
            return
        rows = _one_a_line(self.read().decode("utf-8", "surrogateescape"))
        self.is_reflowed = True
        while batch := "".join(islice(rows, 500)):
            yield self._chunk(batch.encode("utf-8", "surrogateescape"))

    def read(self) -> bytes:
        self.source.limits.check_file(self.where, self.source.size(self.name))
        blocks = []
        for block in self.blocks():
            self.source.limits.check_file(self.where, self.length)
            blocks.append(block)
        return b"".join(blocks)

    def read_stored(self) -> bytes:
        """The bytes as they are, for a file that is no text. Raises UnreadableError."""
        self.source.limits.check_file(self.where, self.source.size(self.name))
        try:
            return b"".join(self._stored_blocks())
        except DamageError as error:
            raise UnreadableError(self.name, str(error)) from None

    @property
    def where(self) -> str:
        return self.source.label if self.source.lone_file else f"{self.source.label}/{self.name}"

    def _chunk(self, data: bytes) -> Chunk:
        chunk = Chunk(self.lines + 1, data.count(b"\n") + (not data.endswith(b"\n")), data)
        self.lines += chunk.line_count
        self._admit_lines(self.lines)
        return chunk

    def _may_pass_a_limit(self) -> bool:
        limits = self.source.limits
        share = 100 if self.length < 40 * self.lines else 10  # Lines this short are no real events.
        return self.lines > limits.stream_lines // share or self.length > limits.stream_bytes // 8

    def _look_ahead(self) -> None:
        """Counting is far quicker than what callers do with lines, so a large file is measured before they go on."""
        lines = 0
        for block in TextFile(self.source, self.name, lambda _share: self._progress(self._share)).blocks():
            lines += block.count(b"\n")
            self._admit_lines(lines)

    def _admit_lines(self, lines: int) -> None:
        if lines > self.source.limits.stream_lines:
            raise LimitError(self.where, f"{self.source.limits.stream_lines:,} lines for a stream")

    def _damaged(self, reason: str) -> None:
        self.damage = reason
        self.source.notices.add(NoticeKind.DAMAGE, reason, file=self.name)

    def _stored_blocks(self) -> Iterator[bytes]:
        total, done = self.source.size(self.name) or 1, 0
        with self.source.open(self.name) as file:
            for block in blocks_of(file):
                step = BLOCK // 16 if self.layers else BLOCK  # Compressed bytes stand for more work.
                for start in range(0, len(block), step):
                    self._share = min((done + start) / total, 1)
                    self._progress(self._share)
                    yield block[start : start + step]
                done += len(block)

    def _as_utf8(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        head, blocks = peeked(blocks, 8)
        self.bom, self.encoding = _encoding_of(head)
        decoder = None if self.encoding == "utf-8" else codecs.getincrementaldecoder(self.encoding)("replace")
        skip = len(self.bom)
        for block in blocks:
            block, skip = block[skip:], 0
            yield decoder.decode(block).encode() if decoder else block


def _one_a_line(text: str) -> Iterator[str]:
    position, decode = 0, json.JSONDecoder().raw_decode
    while start := _RECORD_START.search(text, position):
        try:
            position = decode(text, start.start())[1]
        except (ValueError, RecursionError):  # Passed on as it is, to be reported as a damaged line.
            following = _UNINDENTED_RECORD.search(text, start.end())
            position = following.start() if following else len(text)
        yield re.sub(r"[\r\n]\s*", "", text[start.start() : position]) + "\n"


def at_lines(numbers: list[int]) -> str:
    """`line 7`, or `12 lines (7, 9, 11, …)`."""
    if len(numbers) == 1:
        return f"line {numbers[0]}"
    return f"{counted(len(numbers), 'line')} ({', '.join(map(str, numbers[:5]))}{', …' * (len(numbers) > 5)})"


def head_of(source: Source, name: str, size: int = 4096) -> bytes:
    """The first bytes of a file's content, for telling what it is."""
    head = b""
    for block in TextFile(source, name).blocks():
        head += block
        if len(head) >= size:
            break
    return head[:size]


def parse_object(source: Source, name: str, data: bytes) -> dict[str, Json] | None:
    try:
        value = jsonio.loads(data, source.limits.json_depth)
    except ValueError as error:
        source.notices.add(NoticeKind.DAMAGE, f"not valid JSON ({error}); read without it", file=name)
        return None
    if not isinstance(value, dict):
        source.notices.add(NoticeKind.DAMAGE, "not a JSON object; read without it", file=name)
        return None
    return value


def read_object(source: Source, name: str) -> dict[str, Json] | None:
    """A JSON file's object. None if the file is missing, or broken, which gives a notice."""
    return parse_object(source, name, TextFile(source, name).read()) if source.has(name) else None


def read_records(
    source: Source, name: str, progress: Progress = no_progress, *, exact: bool = True
) -> Iterator[tuple[int, dict[str, Json]]]:
    """The line number and object of each line of a JSON Lines file. Other lines give a notice."""
    if not source.has(name):
        return
    broken: list[int] = []
    for chunk in TextFile(source, name, progress).record_chunks():
        for number, record in enumerate(
            jsonio.loads_lines(chunk.data, source.limits.json_depth, exact=exact), chunk.first_line
        ):
            if type(record) is dict:
                yield number, record
            elif record is not jsonio.BLANK_LINE:
                broken.append(number)
    if broken:
        source.notices.add(
            NoticeKind.DAMAGE, f"{at_lines(broken)} skipped: not a whole JSON object", file=name, topic="broken lines"
        )
