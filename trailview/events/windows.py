"""Windows of at most 500 events, and the cursors that lead from one to the next."""

from __future__ import annotations

import base64
import math
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.events.index import EventIndex
from trailview.model.events import WINDOW_CAP, Event

_CURSOR = struct.Struct(">dI")
_CURSOR_PADDING = "===="  # What base 32 adds to its twelve bytes.

Place = tuple[float, int]
"""A time and an event number: a position in time order that no crowded millisecond can blur."""


class Window(NamedTuple):
    """Up to 500 of the `total` matching events. `next` is the cursor of the following page, or None."""

    t0: float | None
    t1: float | None
    total: int
    skipped: int  # How many of the matching events come before this window.
    events: tuple[Event, ...]
    next: str | None


def clamp_limit(limit: float) -> int:
    if math.isnan(limit):
        return WINDOW_CAP
    return int(max(1, min(WINDOW_CAP, limit)))


def read_cursor(cursor: str) -> Place:
    try:
        t, number = _CURSOR.unpack(base64.b32decode(cursor.upper() + _CURSOR_PADDING))
    except (ValueError, struct.error):
        raise TrailviewError(f"--after {cursor}: not a cursor; pass the `next` value of the page before") from None
    return t, number


def _write_cursor(place: Place) -> str:
    encoded = base64.b32encode(_CURSOR.pack(*place)).decode()
    return encoded.removesuffix(_CURSOR_PADDING).lower()


def centred_start(position: int, total: int, size: int) -> int:
    """Where a window of `size` starts, to have `position` as near its middle as the ends allow."""
    return max(0, min(position - size // 2, total - size))


def cut_window(
    index: EventIndex,
    matching: Sequence[int],
    bounds: tuple[float | None, float | None],
    limit: int = WINDOW_CAP,
    *,
    at: Place | None = None,
    after: Place | None = None,
) -> Window:
    """The page of `matching` that follows `after`, or else the one centred on `at`, or else the first."""
    start = 0
    if after is not None:
        start = bisect_right(matching, after, key=index.sort_key)
    elif at is not None:
        centre = bisect_left(matching, at, key=index.sort_key)
        start = centred_start(centre, len(matching), limit)
    numbers = matching[start : start + limit]
    cursor = None
    if start + limit < len(matching):
        cursor = _write_cursor(index.sort_key(numbers[-1]))
    t0, t1 = bounds
    events = tuple(index.event(number) for number in numbers)
    return Window(t0, t1, total=len(matching), skipped=start, events=events, next=cursor)
