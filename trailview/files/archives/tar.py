"""A tar, plain or compressed, listed in one pass."""

from __future__ import annotations

import tarfile
from collections.abc import Iterator
from functools import partial
from typing import IO, cast

import zstandard

from trailview.errors import UnreadableError
from trailview.files.archives.entries import NOT_A_FILE, Entries
from trailview.files.archives.streams import Opener, as_file, read_exactly, streamed_member
from trailview.files.compression import BLOCK, Compression, DamageError, Layers, blocks_of, compressed, decompressed
from trailview.files.limits import MIB
from trailview.files.source import Member

# A compressed tar cannot be seeked, so its small entries are kept in memory, compressed.
_LARGEST_KEPT_ENTRY = 16 * MIB
_KEPT_IN_ALL = 96 * MIB

_LARGEST_READ = 4 * MIB
_LARGEST_HEADER = 64 * 1024


def list_tar(opener: Opener, entries: Entries) -> None:
    with opener() as file:
        listing = _Listing(opener, _TarStream(file), entries)
        try:
            listing.read()
        except (tarfile.TarError, OSError, DamageError, ValueError, RecursionError, UnreadableError):
            entries.note_broken_off("tar")


class _TarStream:
    """The decompressed tar, forwards only, refusing the huge reads that a forged header asks for."""

    def __init__(self, file: IO[bytes]) -> None:
        layers = Layers()
        blocks = decompressed(blocks_of(file), layers)
        self.can_jump = not layers and file.seekable()
        self._position = 0
        if self.can_jump:
            file.seek(0)
            self._file = file
        else:
            self._file = as_file(blocks)

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> int:
        if position < self._position:
            raise OSError("an entry has a negative size")
        if self.can_jump:
            self._position = self._file.seek(position)
        while self._position < position:
            if not self.read(min(position - self._position, BLOCK)):
                break
        return self._position

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _LARGEST_READ:
            raise OSError("an entry's header is too large")
        data = self._file.read(size)
        if size <= _LARGEST_HEADER:  # `tarfile` takes a short read for the end. Other callers ask again.
            while 0 < len(data) < size:
                more = self._file.read(size - len(data))
                if not more:
                    break
                data += more
        self._position += len(data)
        return data


class _Listing:
    def __init__(self, opener: Opener, stream: _TarStream, entries: Entries) -> None:
        self._opener = opener
        self._stream = stream
        self._entries = entries
        self._room = _KEPT_IN_ALL

    def read(self) -> None:
        archive = tarfile.TarFile(fileobj=cast(IO[bytes], self._stream), encoding="utf-8")
        while info := archive.next():
            self._entries.count_entry(info.size)
            if info.isdir():
                self._entries.add_folder(info.name)
            elif info.isreg() and not info.issparse():
                self._add_file(info)
            else:
                self._entries.add(info.name, NOT_A_FILE)
        # `tarfile` stops as quietly at a missing or damaged header as at the two empty blocks that end a tar.
        if self._stream.tell() <= archive.offset or any(self._stream.read(tarfile.BLOCKSIZE)):
            raise DamageError("no end mark")

    def _add_file(self, info: tarfile.TarInfo) -> None:
        member = streamed_member(info.size, partial(_reread, self._opener, info.offset_data, info.size))
        try:
            if not self._stream.can_jump and info.size <= min(_LARGEST_KEPT_ENTRY, self._room):
                member = self._kept_in_memory(info.size)
        finally:
            self._entries.add(info.name, member)  # Also where it is cut off, as its start can still be read.

    def _kept_in_memory(self, size: int) -> Member:
        kept = b"".join(compressed(read_exactly(self._stream, size), [Compression.ZSTD]))
        self._room -= len(kept)
        return streamed_member(size, partial(_kept_blocks, kept))


def _kept_blocks(kept: bytes) -> Iterator[bytes]:
    return blocks_of(zstandard.ZstdDecompressor().stream_reader(kept))


def _reread(opener: Opener, start: int, size: int) -> Iterator[bytes]:
    with opener() as file:
        stream = _TarStream(file)
        stream.seek(start)
        yield from read_exactly(stream, size)
