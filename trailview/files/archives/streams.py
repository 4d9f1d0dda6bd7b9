"""Between files and blocks of bytes."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from typing import IO, Any, Protocol, cast

from trailview.files.compression import BLOCK, DamageError
from trailview.files.source import Member

Opener = Callable[[], IO[bytes]]


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _BlockFile(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            self._rest = memoryview(self._next_block())
        size = min(len(buffer), len(self._rest))
        buffer[:size] = self._rest[:size]
        self._rest = self._rest[size:]
        return size

    def _next_block(self) -> bytes:
        """Empty only at the end."""
        try:
            for block in self._blocks:
                if block:
                    return block
        except DamageError as error:
            raise OSError(str(error)) from None
        return b""


def as_file(blocks: Iterator[bytes]) -> IO[bytes]:
    """Blocks as a file, which raises OSError on damage as a file would."""
    return cast(IO[bytes], _BlockFile(blocks))


def streamed_member(size: int, read_blocks: Callable[[], Iterator[bytes]]) -> Member:
    """An entry that is read anew each time it is opened."""
    return Member(size, lambda: as_file(read_blocks()))


def read_exactly(file: Readable, size: int) -> Iterator[bytes]:
    """The next `size` bytes. Raises DamageError where there are fewer."""
    while size > 0:
        try:
            block = file.read(min(size, BLOCK))
        except OSError as error:
            raise DamageError(str(error)) from None
        if not block:
            raise DamageError("cut off")
        size -= len(block)
        yield block
