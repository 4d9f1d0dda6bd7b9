"""Streaming zstd and gzip that notice a cut-off file and never inflate much at once."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

import zstandard

BLOCK = 256 * 1024
# Neither library's decompressor is bounded by output, and 1 KiB of zstd can hold 32 MiB.
_SIP = {"zstd": 1024, "gzip": 16 * 1024}
_SKIPPABLE = b"\x2a\x4d\x18"  # A zstd frame that holds anything but content.
_MOST_LAYERS, _MOST_ASIDES = 4, 4096


class DamageError(Exception):
    """Reading broke off. All that came before it was delivered."""


class Layers(list[str]):
    """The compressions that were undone, outermost first, and the text that their headers carried."""

    def __init__(self) -> None:
        super().__init__()
        self.asides: list[bytes] = []


def compression_of(head: bytes) -> str | None:
    if head.startswith(b"\x28\xb5\x2f\xfd") or (head[1:4] == _SKIPPABLE and head[0] >> 4 == 5):
        return "zstd"
    return "gzip" if head.startswith(b"\x1f\x8b") else None


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    try:
        while block := file.read(BLOCK):
            yield block
    except (OSError, EOFError, zlib.error) as error:
        raise DamageError(f"cannot be read to its end ({error})") from None


def peeked(blocks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes of `blocks`, and all the blocks again. Damage is raised in its turn."""
    head = b""
    try:
        while len(head) < size and (block := next(blocks, None)) is not None:
            head += block
    except DamageError as error:
        return head[:size], chain([head], _raising(error))
    return head[:size], chain([head], blocks)


def _raising(error: Exception) -> Iterator[bytes]:
    yield from ()
    raise error


def decompressed(blocks: Iterator[bytes], layers: Layers) -> Iterator[bytes]:
    """Undo whatever compression the bytes themselves show, and add its names to `layers`."""
    while len(layers) < _MOST_LAYERS:
        head, blocks = peeked(blocks, 4)
        method = compression_of(head)
        if method is None:
            break
        layers.append(method)
        blocks = _inflated(blocks, method, layers.asides)
    return blocks


def _inflater(method: str) -> Any:
    if method == "gzip":
        return zlib.decompressobj(31)
    return zstandard.ZstdDecompressor(max_window_size=1 << 31).decompressobj()


def _inflated(blocks: Iterable[bytes], method: str, asides: list[bytes]) -> Iterator[bytes]:
    inflater, sip, is_skippable = None, _SIP[method], False
    for block in blocks:
        for start in range(0, len(block), sip):
            data = block[start : start + sip]
            while data:
                if inflater is None:
                    if not (data := data.lstrip(b"\0")):  # Padding after a frame.
                        break
                    inflater, is_skippable = _inflater(method), data[1:4] == _SKIPPABLE
                    if method == "gzip" and (texts := int.from_bytes(data[3:4]) & 0b11000):  # A name, a comment.
                        asides += data[10:].split(b"\0")[: texts.bit_count()]
                try:
                    output = inflater.decompress(data)
                except (zstandard.ZstdError, zlib.error) as error:
                    raise DamageError(f"its {method} data is damaged ({error})") from None
                if is_skippable and len(asides) < _MOST_ASIDES:
                    asides.append(data[: len(data) - len(inflater.unused_data)])
                for offset in range(0, len(output), BLOCK):
                    yield output[offset : offset + BLOCK]
                data, inflater = (inflater.unused_data, None) if inflater.eof else (b"", inflater)
    if inflater is not None:
        raise DamageError(f"its {method} data is cut off")


def compressed(blocks: Iterable[bytes], layers: Iterable[str]) -> Iterable[bytes]:
    """The reverse of `decompressed`."""
    for method in reversed(list(layers)):
        blocks = _deflated(blocks, method)
    return blocks


def _deflated(blocks: Iterable[bytes], method: str) -> Iterator[bytes]:
    deflater: Any = zlib.compressobj(6, wbits=31) if method == "gzip" else zstandard.ZstdCompressor().compressobj()
    for block in blocks:
        yield deflater.compress(block)
    yield deflater.flush()
