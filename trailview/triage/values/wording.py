"""Changed values in plain words."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.words import counted, one_line
from trailview.triage.values.changes import Change, Item, Missing
from trailview.triage.values.incidental import is_ignored
from trailview.triage.values.samples import Origin, Sample

_MOST_TOLD = 3
_LONGEST_VALUE = 60
_LONGEST_NAME = 80
_MOST_STEPS = 4
_LEAD_IN = 20  # Of two long texts, how much is shown ahead of where they part.
_NAMING_KEYS = ("name", "title", "label", "sku", "code", "key")
_PLACES = {
    Origin.PAGE: "on the page",
    Origin.WRITE: "written to {}",
    Origin.ANSWER: "in the answer to {}",
    Origin.READ: "read from {}",
}


def told(sample: Sample, found: Sequence[Change], after: str) -> str:
    """Numbers come first, being what is most often wrong."""
    first, *others = sorted(found, key=lambda change: not _is_a_number(change.a))
    origin = sample.source.origin
    place = _PLACES[origin].format(sample.subject)
    pieces = [f"{_name(first, origin)} {place}{after}: {_sides(first, origin)}"]
    pieces += [f"{_name(change, origin)}: {_sides(change, origin)}" for change in others[: _MOST_TOLD - 1]]
    if len(found) > _MOST_TOLD:
        pieces.append(f"and {counted(len(found) - _MOST_TOLD, 'more value')}")
    return "; ".join(pieces)


def _is_a_number(value: Json) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _name(change: Change, origin: Origin) -> str:
    if origin is Origin.PAGE:
        return f'"{one_line(change.field[0], _LONGEST_NAME)}"'
    path = "".join(map(_step, change.path[-_MOST_STEPS:])).removeprefix(".")
    if len(change.path) > _MOST_STEPS:
        path = f"…{path}"
    return path or "the list"


def _step(step: str | Item) -> str:
    if isinstance(step, str):
        return f".{one_line(step, _LONGEST_NAME)}"
    members = jsonio.as_dict(step.value)
    for key in _NAMING_KEYS:
        name = members.get(key)
        if name and isinstance(name, str) and not is_ignored(key, name):
            return f'["{one_line(name, _LONGEST_VALUE)}"]'
    return f"[{step.position}]"


def _sides(change: Change, origin: Origin) -> str:
    a = change.a
    b = change.b
    if isinstance(a, str) and isinstance(b, str) and max(len(a), len(b)) > _LONGEST_VALUE:
        a, b = _from_where_they_part(a, b)
    return f"{_shown(a, origin)} in A, {_shown(b, origin)} in B"


def _from_where_they_part(a: str, b: str) -> tuple[str, str]:
    shared = 0
    while shared < min(len(a), len(b)) and a[shared] == b[shared]:
        shared += 1
    if shared <= _LEAD_IN:
        return a, b
    return f"…{a[shared - _LEAD_IN :]}", f"…{b[shared - _LEAD_IN :]}"


def _shown(value: Json, origin: Origin) -> str:
    if value is Missing.ABSENT:
        return "absent"
    if isinstance(value, list):
        return counted(len(value), "item")
    if isinstance(value, dict):
        return f"an object of {counted(len(value), 'field')}"
    if not isinstance(value, str):
        return jsonio.dumps(value)
    text = one_line(value, _LONGEST_VALUE)
    return text if origin is Origin.PAGE else f'"{text}"'
