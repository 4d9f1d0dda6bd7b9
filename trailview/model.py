"""The frozen values in which a format speaks to the rest of trailview. No I/O."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

Json = Any
JsonPath = tuple[str | int, ...]
Fields = tuple[tuple[str, "str | Dated"], ...]
Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise `CancelledError`."""

WINDOW_CAP = 500
EMPTY: Mapping[Any, Any] = MappingProxyType({})


def no_progress(_share: float) -> None:
    """The progress callback of callers who do not care."""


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


Columns = tuple[Role, Level, int, str | None, Hashable | None]
"""Role, level, HTTP status or 0, the id that links related events, the key that pairs a request."""


class Dated(NamedTuple):
    """Text with a time in it, which is shown in the user's zone in place of `{}`."""

    t: float
    text: str = "{}"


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


class Frame(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None
    function: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{self.function} {place}".strip()


class Http(NamedTuple):
    """A request (it has a method) or a response. Marks say which values are not the real ones."""

    method: str = ""
    url: str = ""
    status: int = 0
    headers: Mapping[str, Json] = EMPTY
    body: Json = None
    note: str = ""
    header_marks: Mapping[JsonPath, str] = EMPTY
    body_marks: Mapping[JsonPath, str] = EMPTY


class RowChange(NamedTuple):
    before: Mapping[str, Json]
    after: Mapping[str, Json]


class Picture(NamedTuple):
    name: str
    read: Callable[[], bytes]


class Section(NamedTuple):
    """Any other titled value worth showing ahead of the raw event."""

    title: str
    value: Json
    marks: Mapping[JsonPath, str] = EMPTY


Part = Http | RowChange | Picture | Section


class Fact(NamedTuple):
    """What one event means. `label` and `text` together are its one-line form."""

    label: str
    text: str
    subject: str = ""  # What it is about: an element, "POST /api/checkout", a step.
    outcome: str = ""  # How that ended, in words that are equal when the endings are.
    message: str = ""
    phrase: str = ""  # How a story tells it.
    key: str = ""  # Equal for like things, within a run and across runs.
    marker: str = ""  # The kind of marker it makes, if any.
    fault: Fault | None = None
    frames: tuple[Frame, ...] = ()
    duration: float | None = None
    span: str = ""
    parent: str = ""
    typed: str | None = None
    masked: bool = False
    echo: bool = False  # It may only continue the action before it, as a submit or a new page continues a click.
    settings: Mapping[str, Json] = EMPTY
    fields: Fields = ()
    parts: tuple[Part, ...] = ()
    marks: Mapping[JsonPath, str] = EMPTY

    @property
    def sentence(self) -> str:
        return f"{self.label} {self.text}".strip()


class EventFormat(Protocol):
    """What the index asks of a format about single events."""

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        """The cheap columns. Runs for every event, so it must be quick and never raise.

        Once a kind has been called background, it is not asked about again.
        """

    def describe(self, event: Event, partner: Event | None) -> Fact:
        """The fact. `partner` is a response's request."""

    def expand(self, event: Event) -> dict[str, Json]:
        """The stored object with its references to other files resolved."""


class Marker(NamedTuple):
    """A moment worth a look. `kind` is error, request, console, navigation, step, call or incident."""

    t: float
    kind: str
    text: str
    level: Level = Level.ERROR
    event: int | None = None


class Candidate(NamedTuple):
    """One of the producer's ranked findings, in the producer's words."""

    id: str
    title: str
    severity: str
    t: float | None
    message: str | None = None
    frame: str | None = None
    window: tuple[float, float] | None = None
    link: str | None = None
    event: int | None = None
    fields: Fields = ()


class Glance(NamedTuple):
    """The little that sorts and names a bundle in a list."""

    format: str
    id: str | None
    app: str = ""
    release: str = ""
    start: float | None = None
    end: float | None = None
    live: bool = False


class Summary(NamedTuple):
    """A bundle's identity, verdict, markers and candidates. `verdict` is pass, fail or unfinished."""

    format: str
    id: str | None
    verdict: str
    app: str = ""
    release: str = ""
    start: float | None = None
    end: float | None = None
    event_count: int | None = None
    environment: Mapping[str, Json] = EMPTY
    markers: tuple[Marker, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    complete: bool = True  # False while the markers still await another file or the stream.


class Failure(NamedTuple):
    """One thing that went wrong, with its repeats merged. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    message: str
    frame: str | None = None
    request: str | None = None
    trigger: str | None = None
    trigger_inferred: bool = False
    times: int = 1
    chains: tuple[Chain, ...] = ()


class Chain(NamedTuple):
    """The events of one occurrence of a failure."""

    cause: int
    events: tuple[int, ...]
    trigger: int | None = None
    inferred: frozenset[int] = frozenset()  # Joined by time alone.


class SearchRow(NamedTuple):
    t: float | None
    kind: str
    text: str
    ref: str | None = None  # Where the row leads, if not to the nth event of its time and kind.


class Offer(NamedTuple):
    """Text that a format offers for copying or saving."""

    title: str
    text: str
    file_name: str = ""  # Set where the text is meant to become a file.
