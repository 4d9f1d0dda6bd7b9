"""Loading a pikopod file by the rules, and in the order, of pikopod's own loader."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import NamedTuple

from trailview.errors import LimitError, PlacedError
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.layout import Decoder, Flaw, Members, plain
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
    incidents, faults = _decode_all(document)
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


def _decode_all(document: Json) -> tuple[list[Incident], list[_Fault]]:
    if isinstance(document, list):
        elements = {f"[{position}]": element for position, element in enumerate(document)}
    else:
        elements = {"": document}
    incidents: list[Incident] = []
    faults: list[_Fault] = []
    for place, element in elements.items():
        if not isinstance(element, Members):
            faults.append(_Fault(f"{place or 'the file'} is not a JSON object"))
            continue
        prefix = f"{place}." if place else ""
        decoder = Decoder()
        incident = Incident(len(incidents), decoder.decode(element))
        incidents.append(incident)
        faults += _other_document(dict(element), prefix) or _faults_of(incident, decoder.flaws, prefix)
    return incidents, faults


def _other_document(members: dict[str, Json], prefix: str) -> list[_Fault]:
    """pikopod writes two more things that are easily taken for a bundle."""
    if "events" in members and "total_matching" in members:
        return [_Fault(f"it is a listing of events ({prefix}schema_version is a string), not a bundle", _EXPORT_IT)]
    if _is_bare_event(members):
        return [_Fault("it is an event from pikopod's own log, not a bundle", _EXPORT_IT)]
    return []


def _faults_of(incident: Incident, flaws: list[Flaw], prefix: str) -> list[_Fault]:
    """In pikopod's order: the version, the fields, completeness."""
    of_the_version = [flaw for flaw in flaws if flaw.path.casefold() == "schema_version"]
    of_the_fields = [flaw for flaw in flaws if flaw not in of_the_version]
    ordered = [*(of_the_version or _unsupported_version(incident)), *of_the_fields, *_missing_fields(incident)]
    return [_Fault(f"{prefix}{flaw.path} {flaw.problem}") for flaw in ordered]


def _unsupported_version(incident: Incident) -> Iterator[Flaw]:
    version = incident.stored.get("schema_version", "missing")
    if version != _SUPPORTED_VERSION:
        yield Flaw("schema_version", f"is {version}, and only {_SUPPORTED_VERSION} is supported")


def _missing_fields(incident: Incident) -> Iterator[Flaw]:
    if not incident.event.get("fingerprint"):
        yield Flaw("event.fingerprint", "is missing or empty")
    if not incident.recording.get("method"):
        yield Flaw("recording.method", "is missing or empty")
