"""Loading a pikopod file by the rules, and in the order, of pikopod's own loader."""

from __future__ import annotations

import json
from typing import NamedTuple

from trailview.errors import LimitError, PlacedError
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.layout import Decoder, Members, plain
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.text import jsonio
from trailview.text.jsonio import as_dict
from trailview.text.words import byte_size

_MOST_FAULTS_NOTED = 100
_SUPPORTED_VERSION = 1
_HEAD = 4096
_BE_LENIENT = "pass --lenient to read it anyway"
_EXPORT_IT = "use `pikopod agent incidents export`"


class Export(NamedTuple):
    incidents: list[Incident]
    is_array: bool
    loads_in_pikopod: bool  # As it is.


class _Fault(NamedTuple):
    text: str
    remedy: str = _BE_LENIENT


def load(source: Source, *, lenient: bool) -> Export:
    file = TextFile(source, source.lone_file or source.name)
    document = _parse(file)
    is_array = isinstance(document, list)
    elements = document if is_array else [document]
    incidents: list[Incident] = []
    faults: list[_Fault] = []
    for position, element in enumerate(elements):
        place = f"[{position}]" if is_array else ""
        if isinstance(element, Members):
            stored, found = _decode(element, f"{place}." if is_array else "")
            incidents.append(Incident(len(incidents), stored))
            faults += found
        else:
            faults.append(_Fault(f"{place or 'the file'} is not a JSON object"))
    if faults and not lenient:
        raise PlacedError(source.label, f"pikopod would refuse this: {faults[0].text}; {faults[0].remedy}")
    _note_faults(source, faults)
    oddities = _oddities(file, is_array=is_array)
    for oddity in oddities:
        source.notices.add(NoticeKind.CONDITION, f"pikopod itself will refuse this file, because it {oddity}")
    return Export(incidents, is_array, loads_in_pikopod=not faults and not oddities)


def _note_faults(source: Source, faults: list[_Fault]) -> None:
    for fault in faults[:_MOST_FAULTS_NOTED]:
        source.notices.add(NoticeKind.DAMAGE, f"pikopod would refuse this file: {fault.text}")
    if more := faults[_MOST_FAULTS_NOTED:]:
        source.notices.add(NoticeKind.DAMAGE, f"pikopod would refuse this file for {len(more):,} more faults")


def _oddities(file: TextFile, *, is_array: bool) -> list[str]:
    """What does not hinder trailview, but stops pikopod."""
    oddities = []
    if is_array:
        oddities.append("is an array; save one incident to a file of its own")
    if file.encoding != "utf-8":
        family = file.encoding.upper().removesuffix("-LE").removesuffix("-BE")
        oddities.append(f"is {family}; save it as plain UTF-8")
    elif file.bom:
        oddities.append("begins with a BOM; save it as plain UTF-8")
    if file.layers:
        oddities.append("is compressed")
    return oddities


def _parse(file: TextFile) -> Json:
    depth = file.source.limits.json_depth
    data = _read_within_limits(file)
    try:
        document = json.loads(
            data.decode("utf-8", "replace"),
            object_pairs_hook=Members,
            parse_constant=jsonio.refuse_constant,
            parse_float=jsonio.finite_float,
        )
        plain(document, depth)
    except RecursionError:
        raise LimitError(file.where, f"{depth} levels of JSON nesting") from None
    except ValueError as error:
        if _is_event_log(data, depth):
            raise PlacedError(file.where, f"pikopod's own event log, not a bundle; {_EXPORT_IT}") from None
        raise PlacedError(file.where, f"not a single JSON value ({error}); export the incident again") from None
    return document


def _read_within_limits(file: TextFile) -> bytes:
    limits = file.source.limits
    data = bytearray()
    for block in file.blocks():
        data += block
        if data[:_HEAD].lstrip().startswith(b"["):
            if len(data) > limits.incident_array_bytes:
                limit = byte_size(limits.incident_array_bytes)
                raise LimitError(file.where, f"{limit} for an array of pikopod bundles")
        elif len(data) > limits.incident_bytes:
            raise LimitError(file.where, f"{byte_size(limits.incident_bytes)} for a pikopod bundle")
    return bytes(data)


def _is_event_log(data: bytes, depth: int) -> bool:
    first_line = data.partition(b"\n")[0]
    return _is_bare_event(as_dict(jsonio.line_value(first_line, depth)))


def _is_bare_event(members: dict[str, Json]) -> bool:
    return "fingerprint" in members and "event" not in members and "recording" not in members


def _decode(element: Members, prefix: str) -> tuple[dict[str, Json], list[_Fault]]:
    """The incident's fields, and its faults in pikopod's order: the version, the fields, completeness."""
    decoder = Decoder()
    stored = decoder.decode(element)
    members = dict(element)
    if "events" in members and "total_matching" in members:
        text = f"it is a listing of events ({prefix}schema_version is a string), not a bundle"
        return stored, [_Fault(text, _EXPORT_IT)]
    if _is_bare_event(members):
        return stored, [_Fault("it is an event from pikopod's own log, not a bundle", _EXPORT_IT)]

    version_faults = [fault for fault in decoder.faults if fault[0].casefold() == "schema_version"]
    field_faults = [fault for fault in decoder.faults if fault not in version_faults]
    if not version_faults and stored.get("schema_version") != _SUPPORTED_VERSION:
        version = stored.get("schema_version", "missing")
        version_faults.append(("schema_version", f"is {version}, and only {_SUPPORTED_VERSION} is supported"))
    for parent, name in (("event", "fingerprint"), ("recording", "method")):
        if not as_dict(stored.get(parent)).get(name):
            field_faults.append((f"{parent}.{name}", "is missing or empty"))
    return stored, [_Fault(f"{prefix}{path} {problem}") for path, problem in version_faults + field_faults]
