"""What the detail of an event shows ahead of its raw JSON."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from trailview.model.json import EMPTY, Json, JsonPath
from trailview.model.pictures import Outline


class Dated(NamedTuple):
    """Text with a time in it, which is shown in the user's zone in place of `{}`."""

    t: float
    text: str = "{}"


Fields = tuple[tuple[str, "str | Dated"], ...]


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
    is_cut: bool = False  # The body's long lists and texts were shortened.


class RowChange(NamedTuple):
    before: Mapping[str, Json]
    after: Mapping[str, Json]


class Picture(NamedTuple):
    name: str
    read: Callable[[], bytes]
    outlines: tuple[Outline, ...] = ()  # Set by the review. The view opens at the first.
    t: float | None = None  # When it was taken, if an event took it.
    event: int | None = None  # The one that took it.


class Section(NamedTuple):
    """Any other titled value worth showing ahead of the raw event."""

    title: str
    value: Json
    marks: Mapping[JsonPath, str] = EMPTY


Part = Http | RowChange | Picture | Section


class Attachments(NamedTuple):
    fields: Fields = ()
    parts: tuple[Part, ...] = ()
    marks: Mapping[JsonPath, str] = EMPTY  # Notes on values in the event's own JSON.


class Offer(NamedTuple):
    """Text that a format offers for copying or saving."""

    title: str
    text: str
    file_name: str = ""  # Set where the text is meant to become a file.
    purpose: str = ""  # Set where the text is a shell command: "to reproduce it".

    @classmethod
    def command(cls, purpose: str, text: str) -> Offer:
        return cls(f"the command {purpose}", text, purpose=purpose)


def fields_of(*pairs: tuple[str, str | Dated | None]) -> Fields:
    """The pairs that have a value."""
    return tuple((name, value) for name, value in pairs if value)
