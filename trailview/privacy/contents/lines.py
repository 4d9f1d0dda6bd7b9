"""Files that are scanned line by line: streams of JSON, logs and other text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from trailview.files.lines import Chunk, TextFile, at_lines
from trailview.model.privacy import PrivacyHints
from trailview.privacy.contents.lookahead import HelperPlan, Lookahead, SiftedChunk
from trailview.privacy.contents.pieces import Contents, ScannedChunk, as_text, is_json
from trailview.privacy.contents.shortcuts import Shortcuts
from trailview.privacy.scanner import Scanner

_WRAPPED_BASE64 = re.compile(rb"[A-Za-z0-9+/]{60,76}\r?")
_MOST_PEM_LINES = 200
_LONGEST_HELD = 16 << 20


class _Lines(Contents):
    def __init__(
        self,
        file: TextFile,
        scanner: Scanner,
        hints: PrivacyHints,
        shortcuts: Shortcuts,
        helper_plan: HelperPlan | None,
    ) -> None:
        super().__init__(file, scanner, hints)
        self._shortcuts = shortcuts
        self._lookahead = Lookahead(shortcuts, scanner, helper_plan)

    def _scanned(self, each: SiftedChunk, long_blocks: Mapping[int, int]) -> ScannedChunk:
        """`long_blocks` has the lines that must be scanned together: by the first, the position after the last."""
        chunk, lines, sifted = each
        bytes_before = [0, *accumulate(map(len, lines))]
        pieces = []
        scanned_up_to = 0
        for position in sorted({*sifted.to_scan, *long_blocks, *self._lines_with_spans(chunk, lines)}):
            if position < scanned_up_to:
                continue
            scanned_up_to = long_blocks.get(position, position + 1)
            block = b"\n".join(lines[position:scanned_up_to])
            offset = bytes_before[position] + position
            if piece := self._scan(block, line=chunk.first_line + position, offset=offset):
                pieces.append(piece)
            elif position not in long_blocks:
                self._shortcuts.learn(sifted, position, block)
        return ScannedChunk(chunk.data, pieces)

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
    def __init__(
        self,
        file: TextFile,
        scanner: Scanner,
        hints: PrivacyHints,
        shortcuts: Shortcuts,
        helper_plan: HelperPlan | None,
    ) -> None:
        super().__init__(file, scanner, hints, shortcuts, helper_plan)
        self._broken_lines: list[int] = []

    def chunks(self) -> Iterator[ScannedChunk]:
        for each in self._lookahead.sifted(self._file.chunks()):
            numbered = enumerate(each.lines, each.chunk.first_line)
            self._broken_lines += [number for number, line in numbered if not is_json(line) and line.strip()]
            yield self._scanned(each, {})

    def doubts(self) -> Iterator[str]:
        if self._broken_lines:
            yield f"{at_lines(self._broken_lines)} not valid JSON, and read as plain text"
        yield from super().doubts()


class TextLines(_Lines):
    def chunks(self) -> Iterator[ScannedChunk]:
        for each in self._lookahead.sifted(_with_whole_blocks(self._file.chunks())):
            yield self._scanned(each, dict(_long_blocks(each.lines)))


def _with_whole_blocks(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """A block that reaches the end of a chunk is held back, so that no edge parts a value from its label."""
    held: Chunk | None = None
    for chunk in chunks:
        if held is not None:
            chunk = Chunk(held.first_line, held.line_count + chunk.line_count, held.data + chunk.data)
        lines = chunk.data.split(b"\n")
        cut = _start_of_open_block(lines)
        rest = b"\n".join(lines[cut:])
        if not rest or len(rest) > _LONGEST_HELD:
            held = None
            yield chunk
            continue
        held = Chunk(chunk.first_line + cut, chunk.line_count - cut, rest)
        if cut:
            yield Chunk(chunk.first_line, cut, chunk.data[: -len(rest)])
    if held is not None:
        yield held


def _start_of_open_block(lines: list[bytes]) -> int:
    """The number of lines, where every block has ended."""
    for first, end in _long_blocks(lines):
        if end == len(lines):
            return first
    return len(lines)


def _long_blocks(lines: list[bytes]) -> Iterator[tuple[int, int]]:
    first = 0
    while first < len(lines):
        end = _block_end(lines, first)
        if end > first + 1:
            yield first, end
        first = end


def _block_end(lines: list[bytes], first: int) -> int:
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


def _announces_a_yaml_value(line: bytes) -> bool:
    return line.rstrip(b"\r-").endswith((b": |", b": >"))


def _last_of_pem_block(lines: list[bytes], first: int) -> int:
    limit = min(len(lines), first + _MOST_PEM_LINES)
    for position in range(first, limit):
        if b"-----END" in lines[position]:
            return position
    return limit - 1
