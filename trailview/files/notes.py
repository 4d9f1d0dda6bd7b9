"""A notes file: trailview's own format for marks."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from trailview.errors import PlacedError
from trailview.files.limits import MIB
from trailview.model.json import Json
from trailview.model.marks import Mark
from trailview.text import jsonio
from trailview.text.inert import inert_json
from trailview.text.jsonio import as_dict, as_number

NOTES = "trailview-notes.json"  # The sender's, in a scrubbed copy.
LARGEST = 16 * MIB

_VERSION = 1


def notes_beside(copy: Path) -> Path:
    """Where the sender's marks lie if the copy is one file."""
    return copy.with_name(f"{copy.name}.{NOTES}")


def read_notes(path: Path, *, may_be_missing: bool = False) -> tuple[Mark, ...]:
    if not os.path.lexists(path):
        if may_be_missing:
            return ()
        raise PlacedError(str(path), "no such notes file; check the path")
    if not os.path.isfile(path):
        raise PlacedError(str(path), "is not a plain file, so it cannot hold notes; choose another name")
    try:
        with path.open("rb") as file:
            return parse_notes(file.read(LARGEST + 1), str(path))
    except OSError as error:
        raise PlacedError(str(path), f"cannot be read ({error.strerror})") from None


def notes_text(marks: Iterable[Mark]) -> str:
    document: Json = {"version": _VERSION, "marks": [_mark_json(mark) for mark in marks]}
    return inert_json(jsonio.dumps(document, indent=True)) + "\n"


def _mark_json(mark: Mark) -> dict[str, Json]:
    entry: dict[str, Json] = {} if mark.session is None else {"session": mark.session}
    entry["event"] = mark.event
    if mark.t is not None:
        entry |= {"t": mark.t, "kind": mark.kind, "rank": mark.rank}
    entry["remark"] = mark.remark
    return entry


def parse_notes(data: bytes, where: str) -> tuple[Mark, ...]:
    """An empty file, as `mktemp` makes one, has no marks."""
    if len(data) > LARGEST:
        raise PlacedError(where, "is too large to be a notes file")
    if not data.strip():
        return ()
    try:
        document = as_dict(jsonio.loads(data))
    except ValueError:
        raise PlacedError(where, "is not a notes file: it is not JSON") from None
    version = document.get("version")
    entries = document.get("marks")
    if type(version) is int and version > _VERSION:
        raise PlacedError(where, f"is of version {version}, and this trailview reads notes of version {_VERSION}")
    if version != _VERSION or not isinstance(entries, list):
        raise PlacedError(where, f'is not a notes file: it lacks "version": {_VERSION} or a list of "marks"')
    try:
        return tuple(_mark(as_dict(entry)) for entry in entries)
    except ValueError as error:
        raise PlacedError(where, f"has a mark whose {error}") from None


def _mark(entry: dict[str, Json]) -> Mark:
    t = entry.get("t")
    if t is not None and as_number(t) is None:
        raise ValueError('"t" is not a time in milliseconds')
    return Mark(
        event=_count(entry.get("event"), "event", least=1),
        remark=_text(entry, "remark"),
        session=None if entry.get("session") is None else _text(entry, "session"),
        t=as_number(t),
        kind=_text(entry, "kind"),
        rank=_count(entry.get("rank", 0), "rank", least=0),
    )


def _count(value: Json, key: str, *, least: int) -> int:
    if type(value) is not int or value < least:
        raise ValueError(f'"{key}" is not a whole number from {least} up')
    return value


def _text(entry: dict[str, Json], key: str) -> str:
    value = entry.get(key)
    if value is not None and not isinstance(value, str):
        raise ValueError(f'"{key}" is not text')
    return value or ""
