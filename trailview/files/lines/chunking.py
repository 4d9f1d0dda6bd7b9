"""Regrouping blocks of bytes into chunks of whole lines."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from trailview.files.compression import BLOCK


class Chunk(NamedTuple):
    """Whole lines. Only a file's last chunk can lack its final newline."""

    first_line: int
    line_count: int
    data: bytes


def whole_lines(blocks: Iterable[bytes], longest: int, on_long_line: Callable[[], None]) -> Iterator[bytes]:
    """Pieces of about `BLOCK` bytes that end where a line does.

    A line of more than `longest` bytes becomes an empty one, so that the later ones keep their numbers.
    `on_long_line` is called once all the lines before it have been delivered.
    """
    held = _HeldLines()
    is_skipping = False
    for block in blocks:
        line_end = block.find(b"\n")
        continuation = len(block) if line_end < 0 else line_end
        if not is_skipping and held.open_bytes + continuation > longest:
            if held.ended_bytes:
                yield held.take_ended()
            held = _HeldLines()
            is_skipping = True
            on_long_line()
        if is_skipping:
            block = block[continuation:]
            is_skipping = line_end < 0
        held.add(block)
        if line_end >= 0 and held.size >= BLOCK:
            yield held.take_ended()
    if held.size:
        yield held.take_all()


class _HeldLines:
    """Lines that have ended, and the start of one that is still open."""

    def __init__(self) -> None:
        self._ended: list[bytes] = []
        self._open: list[bytes] = []
        self.ended_bytes = 0
        self.open_bytes = 0

    @property
    def size(self) -> int:
        return self.ended_bytes + self.open_bytes

    def add(self, block: bytes) -> None:
        end = block.rfind(b"\n") + 1
        if end:
            self._ended += self._open
            self._ended.append(block[:end])
            self.ended_bytes += self.open_bytes + end
            self._open = []
            self.open_bytes = 0
        if end < len(block):
            self._open.append(block[end:])
            self.open_bytes += len(block) - end

    def take_ended(self) -> bytes:
        data = b"".join(self._ended)
        self._ended = []
        self.ended_bytes = 0
        return data

    def take_all(self) -> bytes:
        return b"".join(self._ended + self._open)
