"""Stored events, and the cheap columns that each one has."""

from __future__ import annotations

import math
from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple

from trailview.model.json import Json

WINDOW_CAP = 500
LATEST_TIME = 10**18  # Larger numbers are no times, and could not be calculated with.


class Period(NamedTuple):
    """Both ends are included."""

    start: float
    end: float

    def overlaps(self, other: Period) -> bool:
        return self.start <= other.end and other.start <= self.end


ALL_TIME = Period(-math.inf, math.inf)


class Role(IntEnum):
    OTHER = 0
    BACKGROUND = 1
    ACTION = 2
    INPUT = 3
    NAVIGATION = 4
    REQUEST = 5
    RESPONSE = 6
    EXCHANGE = 7  # A request and its response in one event.
    SERVER = 8
    WRITE = 9
    ERROR = 10
    LOG = 11
    SPAN = 12
    STEP = 13
    INCIDENT = 14
    NOTE = 15
    GAP = 16
    ENVIRONMENT = 17


class Level(IntEnum):
    DEBUG = 0
    INFO = 1
    WARN = 2
    ERROR = 3


def status_level(status: int) -> Level:
    return Level.ERROR if status >= 500 else Level.WARN if status >= 400 else Level.INFO


class Fault(IntEnum):
    """How close to a cause a bad fact is. The lowest number explains a failure best."""

    EXCEPTION = 1
    SERVER = 2  # A 5xx or a network failure.
    PAGE = 3
    CLIENT = 4  # A 4xx.
    LOGGED = 5


class Shape(NamedTuple):
    """The cheap columns that many events share."""

    kind: str
    role: Role
    level: Level
    status: int = 0  # Of HTTP, where it has one.

    @property
    def is_error(self) -> bool:
        return self.level is Level.ERROR or self.status >= 400


Columns = tuple[Shape, str | None, Hashable | None]
"""An event's shape, the id that links it to related events, and the key that pairs a request with its response.

It is a bare tuple because one is made for nearly every event of a stream.
"""


class Event(NamedTuple):
    """One record. `stored` is its JSON object exactly as the bundle holds it."""

    number: int
    t: float
    kind: str
    stored: dict[str, Json]

    @property
    def payload(self) -> dict[str, Json]:
        """The event's `d`, or an empty object where `d` is something else."""
        payload = self.stored.get("d")
        return payload if isinstance(payload, dict) else {}
