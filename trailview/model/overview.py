"""A bundle as a whole: its identity, markers and candidates."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from trailview.model.attachments import Fields
from trailview.model.events import Level
from trailview.model.json import EMPTY, Json


class MarkerKind(StrEnum):
    ERROR = "error"
    REQUEST = "request"
    CONSOLE = "console"
    NAVIGATION = "navigation"
    STEP = "step"
    CALL = "call"
    INCIDENT = "incident"


class Marker(NamedTuple):
    """A moment worth a look."""

    t: float
    kind: MarkerKind
    text: str
    level: Level = Level.ERROR
    event: int | None = None

    @property
    def is_bad(self) -> bool:
        return self.level > Level.INFO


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
    minified_frame: str | None = None  # Set where the producer has put `frame` through a source map.

    @property
    def is_severe(self) -> bool:
        return self.severity in ("high", "critical")


class Identity(NamedTuple):
    """The little that names and sorts a bundle in a list."""

    format: str
    id: str | None
    app: str = ""
    release: str = ""
    start: float | None = None
    end: float | None = None
    is_live: bool = False
    problem: str = ""  # Why the file that should have told these could not be read.
    user: str = ""
    account: str = ""  # Several users may share one.


class Overview(NamedTuple):
    """What the first screen shows. It has no verdict: that is a `Judgement`."""

    format: str
    id: str | None
    app: str = ""
    release: str = ""
    start: float | None = None
    end: float | None = None
    event_count: int | None = None
    environment: Mapping[str, Json] = EMPTY
    markers: tuple[Marker, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    is_complete: bool = True  # False while the markers still await another file or the stream.
    url: str = ""  # Of the first page.
    cut_short: str = ""  # A story's last line, where the recording ends before the run did.


CANDIDATE_ROW = "candidate"  # The kind of a search row that stands for a candidate, not for an event.
PAGE_ROW = "page"  # And of one for text that appeared on the page.


class SearchRow(NamedTuple):
    t: float | None
    kind: str
    text: str
    ref: str | None = None  # Where the row leads, if not to the nth event of its time and kind.
