"""The time and kind of each line, checked as JSON but without building the rest: a quarter of the work of parsing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

import msgspec

from trailview.model.events import LATEST_TIME
from trailview.text import jsonio


class Head(msgspec.Struct, gc=False):
    t: Annotated[int, msgspec.Meta(ge=0, lt=LATEST_TIME)]
    k: str


_decode = msgspec.json.Decoder(Head).decode


def heads_of(lines: Sequence[bytes], depth: int) -> list[Head] | None:
    """None unless every line is an ordinary event, so that anything unusual gets the builder's closer look."""
    if any(jsonio.may_be_deep(line, depth) for line in lines if len(line) > 2 * depth):
        return None
    try:
        return list(map(_decode, lines))
    except ValueError:
        return None
