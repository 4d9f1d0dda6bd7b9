"""Which values pikopod substituted, tokenized or dropped. A token looks like real data, so all are marked."""

from __future__ import annotations

import re
from enum import StrEnum
from urllib.parse import parse_qsl

from trailview.formats.pikopod.incident import Incident, leaves
from trailview.model.json import Json, JsonPath
from trailview.text.jsonio import as_dict, as_dicts
from trailview.text.words import counted

TOKEN_SHAPE = re.compile(r"[a-z0-9]{8}@[a-z0-9]{6}\.test|tok_[a-z0-9]{16}")
_SUBSTITUTE = "<<SUBSTITUTE:"
_POSITION = re.compile("[0-9]{1,9}")
_LOOKS_LIKE_AN_ID = re.compile(r"\d|_")
_MOST_LISTED = 256  # By pikopod.
_SECTIONS = ("req_header", "resp_header", "req_body", "resp_body")

Marks = dict[JsonPath, str]
_Pointer = tuple[str, ...]


class Mark(StrEnum):
    SUBSTITUTED = "substituted"
    TOKEN = "token"
    DROPPED = "dropped"
    MAYBE_TOKEN = "may be a token"


_MARK_OF_MODE = {"SUBSTITUTE": Mark.SUBSTITUTED, "TOKENIZE": Mark.TOKEN, "DROP": Mark.DROPPED}


def section_marks(incident: Incident, section: str) -> Marks:
    """By path within a section, such as `req_body`. A dropped value's path leads nowhere."""
    content = incident.recording.get(section)
    modes = {
        _pointer(entry.get("p", "")): entry.get("m", "")
        for entry in as_dicts(incident.recording.get("redacted"))
        if entry.get("s") == section
    }
    dropped = {pointer for pointer, mode in modes.items() if mode == "DROP"}
    marks = {_path(content, pointer, dropped): _MARK_OF_MODE.get(mode, mode.lower()) for pointer, mode in modes.items()}
    # The list has a limit, but these shapes tell by themselves.
    for path, value in leaves(content):
        if mark := _mark_by_shape(value):
            marks.setdefault(path, mark)
    return marks


def _mark_by_shape(value: Json) -> Mark | None:
    if not isinstance(value, str):
        return None
    if value.startswith(_SUBSTITUTE):
        return Mark.SUBSTITUTED
    return Mark.TOKEN if TOKEN_SHAPE.fullmatch(value) else None


def _pointer(text: str) -> _Pointer:
    return tuple(part.replace("~1", "/").replace("~0", "~") for part in text.split("/")[1:])


def _path(value: Json, pointer: _Pointer, dropped: set[_Pointer]) -> JsonPath:
    """Pointers name places from before the drops, after which later array elements moved up."""
    path: list[str | int] = []
    for depth, part in enumerate(pointer):
        if not (isinstance(value, list) and _POSITION.fullmatch(part)):
            path.append(part)
            value = as_dict(value).get(part)
            continue
        if pointer[: depth + 1] in dropped:
            return (*path, f"element {part}")
        position = int(part) - _dropped_before(pointer[:depth], int(part), dropped)
        path.append(position)
        value = value[position] if position < len(value) else None
    return tuple(path)


def _dropped_before(array: _Pointer, position: int, dropped: set[_Pointer]) -> int:
    elements = [pointer[-1] for pointer in dropped if pointer and pointer[:-1] == array]
    return len([element for element in elements if _POSITION.fullmatch(element) and int(element) < position])


def path_note(incident: Incident) -> str:
    """Replacements in the path and query are counted but never listed."""
    listed = len(as_dicts(incident.recording.get("redacted")))
    unlisted = incident.recording.get("redactions", 0) - listed
    if unlisted <= 0:
        return ""
    path, _, query = incident.recording.get("path", "").partition("?")
    segments = zip(path.split("/"), incident.event.get("endpoint", "").split("/"), strict=False)
    ids = [segment for segment, template in segments if "{" in template][:unlisted]
    notes = []
    if ids:
        notes.append(f"token: {', '.join(ids)}")
    if unlisted > len(ids):
        notes.append(f"{counted(unlisted - len(ids), 'unlisted value')} replaced in {_where_else(query, listed)}")
    return "; ".join(notes)


def _where_else(query: str, listed: int) -> str:
    if listed >= _MOST_LISTED:
        return "the path, query or bodies"
    names = ", ".join(name for name, _value in parse_qsl(query))
    return f"the query ({names})" if names else "the path or query"


def state_marks(incident: Incident) -> Marks:
    """Nothing lists the state's tokens. Its key is one; text shaped like an id may be."""
    tokens = tokens_of(incident)
    marks: Marks = {}
    if "key" in incident.state:
        marks["key",] = Mark.TOKEN
    for path, value in leaves(incident.state.get("attributes"), ("attributes",)):
        if not isinstance(value, str):
            continue
        if value in tokens:
            marks[path] = Mark.TOKEN
        elif mark := _mark_by_shape(value):
            marks[path] = mark
        elif _LOOKS_LIKE_AN_ID.search(value):
            marks[path] = Mark.MAYBE_TOKEN
    return marks


def tokens_of(incident: Incident) -> set[str]:
    tokens = {incident.state.get("key", "")}
    for section in _SECTIONS:
        marks = section_marks(incident, section)
        for path, value in leaves(incident.recording.get(section)):
            if isinstance(value, str) and marks.get(path) is Mark.TOKEN:
                tokens.add(value)
    return tokens - {""}
