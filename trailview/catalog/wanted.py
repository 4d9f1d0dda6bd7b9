"""Which of many bundles are wanted. Names, releases and ids match exactly."""

from __future__ import annotations

import re
import time
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.model.overview import Identity
from trailview.text.times import Clock, parse_iso

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_ENDS_IN_A_MINUTE = re.compile(r".*[T ]\d\d:\d\d")
_ENDS_IN_A_SECOND = re.compile(r".*[T ]\d\d:\d\d:\d\d")
_ZONE = re.compile(r"(?<=:\d\d)(?:Z|[+-]\d\d:?\d\d)$")
_TIME_OF_DAY = re.compile(r"\d?\d:\d\d(?::\d\d)?")
_AGO = re.compile(r"-?(\d{1,6})([mhdw])")
_UNIX_MS = re.compile(r"\d{12,14}")
_SHORTEST_END_OF_AN_ID = 6
_SECOND = 1000
_MINUTE = 60 * _SECOND
_UNITS = {"m": _MINUTE, "h": 60 * _MINUTE, "d": 24 * 60 * _MINUTE, "w": 7 * 24 * 60 * _MINUTE}


class Wanted(NamedTuple):
    app: str | None = None
    release: str | None = None
    user: str | None = None
    id: str | None = None
    since: float | None = None
    until: float | None = None

    def admits(self, identity: Identity) -> bool:
        if self.app not in (None, identity.app) or self.release not in (None, identity.release):
            return False
        if self.user not in (None, identity.user, identity.account) or not self._has_the_id(identity):
            return False
        return self._overlaps(identity)

    def _has_the_id(self, identity: Identity) -> bool:
        return self.id in (None, identity.id) or is_end_of_id(self.id or "", identity)

    def _overlaps(self, identity: Identity) -> bool:
        """A session counts if any of it lies in the range."""
        if self.since is None and self.until is None:
            return True
        if identity.start is None:
            return False
        end = identity.start if identity.end is None else identity.end
        return (self.since is None or self.since <= end) and (self.until is None or identity.start <= self.until)


EVERY_BUNDLE = Wanted()


def is_end_of_id(word: str, identity: Identity) -> bool:
    """A list shows only the end of a long id, and that is what people read out."""
    return len(word) >= _SHORTEST_END_OF_AN_ID and (identity.id or "").lower().endswith(word.lower())


class Bounds(NamedTuple):
    """The first and the last millisecond of a time as it was written: a day, say, or a minute."""

    first: float
    last: float


def bounds_of(text: str, clock: Clock) -> Bounds:
    """Raises TrailviewError for what is no time."""
    now = round(time.time() * _SECOND)
    if ago := _AGO.fullmatch(text):
        t = now - int(ago[1]) * _UNITS[ago[2]]
        return Bounds(t, t)
    if _UNIX_MS.fullmatch(text):
        return Bounds(int(text), int(text))
    written = text
    if _TIME_OF_DAY.fullmatch(text):
        hour, _, rest = text.partition(":")
        written = f"{clock.moment(now):%Y-%m-%d}T{hour:0>2}:{rest}"
    first = parse_iso(written, clock.zone) if _DAY.match(written) else None
    if first is None:
        raise TrailviewError(f"{text}: is no time; give one like 2026-03-14, 2026-03-14T09:30, 09:30 or 7d")
    return Bounds(first, _end_of(written, first, clock) - 1)


def _end_of(written: str, first: int, clock: Clock) -> int:
    without_zone = _ZONE.sub("", written)
    if _ENDS_IN_A_SECOND.fullmatch(without_zone):
        return first + _SECOND
    if _ENDS_IN_A_MINUTE.fullmatch(without_zone):
        return first + _MINUTE
    day = clock.moment(first + _UNITS["d"] + _UNITS["h"] * 2)  # By the calendar, since a day can have 25 hours.
    if day is None or not _DAY.fullmatch(written):
        return first + 1
    return parse_iso(f"{day:%Y-%m-%d}", clock.zone) or first + 1
