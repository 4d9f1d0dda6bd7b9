"""Telling that a WebM was cut off, which FFmpeg passes over in silence."""

from __future__ import annotations

SIGNATURE = b"\x1a\x45\xdf\xa3"
_BITS = 8


def is_cut_off(data: bytes) -> bool:
    """Whether an element runs past the end. Each is an id, a size, and that many bytes."""
    if not data.startswith(SIGNATURE):
        return False
    position = 0
    while position < len(data):
        size_at = position + _length_at(data, position)
        if size_at >= len(data):
            return True
        length = _length_at(data, size_at)
        position = size_at + length
        unknown = (1 << (_BITS - 1) * length) - 1
        size = int.from_bytes(data[size_at:position]) & unknown
        if size != unknown:  # A live recording leaves the outer sizes open, and their children follow.
            position += size
    return position > len(data)


def _length_at(data: bytes, position: int) -> int:
    """A number has one byte more than it has leading zeros."""
    return _BITS - data[position].bit_length() + 1
