"""The fields of a bundle, and decoding an object into them as Go's JSON decoder does."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.times import parse_iso
from trailview.text.words import clip

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
_INT64 = range(-(2**63), 2**63)
_LONGEST_KEY = 80


class Members(tuple[tuple[str, Json], ...]):
    """An object's members in order, repeated keys included."""

    __slots__ = ()


class _Type(StrEnum):
    TEXT = "a string"
    INTEGER = "an integer"
    TIME = "a time with a zone"
    FLAG = "true or false"
    OBJECT = "an object"
    ANY = "anything"

    def fits(self, value: Json) -> bool:
        match self:
            case _Type.TEXT:
                return isinstance(value, str)
            case _Type.INTEGER:
                return type(value) is int and value in _INT64
            case _Type.TIME:
                return isinstance(value, str) and bool(_RFC_3339.fullmatch(value)) and parse_iso(value) is not None
            case _Type.FLAG:
                return isinstance(value, bool)
            case _Type.OBJECT:
                return isinstance(value, Members)
            case _Type.ANY:
                return True


_Layout: TypeAlias = "dict[str, _Type | _Layout | list[_Layout]]"


def _all(type_: _Type, names: str) -> _Layout:
    return dict.fromkeys(names.split(), type_)


_LAYOUT: _Layout = {
    **_all(_Type.INTEGER, "schema_version contract_version"),
    **_all(_Type.TIME, "exported_at expires_at"),
    "source": _all(_Type.TEXT, "host data_dir"),
    "event": {
        **_all(_Type.TEXT, "schema_version fingerprint upstream method kind endpoint status_class field before after"),
        **_all(_Type.TEXT, "level source detail note category"),
        **_all(_Type.TIME, "first_seen last_seen"),
        "occurrences": _Type.INTEGER,
    },
    "recording": {
        **_all(_Type.TEXT, "upstream method path req_kind resp_kind"),
        **_all(_Type.INTEGER, "status dur_ms req_size resp_size redactions"),
        **_all(_Type.OBJECT, "req_header resp_header"),
        **_all(_Type.ANY, "req_body resp_body"),
        "ts": _Type.TIME,
        "truncated": _Type.FLAG,
        "redacted": [_all(_Type.TEXT, "s p m")],
    },
    "state": {**_all(_Type.TEXT, "type key state"), "attributes": _Type.OBJECT},
}


class Flaw(NamedTuple):
    path: str
    problem: str


class Decoder:
    """Keys match in any letter case, null is as absent, and a repeated object is merged into the first."""

    def __init__(self) -> None:
        self.flaws: list[Flaw] = []

    def decode(self, members: Members) -> dict[str, Json]:
        """The known, well-typed fields under their proper names."""
        return self._merge({}, members, _LAYOUT, "")

    def _merge(self, into: dict[str, Json], members: Members, layout: _Layout, prefix: str) -> dict[str, Json]:
        for key, value in members:
            name = key.casefold()
            path = prefix + clip(key, _LONGEST_KEY)
            if name not in layout:
                self.flaws.append(Flaw(path, "is an unknown field"))
            elif value is not None:
                self._set(into, name, value, layout[name], path)
        return into

    def _set(
        self, into: dict[str, Json], name: str, value: Json, wanted: _Type | _Layout | list[_Layout], path: str
    ) -> None:
        if isinstance(wanted, dict) and isinstance(value, Members):
            into[name] = self._merge(into.get(name, {}), value, wanted, f"{path}.")
        elif isinstance(wanted, list) and isinstance(value, list):
            into[name] = self._objects(value, wanted[0], path)
        elif not isinstance(wanted, _Type) or not wanted.fits(value):
            self.flaws.append(Flaw(path, f"must be {_described(wanted)}"))
        elif wanted is _Type.OBJECT:
            into[name] = into.get(name, {}) | plain(value)
        else:
            into[name] = plain(value)

    def _objects(self, items: list[Json], layout: _Layout, path: str) -> list[dict[str, Json]]:
        objects = []
        for position, item in enumerate(items):
            if isinstance(item, Members):
                objects.append(self._merge({}, item, layout, f"{path}[{position}]."))
            elif item is not None:
                self.flaws.append(Flaw(f"{path}[{position}]", f"must be {_Type.OBJECT}"))
        return objects


def _described(wanted: _Type | _Layout | list[_Layout]) -> str:
    if isinstance(wanted, list):
        return "an array"
    return _Type.OBJECT if isinstance(wanted, dict) else wanted


def plain(value: Json, depth: int = jsonio.DEEPEST) -> Json:
    """With ordinary objects. Raises RecursionError past `depth` levels."""
    if not isinstance(value, Members | list):
        return value
    if depth < 1:
        raise RecursionError
    if isinstance(value, Members):
        return {key: plain(member, depth - 1) for key, member in value}
    return [plain(member, depth - 1) for member in value]
