"""The time, the kind and a few fields of each line, checked as JSON but without building the rest."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import Annotated, Any

import msgspec

from trailview.files.lines import Chunk
from trailview.model.events import LATEST_TIME
from trailview.text.jsonio import LONG_TEXT


class Head(msgspec.Struct, gc=False):
    t: Annotated[int, msgspec.Meta(ge=0, lt=LATEST_TIME)]
    k: str


class Glimpse(Head, gc=False):
    d: Hashable = None  # Equal where the fields that were asked for are.


_HEADS = msgspec.json.Decoder(Head)
_BETWEEN_OBJECTS = b"}\n{"  # No JSON value can hold this, so it is where one event ends and the next begins.
_BRACKETS_AS_BRACES = bytes.maketrans(b"[", b"{")
_ALL_BUT_OPENINGS = bytes(byte for byte in range(256) if byte not in b"{[\n")


def heads_of(chunk: Chunk, depth: int) -> list[Head] | None:
    """None unless every line is one ordinary event, so that anything unusual gets the builder's closer look."""
    return _decoded(chunk, depth, _HEADS)


def glimpses_of(chunk: Chunk, depth: int, fields: tuple[str, ...]) -> list[Glimpse] | None:
    """Like `heads_of`. None also unless each payload is an object, and these fields of it are strings or integers."""
    return _decoded(chunk, depth, _decoder_of_glimpses(fields))


@cache
def _decoder_of_glimpses(fields: tuple[str, ...]) -> msgspec.json.Decoder[Any]:
    members = [(field, str | int | None, None) for field in fields]
    payload = msgspec.defstruct("Payload", members, frozen=True, gc=False)
    return msgspec.json.Decoder(msgspec.defstruct("Glimpse", [("d", payload | None, None)], bases=(Head,), gc=False))


def _decoded(chunk: Chunk, depth: int, decoder: msgspec.json.Decoder[Any]) -> list[Any] | None:
    if len(chunk.data) > LONG_TEXT:
        return None
    data = chunk.data.replace(b"\r\n", b"\n") if chunk.data.endswith(b"\r\n") else chunk.data
    if data.count(_BETWEEN_OBJECTS) != chunk.line_count - 1 or _may_have_a_deep_line(data, depth):
        return None
    try:
        heads = decoder.decode_lines(data)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return heads if len(heads) == chunk.line_count else None


def _may_have_a_deep_line(data: bytes, depth: int) -> bool:
    openings = data.translate(_BRACKETS_AS_BRACES, _ALL_BUT_OPENINGS)
    return b"{" * (depth + 1) in openings
