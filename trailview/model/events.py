"""Stored events, and the cheap columns that each one has."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from enum import IntEnum, auto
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
NO_TIME = Period(math.inf, -math.inf)


class Role(IntEnum):
    """The part that an event plays, whatever its format calls it."""

    OTHER = auto()
    BACKGROUND = auto()
    ACTION = auto()
    INPUT = auto()
    NAVIGATION = auto()
    REQUEST = auto()
    RESPONSE = auto()
    EXCHANGE = auto()  # A request and its response in one event.
    SERVER = auto()
    WRITE = auto()
    ERROR = auto()
    LOG = auto()
    SPAN = auto()
    STEP = auto()
    INCIDENT = auto()
    NOTE = auto()
    GAP = auto()
    ENVIRONMENT = auto()
    NUMBERS = auto()  # Figures that the page shows.
    CONNECTION = auto()  # A socket has opened.


class Level(IntEnum):
    DEBUG = 0
    INFO = 1
    WARN = 2
    ERROR = 3


class Fault(IntEnum):
    """How close to a cause something bad is. The lowest number explains a failure best, and ranks first."""

    EXCEPTION = auto()
    SERVER = auto()  # A 5xx, or a network that failed.
    REPORTED = auto()  # An answer of 200 that says that it failed.
    WORKER = auto()
    PAGE = auto()
    UNENDED = auto()  # A request or a job.
    PAGE_LOOP = auto()
    LOOP = auto()
    DUPLICATE = auto()
    CLIENT = auto()  # A 4xx.
    LOGGED = auto()
    COVERED = auto()
    DEAD = auto()  # A control.
    SLOW = auto()
    SHOWN = auto()  # Only the page tells of it.
    INCONCLUSIVE = auto()  # It is always noise.
    STATED = auto()  # The producer says so. Such a failure is listed as it is, and joined to nothing.

    @property
    def is_answer(self) -> bool:
        return self in (Fault.SERVER, Fault.REPORTED, Fault.CLIENT)

    @property
    def is_silent(self) -> bool:
        """Whether no single event fails, and only a detector can see it."""
        return self in _SILENT_FAULTS

    @property
    def may_be_aftermath(self) -> bool:
        """Whether it is the sort of thing that follows a failure, with no id to say of which."""
        return self in (Fault.WORKER, Fault.PAGE, Fault.LOGGED)


_SILENT_FAULTS = frozenset(
    (Fault.UNENDED, Fault.PAGE_LOOP, Fault.LOOP, Fault.DUPLICATE, Fault.COVERED, Fault.DEAD, Fault.SLOW, Fault.SHOWN)
)


class Trait(IntEnum):
    """What triage must know of a few events, beyond their role."""

    KEY_PRESS = auto()
    MOVES_THE_VIEW = auto()  # A scroll, or a switch to another tab.
    PAGE_LOAD = auto()  # A new document, and not merely a new address for the same one.
    INCONCLUSIVE = auto()  # It neither failed nor succeeded: it was called off, or its answer is opaque.
    BEGINS_SERVING = auto()
    ENDS_SERVING = auto()
    JOB_STEP = auto()


def status_level(status: int) -> Level:
    if status >= 500:
        return Level.ERROR
    return Level.WARN if status >= 400 else Level.INFO


def status_fault(status: int) -> Fault | None:
    if status >= 500:
        return Fault.SERVER
    return Fault.CLIENT if status >= 400 else None


class Shape(NamedTuple):
    """The cheap columns that many events share. `fault` is the one place that says that an event failed."""

    kind: str
    role: Role
    level: Level
    status: int = 0  # Of HTTP, where it has one.
    fault: Fault | None = None
    trait: Trait | None = None

    @property
    def is_error(self) -> bool:
        """Whether it shows as an error, which a tolerated or cancelled one does without being a failure."""
        return self.level is Level.ERROR or self.status >= 400


class Sought(NamedTuple):
    """What is known beforehand of every event that a filter matches, so that a skim can pass over the others."""

    needles: tuple[str, ...]  # If there are any, it holds one, as it is stored or as it is told.
    passes_kind: Callable[[str], bool] | None
    needs_a_status: bool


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
