"""Loading a pikopod file by the rules, and in the order, of pikopod's own loader."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from trailview.errors import LimitError, PlacedError
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.text import jsonio
from trailview.text.jsonio import as_dict
from trailview.text.times import parse_iso
from trailview.text.words import byte_size, clip

Incident = dict[str, Json]
_TEXT, _INTEGER, _TIME, _FLAG, _OBJECT, _ANY = (
    "a string",
    "an integer",
    "a time with a zone",
    "true or false",
    "an object",
    "anything",
)
_RFC_3339 = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)"
_FITS: dict[str, Callable[[Json], object]] = {
    _TEXT: lambda value: isinstance(value, str),
    _INTEGER: lambda value: type(value) is int and -(2**63) <= value < 2**63,
    _TIME: lambda value: isinstance(value, str) and re.fullmatch(_RFC_3339, value) and parse_iso(value) is not None,
    _FLAG: lambda value: isinstance(value, bool),
    _OBJECT: lambda value: isinstance(value, _Members),
    _ANY: lambda _value: True,
}


def _all(kind: str, names: str) -> dict[str, Json]:
    return dict.fromkeys(names.split(), kind)


_LAYOUT: dict[str, Json] = {
    **_all(_INTEGER, "schema_version contract_version"),
    **_all(_TIME, "exported_at expires_at"),
    "source": _all(_TEXT, "host data_dir"),
    "event": {
        **_all(_TEXT, "schema_version fingerprint upstream method kind endpoint status_class field before after"),
        **_all(_TEXT, "level source detail note category"),
        **_all(_TIME, "first_seen last_seen"),
        "occurrences": _INTEGER,
    },
    "recording": {
        **_all(_TEXT, "upstream method path req_kind resp_kind"),
        **_all(_INTEGER, "status dur_ms req_size resp_size redactions"),
        **_all(_OBJECT, "req_header resp_header"),
        **_all(_ANY, "req_body resp_body"),
        "ts": _TIME,
        "truncated": _FLAG,
        "redacted": [_all(_TEXT, "s p m")],
    },
    "state": {**_all(_TEXT, "type key state"), "attributes": _OBJECT},
}


class _Members(tuple[tuple[str, Json], ...]):
    """An object's members in order, repeated keys included."""

    __slots__ = ()


def load(source: Source, lenient: bool) -> tuple[list[Incident], bool, bool]:
    """The incidents, whether they came as an array, and whether pikopod would load the file as it is."""
    assert source.lone_file is not None
    file = TextFile(source, source.lone_file)
    document = _parse(file)
    is_array = isinstance(document, list)
    incidents, faults = [], []
    for position, element in enumerate(document if is_array else [document]):
        prefix = f"[{position}]." if is_array else ""
        if not isinstance(element, _Members):
            faults.append(f"{prefix.rstrip('.') or 'the file'} is not a JSON object")
            continue
        incident, found = _decode(element, prefix)
        incidents.append(incident)
        faults += found
    if faults and not lenient:
        remedy = (
            "pass --lenient to read it anyway" if "listing" not in faults[0] else "use `pikopod agent incidents export`"
        )
        raise PlacedError(source.label, f"pikopod would refuse this: {faults[0]}; {remedy}")
    for fault in faults[:100]:
        source.notices.add(NoticeKind.DAMAGE, f"pikopod would refuse this file: {fault}")
    if len(faults) > 100:
        source.notices.add(NoticeKind.DAMAGE, f"pikopod would refuse this file for {len(faults) - 100:,} more faults")
    oddities = {
        "is an array; save one incident to a file of its own": is_array,
        "begins with a BOM; save it as plain UTF-8": file.bom and file.encoding == "utf-8",
        f"is {file.encoding.upper()[:6]}; save it as plain UTF-8": file.encoding != "utf-8",
        "is compressed": file.layers,
    }
    for oddity in filter(oddities.get, oddities):
        source.notices.add(NoticeKind.CONDITION, f"pikopod itself will refuse this file, because it {oddity}")
    return incidents, is_array, not faults and not any(oddities.values())


def _parse(file: TextFile) -> Json:
    limits, data = file.source.limits, bytearray()
    for block in file.blocks():
        data += block
        is_array = data[:4096].lstrip().startswith(b"[")
        limit = limits.incident_array_bytes if is_array else limits.incident_bytes
        if len(data) > limit:
            raise LimitError(
                file.where,
                f"{byte_size(limit)} for {'an array of pikopod bundles' if is_array else 'a pikopod bundle'}",
            )
    try:
        document = json.loads(
            data.decode("utf-8", "replace"),
            object_pairs_hook=_Members,
            parse_constant=jsonio.refuse_constant,
            parse_float=jsonio.finite_float,
        )
        _plain(document, limits.json_depth)
    except RecursionError:
        raise LimitError(file.where, f"{limits.json_depth} levels of JSON nesting") from None
    except ValueError as error:
        raise PlacedError(file.where, f"not a single JSON value ({error}); export the incident again") from None
    return document


def _plain(value: Json, depth: int = 1000) -> Json:
    if isinstance(value, _Members | list) and depth < 1:
        raise RecursionError
    if isinstance(value, _Members):
        return {key: _plain(member, depth - 1) for key, member in value}
    return [_plain(member, depth - 1) for member in value] if isinstance(value, list) else value


def _decode(element: _Members, prefix: str) -> tuple[Incident, list[str]]:
    """The known, well-typed fields under their proper names, and the faults in pikopod's order."""
    faults: list[str] = []
    incident = _merge({}, element, _LAYOUT, prefix, faults)
    if {"events", "total_matching"} <= {key for key, _ in element}:
        return incident, [f"it is a listing of events ({prefix}schema_version is a string), not a bundle"]
    version_faults = [fault for fault in faults if fault.startswith(f"{prefix}schema_version ")]
    if not version_faults and incident.get("schema_version") != 1:
        version_faults = [
            f"{prefix}schema_version is {incident.get('schema_version', 'missing')}, and only 1 is supported"
        ]
    faults = version_faults + [fault for fault in faults if fault not in version_faults]
    for parent, name in (("event", "fingerprint"), ("recording", "method")):
        if not as_dict(incident.get(parent)).get(name):
            faults.append(f"{prefix}{parent}.{name} is missing or empty")
    return incident, faults


def _merge(into: Incident, members: _Members, layout: dict[str, Json], prefix: str, faults: list[str]) -> Incident:
    """As Go decodes: keys in any letter case, null as absent, and a repeated object merged into the first."""
    for key, value in members:
        name = key.casefold()
        wanted, path = layout.get(name), prefix + clip(key, 80)
        if wanted is None:
            faults.append(f"{path} is an unknown field")
        elif value is None:
            continue
        elif isinstance(wanted, dict) and isinstance(value, _Members):
            into[name] = _merge(into.get(name, {}), value, wanted, f"{path}.", faults)
        elif isinstance(wanted, list) and isinstance(value, list):
            faults += [
                f"{path}[{at}] must be {_OBJECT}"
                for at, item in enumerate(value)
                if not isinstance(item, _Members | None)
            ]
            into[name] = [
                _merge({}, item, wanted[0], f"{path}[{at}].", faults)
                for at, item in enumerate(value)
                if isinstance(item, _Members)
            ]
        elif isinstance(wanted, str) and _FITS[wanted](value):
            into[name] = into.get(name, {}) | _plain(value) if wanted == _OBJECT else _plain(value)
        else:
            faults.append(
                f"{path} must be "
                f"{wanted if isinstance(wanted, str) else _OBJECT if isinstance(wanted, dict) else 'an array'}"
            )
    return into
