"""Streaming zstd and gzip that notice a cut-off file and never inflate much at once."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import IO, Any

import zstandard

BLOCK = 256 * 1024


class Compression(StrEnum):
    ZSTD = "zstd"
    GZIP = "gzip"


# Neither library's decompressor is bounded by output, and 1 KiB of zstd can hold 32 MiB.
_INPUT_AT_ONCE = {Compression.ZSTD: 1024, Compression.GZIP: 16 * 1024}
_MOST_LAYERS = 4
_MOST_ASIDES = 4096
_MAGIC_BYTES = 4

_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_ZSTD_LARGEST_WINDOW = 1 << 31
# A skippable frame holds anything but content. It has sixteen magic numbers.
_ZSTD_SKIPPABLE_MAGICS = tuple(bytes([first]) + b"\x2a\x4d\x18" for first in range(0x50, 0x60))

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_WBITS = 16 + zlib.MAX_WBITS
_GZIP_HEADER_BYTES = 10
_GZIP_NAME_AND_COMMENT_FLAGS = 0b11000


class DamageError(Exception):
    """Reading broke off. All that came before it was delivered."""


class Layers(list[Compression]):
    """The compressions that were undone, outermost first, and the text that their headers carried."""

    def __init__(self) -> None:
        super().__init__()
        self.asides: list[bytes] = []


def compression_of(head: bytes) -> Compression | None:
    if head.startswith((_ZSTD_MAGIC, *_ZSTD_SKIPPABLE_MAGICS)):
        return Compression.ZSTD
    if head.startswith(_GZIP_MAGIC):
        return Compression.GZIP
    return None


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    try:
        while block := file.read(BLOCK):
            yield block
    except (OSError, EOFError, zlib.error) as error:
        raise DamageError(f"cannot be read to its end ({error})") from None


def pieces_of(data: bytes, size: int) -> Iterator[bytes]:
    for start in range(0, len(data), size):
        yield data[start : start + size]


def peeked(blocks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes of `blocks`, and all the blocks again. Damage is raised in its turn."""
    head = b""
    try:
        for block in blocks:
            head += block
            if len(head) >= size:
                break
    except DamageError as error:
        return head[:size], _broken_off_after(head, error)
    return head[:size], chain([head], blocks)


def _broken_off_after(head: bytes, error: DamageError) -> Iterator[bytes]:
    yield head
    raise error


def decompressed(blocks: Iterator[bytes], layers: Layers) -> Iterator[bytes]:
    """Undo whatever compression the bytes themselves show, and add it to `layers`."""
    while len(layers) < _MOST_LAYERS:
        head, blocks = peeked(blocks, _MAGIC_BYTES)
        method = compression_of(head)
        if method is None:
            break
        layers.append(method)
        blocks = _Inflater(method, layers.asides).inflate(blocks)
    return blocks


class _Inflater:
    """Undoes one layer, which may be several frames end to end."""

    def __init__(self, method: Compression, asides: list[bytes]) -> None:
        self._method = method
        self._asides = asides
        self._frame: Any = None  # The library's decompressor, while inside a frame.
        self._is_skippable = False

    def inflate(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            for data in pieces_of(block, _INPUT_AT_ONCE[self._method]):
                yield from self._inflate_piece(data)
        if self._frame is not None:
            raise DamageError(f"its {self._method} data is cut off")

    def _inflate_piece(self, data: bytes) -> Iterator[bytes]:
        while data:
            if self._frame is None:
                data = data.lstrip(b"\0")  # Padding after a frame.
                if not data:
                    return
                self._begin_frame(data)
            yield from pieces_of(self._decompress(data), BLOCK)
            if not self._frame.eof:
                return
            data = self._frame.unused_data
            self._frame = None

    def _begin_frame(self, data: bytes) -> None:
        if self._method is Compression.GZIP:
            self._frame = zlib.decompressobj(_GZIP_WBITS)
            self._asides += _gzip_name_and_comment(data)
        else:
            self._frame = zstandard.ZstdDecompressor(max_window_size=_ZSTD_LARGEST_WINDOW).decompressobj()
            self._is_skippable = data.startswith(_ZSTD_SKIPPABLE_MAGICS)

    def _decompress(self, data: bytes) -> bytes:
        try:
            output: bytes = self._frame.decompress(data)
        except (zstandard.ZstdError, zlib.error) as error:
            raise DamageError(f"its {self._method} data is damaged ({error})") from None
        if self._is_skippable and len(self._asides) < _MOST_ASIDES:
            self._asides.append(data.removesuffix(self._frame.unused_data))
        return output


def _gzip_name_and_comment(frame: bytes) -> list[bytes]:
    flags = int.from_bytes(frame[3:4])
    count = (flags & _GZIP_NAME_AND_COMMENT_FLAGS).bit_count()
    return frame[_GZIP_HEADER_BYTES:].split(b"\0", count)[:count]


def compressed(blocks: Iterable[bytes], layers: Iterable[Compression]) -> Iterable[bytes]:
    """The reverse of `decompressed`."""
    for method in reversed(list(layers)):
        blocks = _deflated(blocks, method)
    return blocks


def _deflated(blocks: Iterable[bytes], method: Compression) -> Iterator[bytes]:
    deflater = _new_deflater(method)
    for block in blocks:
        yield deflater.compress(block)
    yield deflater.flush()


def _new_deflater(method: Compression) -> Any:
    if method is Compression.GZIP:
        return zlib.compressobj(wbits=_GZIP_WBITS)
    return zstandard.ZstdCompressor().compressobj()
