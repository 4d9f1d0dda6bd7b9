"""Telling a file's encoding, and turning it into UTF-8."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from typing import NamedTuple

HEAD_BYTES = 8


class Encoding(NamedTuple):
    codec: str
    bom: bytes = b""


UTF8 = Encoding("utf-8")
_WITH_A_BOM = (
    Encoding("utf-8", codecs.BOM_UTF8),
    Encoding("utf-32-le", codecs.BOM_UTF32_LE),  # Before UTF-16, whose BOM is the start of this one.
    Encoding("utf-32-be", codecs.BOM_UTF32_BE),
    Encoding("utf-16-le", codecs.BOM_UTF16_LE),
    Encoding("utf-16-be", codecs.BOM_UTF16_BE),
)


def encoding_of(head: bytes) -> Encoding:
    for encoding in _WITH_A_BOM:
        if head.startswith(encoding.bom):
            return encoding
    if len(head) < HEAD_BYTES:
        return UTF8
    # JSON begins in ASCII, so in UTF-16 every other byte is zero.
    even = head[0:HEAD_BYTES:2]
    odd = head[1:HEAD_BYTES:2]
    if all(even) and not any(odd):
        return Encoding("utf-16-le")
    if all(odd) and not any(even):
        return Encoding("utf-16-be")
    return UTF8


def as_utf8(blocks: Iterator[bytes], encoding: Encoding) -> Iterator[bytes]:
    """Without the BOM, which must lie whole in the first block."""
    decoder = codecs.getincrementaldecoder(encoding.codec)("replace")
    bom = encoding.bom
    for block in blocks:
        content = block.removeprefix(bom)
        bom = b""
        if encoding.codec == UTF8.codec:
            yield content
        else:
            yield decoder.decode(content).encode()
