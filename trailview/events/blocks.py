"""A stream's text, kept in memory as compressed blocks from which any line is a few microseconds away."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

import zstandard

from trailview.files.lines import Chunk

_BLOCKS_KEPT_OPEN = 48


class Blocks:
    """It only grows, so one thread may add while others read the lines that they know of."""

    def __init__(self) -> None:
        self._stored: list[bytes] = []  # The first is not compressed: most streams have no other.
        self._line_ends: list[array[int]] = []  # Within each block, not counting the newlines.
        self._first_lines: list[int] = []
        self._opened = lru_cache(_BLOCKS_KEPT_OPEN)(self._decompressed)

    @cached_property
    def _compressor(self) -> zstandard.ZstdCompressor:
        return zstandard.ZstdCompressor(level=-1)

    def add(self, chunk: Chunk, lines: Sequence[bytes]) -> None:
        self._stored.append(self._compressed(chunk.data) if self._stored else chunk.data)
        self._line_ends.append(array("I", accumulate(map(len, lines), initial=0)))
        self._first_lines.append(chunk.first_line)  # Last, since readers find a block through it.

    def __len__(self) -> int:
        return len(self._first_lines)

    def line(self, line: int) -> bytes:
        block = bisect_right(self._first_lines, line) - 1
        row = line - self._first_lines[block]
        ends = self._line_ends[block]
        return self._opened(block)[ends[row] + row : ends[row + 1] + row]

    def first(self, count: int) -> Iterator[tuple[int, bytes]]:
        """The text of the first `count` blocks, each with the number of its first line."""
        for block in range(count):
            yield self._first_lines[block], self._decompressed(block)

    def _compressed(self, data: bytes) -> bytes:
        # compress() returns bytes that keep an input-sized allocation, hence the copy.
        return bytes(memoryview(self._compressor.compress(data)))

    def _decompressed(self, block: int) -> bytes:
        return self._stored[0] if block == 0 else zstandard.decompress(self._stored[block])
