"""Showing and reading times. Every time is Unix milliseconds until it is shown."""

from __future__ import annotations

import math
import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from trailview.errors import TrailviewError

_UNKNOWN_TIME = "unknown time"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND = 1000
_MINUTE = 60 * _SECOND
_HOUR = 60 * _MINUTE
_UNITS = {"ms": 1, "s": _SECOND, "m": _MINUTE, "h": _HOUR}
_EARLIEST_BEFORE_START = 6 * _HOUR

_WIDTH = len("00:00:00")
_WIDTH_WITH_MILLIS = len("00:00:00.000")

_UNIX_MS = r"-?\d{1,20}(\.\d+)?"
_AMOUNT = r"(\d+(?:\.\d+)?)(ms|s|m|h)"
_OFFSET_IN_UNITS = rf"[+-]({_AMOUNT})+"
_OFFSET_IN_MINUTES = r"[+-](\d+):(\d\d(?:\.\d+)?)"
_TIME_OF_DAY = r"\d?\d:\d\d(:\d\d(\.\d+)?)?"
_DATE = r"\d{4}-\d\d-\d\d"


class Clock(NamedTuple):
    """How times are shown: in `zone` (None is the machine's), or counted from `start`."""

    zone: tzinfo | None = UTC
    start: float | None = None
    relative: bool = False

    def moment(self, t: float | None) -> datetime | None:
        """None for a time that is missing or outside the calendar."""
        if t is None:
            return None
        try:
            return (_EPOCH + timedelta(milliseconds=math.floor(t))).astimezone(self.zone)
        except (OverflowError, ValueError, OSError):
            return None

    def time(self, t: float | None, *, millis: bool = True) -> str:
        """The short form for columns, whose heading carries `label`."""
        width = _WIDTH_WITH_MILLIS if millis else _WIDTH
        if t is not None and self.relative and self.start is not None:
            return _offset_text(t - self.start, millis=millis).rjust(width)
        moment = self.moment(t)
        if moment is None:
            return "?".rjust(width)
        return moment.time().isoformat("milliseconds" if millis else "seconds")

    def stamp(self, t: float | None) -> str:
        """A time that stands alone, with its zone."""
        if self.moment(t) is None:
            return _UNKNOWN_TIME
        return f"{self.time(t).strip()} {self.label(t)}"

    def date(self, t: float | None) -> str:
        moment = self.moment(t)
        if moment is None:
            return _UNKNOWN_TIME
        return f"{moment:%Y-%m-%d %H:%M:%S} {moment.tzname()}"

    def label(self, t: float | None = None) -> str:
        if self.relative and self.start is not None:
            return "since start"
        moment = self.moment(self.start if t is None else t)
        if moment is None:
            moment = datetime.now(UTC).astimezone(self.zone)
        return moment.tzname() or "local"

    def parse(self, text: str) -> float | None:
        """Read Unix ms, ISO 8601, a clock time or an offset from the start. None if it is none of them."""
        text = text.strip()
        if re.fullmatch(_UNIX_MS, text):
            return float(text) if "." in text else int(text)
        if re.fullmatch(_TIME_OF_DAY, text):
            return self._on_the_nearest_day(text)
        if re.match(_DATE, text):
            return parse_iso(text, self.zone)
        return self._from_start(text)

    def _from_start(self, text: str) -> float | None:
        distance = _parse_distance(text)
        if distance is None:
            return None
        if self.start is None:
            raise TrailviewError(f"{text}: this bundle has no start time to count from; give Unix milliseconds")
        offset = -distance if text.startswith("-") else distance
        t = self.start + offset
        if not math.isfinite(t):
            return None
        return whole(round(t, 3))

    def _on_the_nearest_day(self, text: str) -> float | None:
        if text.index(":") == 1:
            text = f"0{text}"
        start = self.moment(self.start)
        if start is None or self.start is None:
            raise TrailviewError(f"{text}: this bundle has no date for a clock time; give Unix milliseconds")
        # A session can run past midnight, and its first events can precede its stated start.
        for days in (-1, 0, 1):
            t = parse_iso(f"{start.date() + timedelta(days)}T{text}", self.zone)
            if t is None or t >= self.start - _EARLIEST_BEFORE_START:
                return t
        return None


def _offset_text(offset: float, *, millis: bool) -> str:
    """`+1:05.250`, or `+1:05`."""
    all_seconds, rest = divmod(int(abs(offset)), _SECOND)
    minutes, seconds = divmod(all_seconds, 60)
    is_rounded_to_zero = not millis and all_seconds == 0
    sign = "-" if offset < 0 and not is_rounded_to_zero else "+"
    text = f"{sign}{minutes}:{seconds:02}"
    if millis:
        text += f".{rest:03}"
    return text


def _parse_distance(text: str) -> float | None:
    """How many milliseconds an offset such as `+1m30s` or `-1:30` spans, whatever its sign."""
    if re.fullmatch(_OFFSET_IN_UNITS, text):
        return sum(float(amount) * _UNITS[unit] for amount, unit in re.findall(_AMOUNT, text))
    if match := re.fullmatch(_OFFSET_IN_MINUTES, text):
        minutes, seconds = match.groups()
        return float(minutes) * _MINUTE + float(seconds) * _SECOND
    return None


def whole(t: float) -> float:
    """`t` as an integer where it is one, so that JSON shows no `.0`."""
    return int(t) if t == int(t) else t


def parse_iso(text: object, zone: tzinfo | None = UTC) -> int | None:
    """An ISO 8601 time, rounded down to the millisecond. `zone` applies if the text has none."""
    if not isinstance(text, str):
        return None
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=zone) if zone else moment.astimezone()
        return (moment - _EPOCH) // timedelta(milliseconds=1)
    except (ValueError, OverflowError, OSError):
        return None


def find_zone(name: str) -> tzinfo | None:
    """None stands for the machine's own zone."""
    if name.upper() == "UTC":
        return UTC
    if name == "local":
        return None
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError  # Slow to import, and only --tz needs it.

    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise TrailviewError(f"--tz {name}: no such zone; give an IANA name such as Europe/Berlin, or local") from None


def duration(ms: float) -> str:
    if ms < _SECOND:
        return f"{ms:.0f} ms"
    if ms < 10 * _SECOND:
        return f"{ms / _SECOND:.1f} s"
    if ms < _MINUTE:
        return f"{ms / _SECOND:.0f} s"
    minutes, seconds = divmod(round(ms / _SECOND), 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return f"{hours // 24} days"
    if hours:
        return f"{hours} h {minutes} min"
    if seconds:
        return f"{minutes} min {seconds} s"
    return f"{minutes} min"
