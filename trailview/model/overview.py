"""A bundle as a whole: its identity, markers and candidates."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from trailview.model.attachments import Fields
from trailview.model.events import Level
from trailview.model.json import EMPTY, Json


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


class SearchRow(NamedTuple):
    t: float | None
    kind: str
    text: str
    ref: str | None = None  # Where the row leads, if not to the nth event of its time and kind.
