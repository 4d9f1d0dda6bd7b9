"""Showing and reading times. Every time is Unix milliseconds until it is shown."""

from __future__ import annotations

import math
import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from trailview.errors import TrailviewError

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}
_AMOUNT = r"(\d+(?:\.\d+)?)(ms|s|m|h)"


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
        if t is not None and self.relative and self.start is not None:
            seconds, rest = divmod(int(abs(t - self.start)), 1000)
            text = f"{'-' if t < self.start and (millis or seconds) else '+'}{seconds // 60}:{seconds % 60:02}"
            return f"{text}.{rest:03}".rjust(12) if millis else text.rjust(8)
        moment = self.moment(t)
        if moment is None:
            return "?".rjust(12 if millis else 8)
        return moment.time().isoformat("milliseconds" if millis else "seconds")

    def stamp(self, t: float | None) -> str:
        """A time that stands alone, with its zone."""
        return f"{self.time(t).strip()} {self.label(t)}"

    def date(self, t: float | None) -> str:
        moment = self.moment(t)
        return "unknown time" if moment is None else f"{moment:%Y-%m-%d %H:%M:%S} {moment.tzname()}"

    def label(self, t: float | None = None) -> str:
        if self.relative and self.start is not None:
            return "since start"
        moment = self.moment(self.start if t is None else t) or datetime.now(UTC).astimezone(self.zone)
        return moment.tzname() or "local"

    def parse(self, text: str) -> float | None:
        """Read Unix ms, ISO 8601, a clock time or an offset from the start. None if it is none of them."""
        text = text.strip()
        if re.fullmatch(r"-?\d{1,20}(\.\d+)?", text):
            return float(text) if "." in text else int(text)
        if re.fullmatch(rf"[+-]({_AMOUNT})+", text):
            offset = sum(float(amount) * _UNIT_MS[unit] for amount, unit in re.findall(_AMOUNT, text))
            return self._from_start(text, offset)
        if match := re.fullmatch(r"[+-](\d+):(\d\d(?:\.\d+)?)", text):
            return self._from_start(text, int(match[1]) * 60_000 + float(match[2]) * 1000)
        if re.fullmatch(r"\d?\d:\d\d(:\d\d(\.\d+)?)?", text):
            return self._on_the_nearest_day(text if text[2] == ":" else f"0{text}")
        return parse_iso(text, self.zone) if re.match(r"\d{4}-\d\d-\d\d", text) else None

    def _from_start(self, text: str, offset: float) -> float:
        if self.start is None:
            raise TrailviewError(f"{text}: this bundle has no start time to count from; give Unix milliseconds")
        return whole(round(self.start + (offset if text[0] == "+" else -offset), 3))

    def _on_the_nearest_day(self, text: str) -> float | None:
        start = self.moment(self.start)
        if start is None or self.start is None:
            raise TrailviewError(f"{text}: this bundle has no date for a clock time; give Unix milliseconds")
        # A session can run past midnight, and its first events can precede its stated start.
        for days in (-1, 0, 1):
            t = parse_iso(f"{start.date() + timedelta(days)}T{text}", self.zone)
            if t is None or t >= self.start - 6 * _UNIT_MS["h"]:
                return t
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
    if name.upper() == "UTC":
        return UTC
    if name == "local":
        return None
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise TrailviewError(f"--tz {name}: no such zone; give an IANA name such as Europe/Berlin, or local") from None


def duration(ms: float) -> str:
    if ms < 1000:
        return f"{ms:.0f} ms"
    if ms < 60_000:
        return f"{ms / 1000:.1f} s" if ms < 10_000 else f"{ms / 1000:.0f} s"
    minutes, seconds = divmod(round(ms / 1000), 60)
    if minutes < 60:
        return f"{minutes} min {seconds} s" if seconds else f"{minutes} min"
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes} min" if hours < 48 else f"{hours // 24} days"
