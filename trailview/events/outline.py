"""The time and kind of each line, checked as JSON but without building the rest: a quarter of the work of parsing."""

from __future__ import annotations

from typing import Annotated

import msgspec

from trailview.files.lines import Chunk
from trailview.model.events import LATEST_TIME


class Head(msgspec.Struct, gc=False):
    t: Annotated[int, msgspec.Meta(ge=0, lt=LATEST_TIME)]
    k: str


_decode_lines = msgspec.json.Decoder(Head).decode_lines
_BETWEEN_OBJECTS = b"}\n{"  # No JSON value can hold this, so it is where one event ends and the next begins.
_BRACKETS_AS_BRACES = bytes.maketrans(b"[", b"{")
_ALL_BUT_OPENINGS = bytes(byte for byte in range(256) if byte not in b"{[\n")


def heads_of(chunk: Chunk, depth: int) -> list[Head] | None:
    """None unless every line is one ordinary event, so that anything unusual gets the builder's closer look."""
    data = chunk.data.replace(b"\r\n", b"\n") if chunk.data.endswith(b"\r\n") else chunk.data
    if data.count(_BETWEEN_OBJECTS) != chunk.line_count - 1 or _may_have_a_deep_line(data, depth):
        return None
    try:
        heads = _decode_lines(data)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return heads if len(heads) == chunk.line_count else None


def _may_have_a_deep_line(data: bytes, depth: int) -> bool:
    openings = data.translate(_BRACKETS_AS_BRACES, _ALL_BUT_OPENINGS)
    return b"{" * (depth + 1) in openings
