"""A zip, read through the directory at its end."""

from __future__ import annotations

import io
import lzma
import stat
import struct
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, cast

from trailview.errors import PlacedError
from trailview.files.archives.entries import NOT_A_FILE, Entries
from trailview.files.archives.streams import Opener, streamed_member
from trailview.files.archives.zip_salvage import ENCRYPTED_FLAG, salvage_zip
from trailview.files.compression import DamageError, blocks_of
from trailview.files.source import Member

_ENCRYPTED = Member.refused("encrypted; unpack the zip with its password first")
_PLAIN_FILE_TYPES = (0, stat.S_IFREG, stat.S_IFDIR)  # A zip from Windows states no type.
_TAIL_BYTES = 70_000  # The end records, and a comment of up to 64 KiB after them.
_ZIP64_END_MARK = b"PK\6\6"
_ZIP64_END = struct.Struct("<32xQ")  # As far as the number of entries.


def list_zip(opener: Opener, entries: Entries) -> None:
    archive = _read_directory(opener, entries)
    if archive is None:
        entries.note_broken_off("zip")
        salvage_zip(opener, entries)
        return
    archive.fp = cast(IO[bytes], _ReopeningFile(opener))
    for info in archive.infolist():
        entries.count_entry(info.file_size)
        entries.add(info.filename, _member(archive, info))


def _read_directory(opener: Opener, entries: Entries) -> zipfile.ZipFile | None:
    """None if the directory is missing or damaged."""
    with opener() as file:
        if not file.seekable():
            raise PlacedError(entries.label, "a zip inside another archive; unpack the outer one first")
        try:
            # Refuse a zip of millions of entries before `zipfile` builds an object for each.
            entries.check_count(_zip64_entry_count(file))
            return zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError, struct.error):
            return None


def _zip64_entry_count(file: IO[bytes]) -> int:
    """How many entries a zip in the large format says it has. 0 for any other zip."""
    size = file.seek(0, io.SEEK_END)
    file.seek(max(0, size - _TAIL_BYTES))
    tail = file.read()
    at = tail.rfind(_ZIP64_END_MARK)
    if at < 0 or len(tail) < at + _ZIP64_END.size:
        return 0
    count: int = _ZIP64_END.unpack_from(tail, at)[0]
    return count


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    unix_mode = info.external_attr >> 16
    if stat.S_IFMT(unix_mode) not in _PLAIN_FILE_TYPES:
        return NOT_A_FILE
    if info.flag_bits & ENCRYPTED_FLAG:
        return _ENCRYPTED
    return streamed_member(info.file_size, partial(_entry_blocks, archive, info))


def _entry_blocks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(info) as file:
            yield from blocks_of(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError, OSError, lzma.LZMAError) as error:
        raise DamageError(f"its zip entry is damaged ({error})") from None


class _ReopeningFile:
    """A seekable file that holds no descriptor between reads, so that a list of many zips needs none."""

    def __init__(self, opener: Opener) -> None:
        self._opener = opener
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_CUR:
            self._position += offset
        else:
            self._position = offset
        return self._position

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1) -> bytes:
        with self._opener() as file:
            file.seek(self._position)
            data = file.read(size)
        self._position += len(data)
        return data
