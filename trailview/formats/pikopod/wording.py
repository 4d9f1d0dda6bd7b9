"""How an incident and its exchange are told."""

from __future__ import annotations

import time

from trailview.formats.pikopod.incident import Incident, leaves
from trailview.formats.pikopod.marks import path_note, section_marks
from trailview.model.attachments import Dated, Fields, Http, fields_of
from trailview.model.json import Json
from trailview.text.jsonio import as_dict
from trailview.text.times import parse_iso
from trailview.text.words import byte_size, counted, one_line

_REASON_KEYS = ("error", "type", "code", "message")
_MOST_REASONS = 3


def request_line(incident: Incident) -> str:
    text = one_line(f"{incident.recording.get('method') or '?'} {incident.recording.get('path', '')}")
    return f"{text} ‹with tokens›" if path_note(incident) else text


def reason(incident: Incident) -> str:
    """The words in an error response that are real: neither tokens nor placeholders."""
    if incident.status < 400:
        return ""
    marks = section_marks(incident, "resp_body")
    real = [
        value
        for path, value in leaves(incident.recording.get("resp_body"))
        if path and path[-1] in _REASON_KEYS and path not in marks and isinstance(value, str)
    ]
    return one_line(", ".join(real[:_MOST_REASONS]))


def explanation(incident: Incident) -> str:
    detail: str = incident.event.get("detail", "")
    return detail or reason(incident)


def fields(incident: Incident) -> Fields:
    event = incident.event
    contract = incident.stored.get("contract_version")
    return fields_of(
        ("upstream", event.get("upstream")),
        ("seen", _dated(event.get("first_seen"), counted(incident.occurrences, "time") + " from {}")),
        ("category", event.get("category")),
        ("note", event.get("note")),
        ("contract", f"version {contract}" if contract else "none"),
        ("origin", as_dict(incident.stored.get("source")).get("host")),
        ("exported", _dated(incident.stored.get("exported_at"))),
        _expiry(incident),
    )


def _expiry(incident: Incident) -> tuple[str, str | Dated]:
    t = parse_iso(incident.stored.get("expires_at"))
    if t is None:
        return "kept until", "not stated"
    if t < time.time() * 1000:
        return "forgotten", Dated(t, "{} at the origin; this file still works")
    return "kept until", Dated(t, "{} at the origin")


def _dated(text: Json, wording: str = "{}") -> Dated | None:
    t = parse_iso(text)
    return None if t is None else Dated(t, wording)


def http_request(incident: Incident) -> Http:
    message = _message(incident, "req", path_note(incident))
    return message._replace(method=incident.recording.get("method") or "?", url=incident.recording.get("path", ""))


def http_response(incident: Incident) -> Http:
    note = "a body passed 1 MiB and was cut" if incident.recording.get("truncated") else ""
    return _message(incident, "resp", note)._replace(status=incident.status)


def _message(incident: Incident, prefix: str, note: str) -> Http:
    """`prefix` is how the recording's fields for one side of the exchange begin."""
    recording = incident.recording
    notes = [note]
    if recording.get(f"{prefix}_kind") == "binary":
        notes.append(f"a body of {byte_size(recording.get(f'{prefix}_size', 0))} was not kept")
    return Http(
        headers=as_dict(recording.get(f"{prefix}_header")),
        body=recording.get(f"{prefix}_body"),
        note="; ".join(filter(None, notes)),
        header_marks=section_marks(incident, f"{prefix}_header"),
        body_marks=section_marks(incident, f"{prefix}_body"),
    )
