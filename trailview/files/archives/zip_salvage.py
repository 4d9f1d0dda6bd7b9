"""A cut-off zip, read by its entries' own headers, since the directory is at the end that is missing."""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED

from trailview.files.archives.entries import Entries
from trailview.files.archives.streams import Opener, read_exactly, streamed_member
from trailview.files.compression import DamageError

ENCRYPTED_FLAG = 0x1
_DESCRIPTOR_FLAG = 0x8  # The checksum and the sizes follow the data.

_HEADER = struct.Struct("<4s2xHH8xI4xHH")
_HEADER_MARK = b"PK\3\4"
_DESCRIPTOR_MARK = b"PK\7\x08"
_DESCRIPTOR_BYTES = 12
_INFLATED_AT_ONCE = 4096  # Of input, which can hold a thousand times as much.


class _LocalEntry(NamedTuple):
    name: str
    start: int  # Of its data.
    packed_size: int
    is_deflated: bool
    has_descriptor: bool


def salvage_zip(opener: Opener, entries: Entries) -> None:
    with opener() as file:
        while entry := _read_header(file):
            entries.count_entry()
            size = _measure(file, entry, entries)
            entries.add(entry.name, streamed_member(size, partial(_reread, opener, entry)))
            if entry.has_descriptor:
                _skip_descriptor(file)


def _read_header(file: IO[bytes]) -> _LocalEntry | None:
    """None where no entry follows, or one that cannot be read or stepped over."""
    header = file.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    mark, flags, method, packed_size, name_size, extra_size = _HEADER.unpack(header)
    if mark != _HEADER_MARK or flags & ENCRYPTED_FLAG or method not in (ZIP_STORED, ZIP_DEFLATED):
        return None
    name = file.read(name_size).decode("utf-8", "replace")
    start = file.seek(extra_size, io.SEEK_CUR)
    return _LocalEntry(
        name, start, packed_size, is_deflated=method == ZIP_DEFLATED, has_descriptor=bool(flags & _DESCRIPTOR_FLAG)
    )


def _measure(file: IO[bytes], entry: _LocalEntry, entries: Entries) -> int:
    """Reads past the entry, and gives the size of as much of it as is there."""
    size = 0
    try:
        for block in _blocks(file, entry):
            entries.count_bytes(len(block))
            size += len(block)
    except DamageError:
        file.seek(0, io.SEEK_END)  # Reading the entry reports where it ends.
    return size


def _skip_descriptor(file: IO[bytes]) -> None:
    start = file.tell()
    if file.read(len(_DESCRIPTOR_MARK)) == _DESCRIPTOR_MARK:  # The mark is optional.
        start = file.tell()
    file.seek(start + _DESCRIPTOR_BYTES)


def _reread(opener: Opener, entry: _LocalEntry) -> Iterator[bytes]:
    with opener() as file:
        file.seek(entry.start)
        yield from _blocks(file, entry)


def _blocks(file: IO[bytes], entry: _LocalEntry) -> Iterator[bytes]:
    if entry.is_deflated:
        return _inflated(file)
    return read_exactly(file, entry.packed_size)


def _inflated(file: IO[bytes]) -> Iterator[bytes]:
    """Leaves `file` just past the deflated data."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    while not inflater.eof:
        data = file.read(_INFLATED_AT_ONCE)
        if not data:
            raise DamageError("cut off")
        try:
            yield inflater.decompress(data)
        except zlib.error as error:
            raise DamageError(f"damaged ({error})") from None
    file.seek(-len(inflater.unused_data), io.SEEK_CUR)
