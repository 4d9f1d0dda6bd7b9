"""Which values pikopod substituted, tokenized or dropped. A token looks like real data, so all are marked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from trailview.formats.pikopod.loading import Incident
from trailview.model.json import Json, JsonPath
from trailview.text.jsonio import as_dict, as_dicts

_WORDS = {"SUBSTITUTE": "substituted", "TOKENIZE": "token", "DROP": "dropped"}
TOKEN_SHAPES = r"[a-z0-9]{8}@[a-z0-9]{6}\.test|tok_[a-z0-9]{16}"
Marks = dict[JsonPath, str]


def section_marks(incident: Incident, section: str) -> Marks:
    """By path within a section, such as `req_body`. A dropped value's path leads nowhere."""
    recording = as_dict(incident.get("recording"))
    listed = [
        (
            tuple(part.replace("~1", "/").replace("~0", "~") for part in entry.get("p", "").split("/")[1:]),
            entry.get("m", ""),
        )
        for entry in as_dicts(recording.get("redacted"))
        if entry.get("s") == section
    ]
    dropped = {pointer for pointer, mode in listed if mode == "DROP"}
    marks = {
        _path(recording.get(section), pointer, dropped): _WORDS.get(mode, mode.lower()) for pointer, mode in listed
    }
    for path, value in leaves(recording.get(section)):  # The list stops at 256, but these shapes tell by themselves.
        if isinstance(value, str) and (value.startswith("<<SUBSTITUTE:") or re.fullmatch(TOKEN_SHAPES, value)):
            marks.setdefault(path, "substituted" if value.startswith("<") else "token")
    return marks


def _path(value: Json, pointer: tuple[str, ...], dropped: set[tuple[str, ...]]) -> JsonPath:
    """Pointers name places from before the drops, after which later array elements moved up."""
    path: list[str | int] = []
    for depth, part in enumerate(pointer):
        if isinstance(value, list) and re.fullmatch("[0-9]{1,9}", part):
            if pointer[: depth + 1] in dropped:
                return (*path, f"element {part}")
            earlier = [gone[depth] for gone in dropped if len(gone) == depth + 1 and gone[:depth] == pointer[:depth]]
            position = int(part) - sum(
                gone.isascii() and gone.isdigit() and len(gone) < 10 and int(gone) < int(part) for gone in earlier
            )
            path.append(position)
            value = value[position] if position < len(value) else None
        else:
            path.append(part)
            value = as_dict(value).get(part)
    return tuple(path)


def leaves(value: Json, path: JsonPath = ()) -> Iterator[tuple[JsonPath, Json]]:
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(member, (*path, key))
    else:
        yield path, value


def path_note(incident: Incident) -> str:
    """Replacements in the path and query are counted but never listed."""
    recording = as_dict(incident.get("recording"))
    listed = len(as_dicts(recording.get("redacted")))
    unlisted = recording.get("redactions", 0) - listed
    if unlisted <= 0:
        return ""
    path, _, query = recording.get("path", "").partition("?")
    pattern = as_dict(incident.get("event")).get("endpoint", "").split("/")
    ids = [segment for segment, shape in zip(path.split("/"), pattern, strict=False) if "{" in shape][:unlisted]
    notes = [f"token: {', '.join(ids)}"] if ids else []
    if rest := unlisted - len(ids):
        names = ", ".join(name for name, _ in parse_qsl(query))
        where = (
            "the path, query or bodies" if listed >= 256 else f"the query ({names})" if names else "the path or query"
        )
        notes.append(f"{rest} unlisted {'value' if rest == 1 else 'values'} replaced in {where}")
    return "; ".join(notes)


def state_marks(incident: Incident, tokens: set[str]) -> Marks:
    """Nothing lists the state's tokens. Its key is one; text shaped like an id may be."""
    state = as_dict(incident.get("state"))
    marks: Marks = {("key",): "token"} if "key" in state else {}
    for path, value in leaves(state.get("attributes"), ("attributes",)):
        if isinstance(value, str):
            if value == state.get("key") or value in tokens or re.fullmatch(TOKEN_SHAPES, value):
                marks[path] = "token"
            elif value.startswith("<<SUBSTITUTE:"):
                marks[path] = "substituted"
            elif re.search(r"\d|_", value):
                marks[path] = "may be a token"
    return marks


def tokens_of(incident: Incident) -> set[str]:
    recording = as_dict(incident.get("recording"))
    tokens = {as_dict(incident.get("state")).get("key", "")}
    for section in ("req_header", "resp_header", "req_body", "resp_body"):
        marks = section_marks(incident, section)
        tokens.update(
            value
            for path, value in leaves(recording.get(section))
            if isinstance(value, str) and marks.get(path) == "token"
        )
    return tokens - {""}
