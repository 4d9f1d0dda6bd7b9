"""Zip and tar archives, read in place."""

from __future__ import annotations

import io
import stat
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, TYPE_CHECKING, Any, cast

from trailview.errors import LimitError, PlacedError, UnreadableError
from trailview.files.compression import BLOCK, DamageError, Layers, blocks_of, compressed, decompressed
from trailview.files.limits import MIB
from trailview.files.source import Member, Members, Source
from trailview.model.notices import Notice, NoticeKind
from trailview.text.words import byte_size

if TYPE_CHECKING:
    import zipfile

_NOT_A_FILE = "a link, pipe or device, so it was not opened"
_ZIP_HEADER = struct.Struct("<4s2xHH8xIIHH")
# A compressed tar cannot be seeked, so its small entries are kept in memory, compressed.
_KEPT_ENTRY, _KEPT_IN_ALL = 16 * MIB, 96 * MIB


def open_archive(file: Source, head: bytes) -> Source:
    """The entries of the zip or tar that is the lone file of `file` and begins with `head`."""
    assert file.lone_file is not None
    entries = _Entries(file)
    (_list_zip if head.startswith(b"PK") and head[257:262] != b"ustar" else _list_tar)(
        partial(file.open, file.lone_file), entries
    )
    return Members(file.label, file.limits, entries.members, file.path, tuple(entries.damage))


class _Entries:
    """Collects entries under tidy, distinct names, within the limits."""

    def __init__(self, file: Source) -> None:
        self.label, self._limits = file.label, file.limits
        self.members: dict[str, Member] = {}
        self.damage = list(file.damage)
        self._count = self._bytes = 0

    def admit(self, size: int, count: int = 1) -> None:
        self._count += count
        self._bytes += size
        if self._count > self._limits.archive_entries:
            raise LimitError(self.label, f"{self._limits.archive_entries:,} entries for an archive")
        if self._bytes > self._limits.archive_bytes:
            raise LimitError(self.label, f"{byte_size(self._limits.archive_bytes)} for an unpacked archive")

    def add(self, stored_name: str, member: Member) -> None:
        # Dropping `..` and drive letters keeps a scrubbed copy's files inside its folder.
        parts = [
            part.replace(":", "_") for part in stored_name.replace("\\", "/").split("/") if part not in ("", ".", "..")
        ]
        name = wanted = "/".join(parts)
        if stored_name.endswith(("/", "\\")):
            self.members[f"{name}/" if name else ""] = Member(0, None)
            return
        copies = 1
        while name in self.members or not name:
            copies += 1 + (self._count if copies > 9 else 0)
            name = f"{wanted} ({copies})"
        if name != wanted:
            self.damage.append(
                Notice(
                    NoticeKind.DAMAGE, f"the archive holds this name twice; the later entry is listed as {name}", wanted
                )
            )
        self.members[name] = member


class _Reader(io.RawIOBase):
    """Blocks as a file. Raises OSError on damage, as a file would."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._rest = blocks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            while not self._rest and (block := next(self._blocks, None)) is not None:
                self._rest = memoryview(block)
        except DamageError as error:
            raise OSError(str(error)) from None
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def _as_file(blocks: Callable[..., Iterator[bytes]], *arguments: object) -> Callable[[], IO[bytes]]:
    return lambda: cast(IO[bytes], _Reader(blocks(*arguments)))


def _list_zip(opener: Callable[[], IO[bytes]], entries: _Entries) -> None:
    import zipfile

    with opener() as file:
        try:
            if not file.seekable():
                raise PlacedError(entries.label, "a zip inside another archive; unpack the outer one first")
            _admit_zip_directory(file, entries)
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError, struct.error):
            entries.damage.append(
                Notice(NoticeKind.DAMAGE, "the zip is cut off or damaged; its first entries were read", entries.label)
            )
            _salvage_zip(opener, entries)
            return
    handle = _Reopening(opener)
    archive.fp = cast(IO[bytes], handle)
    for info in archive.infolist():
        entries.admit(info.file_size)
        if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            entries.add(info.filename, Member(0, None, _NOT_A_FILE))
        elif info.flag_bits & 1:
            entries.add(info.filename, Member(0, None, "encrypted; unpack the zip with its password first"))
        else:
            entries.add(info.filename, Member(info.file_size, _as_file(_zip_blocks, archive, info)))


def _admit_zip_directory(file: IO[bytes], entries: _Entries) -> None:
    """Refuse a zip of millions of entries before `zipfile` builds an object for each."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - 70_000))
    tail = file.read()
    if (at := tail.rfind(b"PK\6\6")) >= 0 and len(tail) >= at + 40:
        (count,) = struct.unpack_from("<Q", tail, at + 32)
        entries.admit(0, count)
        entries.admit(0, -count)


class _Reopening:
    """A seekable file that holds no descriptor between reads, so that a list of many zips needs none."""

    def __init__(self, opener: Callable[[], IO[bytes]]) -> None:
        self._opener, self._position = opener, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (self._position if whence == io.SEEK_CUR else 0)
        return self._position

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1) -> bytes:
        with self._opener() as file:
            file.seek(self._position)
            data = file.read(size)
        self._position += len(data)
        return data


def _zip_blocks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    import lzma
    import zipfile

    try:
        with archive.open(info) as file:
            yield from blocks_of(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError, OSError, lzma.LZMAError) as error:
        raise DamageError(f"its zip entry is damaged ({error})") from None


def _salvage_zip(opener: Callable[[], IO[bytes]], entries: _Entries) -> None:
    """Walk the entries' own headers, since the list of entries is at the end that is missing."""
    with opener() as file:
        while len(header := file.read(_ZIP_HEADER.size)) == _ZIP_HEADER.size:
            magic, flags, method, packed, _, name_size, extra_size = _ZIP_HEADER.unpack(header)
            if magic != b"PK\3\4" or flags & 1 or method not in (0, 8):
                return
            name = file.read(name_size).decode("utf-8", "replace")
            start, size = file.seek(extra_size, io.SEEK_CUR), 0
            entries.admit(0)
            try:
                for block in _local_entry(file, method, packed):
                    entries.admit(len(block), 0)
                    size += len(block)
            except DamageError:
                file.seek(0, io.SEEK_END)  # Reading the entry reports where it ends.
            entries.add(name, Member(size, _as_file(_local_entry_at, opener, start, method, packed)))
            if flags & 8:
                file.seek(12 if file.read(4) == b"PK\7\x08" else 8, io.SEEK_CUR)


def _local_entry_at(opener: Callable[[], IO[bytes]], start: int, method: int, packed: int) -> Iterator[bytes]:
    with opener() as file:
        file.seek(start)
        yield from _local_entry(file, method, packed)


def _local_entry(file: IO[bytes], method: int, packed: int) -> Iterator[bytes]:
    if method == 0:
        yield from _exactly(file, packed)
        return
    inflater = zlib.decompressobj(-15)
    while not inflater.eof:
        if not (data := file.read(4096)):
            raise DamageError("cut off")
        try:
            yield inflater.decompress(data)
        except zlib.error as error:
            raise DamageError(f"damaged ({error})") from None
    file.seek(-len(inflater.unused_data), io.SEEK_CUR)


def _exactly(file: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0:
        try:
            block = file.read(min(size, BLOCK))
        except OSError as error:
            raise DamageError(str(error)) from None
        if not block:
            raise DamageError("cut off")
        size -= len(block)
        yield block


class _TarStream:
    """The decompressed tar, forwards only, refusing the huge reads that a forged header asks for."""

    def __init__(self, file: IO[bytes]) -> None:
        layers = Layers()
        blocks = decompressed(blocks_of(file), layers)
        self.seeks = not layers and file.seekable()
        self._file = file if self.seeks else cast(IO[bytes], _Reader(blocks))
        self._position = file.seek(0) if self.seeks else 0

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> int:
        if position < self._position:
            raise OSError("an entry has a negative size")
        if self.seeks:
            self._position = self._file.seek(position)
        while self._position < position and self.read(min(position - self._position, BLOCK)):
            pass
        return self._position

    def read(self, size: int) -> bytes:
        if not 0 <= size <= 4 * MIB:
            raise OSError("an entry's header is too large")
        data = self._file.read(size)
        while 0 < len(data) < size <= 64 * 1024 and (more := self._file.read(size - len(data))):
            data += more
        self._position += len(data)
        return data


def _list_tar(opener: Callable[[], IO[bytes]], entries: _Entries) -> None:
    import tarfile

    room = _KEPT_IN_ALL
    with opener() as file:
        stream = _TarStream(file)
        try:
            archive = tarfile.TarFile(fileobj=cast(IO[bytes], stream), encoding="utf-8")
            while (info := archive.next()) is not None:
                entries.admit(info.size)
                if info.isdir():
                    entries.add(info.name + "/", Member(0, None))
                elif not info.isreg() or info.issparse():
                    entries.add(info.name, Member(0, None, _NOT_A_FILE))
                else:
                    member = Member(info.size, _as_file(_tar_blocks, opener, info.offset_data, info.size))
                    try:
                        if not stream.seeks and info.size <= min(_KEPT_ENTRY, room):
                            kept = b"".join(compressed(_exactly(cast(IO[bytes], stream), info.size), ["zstd"]))
                            member, room = Member(info.size, _as_file(_kept_blocks, kept)), room - len(kept)
                    finally:
                        entries.add(info.name, member)
            if stream.tell() <= archive.offset or any(stream.read(512)):
                raise DamageError("no end mark")
        except (tarfile.TarError, OSError, DamageError, ValueError, RecursionError, UnreadableError):
            entries.damage.append(
                Notice(NoticeKind.DAMAGE, "the tar is cut off or damaged; its first entries were read", entries.label)
            )


def _kept_blocks(kept: bytes) -> Iterator[bytes]:
    import zstandard

    return blocks_of(cast(IO[bytes], zstandard.ZstdDecompressor().stream_reader(kept)))


def _tar_blocks(opener: Callable[[], IO[bytes]], start: int, size: int) -> Iterator[bytes]:
    with opener() as file:
        stream = _TarStream(file)
        stream.seek(start)
        yield from _exactly(cast(IO[bytes], stream), size)
