"""Measuring JSON text without parsing it: a parser that runs out of stack or memory can take the process with it."""

from __future__ import annotations

import re
from array import array
from itertools import accumulate

_ESCAPED = (b"\\\\", b'\\"')
_STRING = re.compile(rb'"[^"]*+"?')
_ALL_BUT_SIGNS = bytes(byte for byte in range(256) if byte not in b'"{}[],')
_AS_STEPS = bytes.maketrans(b"{[}]", b"\x01\x01\xff\xff")  # As signed bytes, one down and one up.


def _signs(data: bytes) -> bytes:
    """The brackets and commas that are in no string."""
    for escaped in _ESCAPED:
        data = data.replace(escaped, b"")
    signs = data.translate(None, _ALL_BUT_SIGNS)
    return _STRING.sub(b"", signs.replace(b'""', b""))  # Two quotes in a row leave inside what was inside.


def has_more_values(data: bytes, most: int) -> bool:
    if len(data) <= most or _openings_and_commas(data) <= most:
        return False
    return _openings_and_commas(_signs(data)) > most


def is_nested_past(data: bytes, depth: int) -> bool:
    if data.count(b"{") + data.count(b"[") <= depth:
        return False
    steps = array("b", _signs(data).translate(_AS_STEPS, b","))
    return max(accumulate(steps), default=0) > depth


def _openings_and_commas(data: bytes) -> int:
    return data.count(b",") + data.count(b"[") + data.count(b"{")
