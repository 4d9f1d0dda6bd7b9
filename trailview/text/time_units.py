"""Times that were written in seconds, microseconds or nanoseconds, where milliseconds belong."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.json import Json
from trailview.text.jsonio import as_number

# A unit is known by the size of a date from 2001 to 2103 in it. No recording is of those sizes in milliseconds.
FIRST_SECOND = 10**9
LAST_SECOND = 42 * 10**8
FIRST_MICROSECOND = FIRST_SECOND * 10**6
_MS_PER_SECOND = 1000


class Unit(NamedTuple):
    name: str
    per_second: int


_UNITS = (Unit("seconds", 1), Unit("microseconds", 10**6), Unit("nanoseconds", 10**9))


def wrong_unit(t: Json) -> Unit | None:
    if type(t) not in (int, float):
        return None
    for unit in _UNITS:
        if FIRST_SECOND * unit.per_second <= t < LAST_SECOND * unit.per_second:
            return unit
    return None


def as_time(t: Json) -> float | None:
    """Unix milliseconds, whichever unit it was written in. None for what is no time."""
    unit = wrong_unit(t)
    if unit is None:
        return as_number(t)
    return int(t * _MS_PER_SECOND // unit.per_second)
