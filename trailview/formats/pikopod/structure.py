"""Which of an incident's fields are structure."""

from __future__ import annotations

from trailview.formats.answers import structure_in_answer
from trailview.model.structure import JOINING, MEASURE, MEDIA_TYPE, ROUTE, WORD, Form, Layout, Structure, by_field

_ANSWER = "recording.resp_body."
_TYPE_OR_STATUS = Structure(Form.WORD, r"[1-5](?:\d\d|xx)|string|number|integer|bool(?:ean)?|object|array|null")
_FIELD_NAMES = Structure(Form.WORD, r"(?a)(?:[A-Za-z_$/.,*~\[\]-]|\d{1,3}(?!\d)){1,400}")

# pikopod refuses a file in which one of its own numbers or times is other text, so none of those may ever go.
_FIELDS = by_field(
    {
        JOINING: """schema_version exported_at expires_at contract_version event.schema_version event.fingerprint
            event.first_seen event.last_seen event.occurrences recording.ts recording.status recording.dur_ms
            recording.req_size recording.resp_size recording.redactions""",
        WORD: """event.upstream event.method event.status_class event.kind event.level event.category
            recording.upstream recording.method recording.req_kind recording.resp_kind recording.redacted.s
            recording.redacted.m""",
        MEASURE: "recording.req_header.content-length recording.resp_header.content-length",
        MEDIA_TYPE: "recording.req_header.content-type recording.resp_header.content-type",
        ROUTE: "event.endpoint recording.path",
        _TYPE_OR_STATUS: "event.before event.after",
        _FIELD_NAMES: "event.field recording.redacted.p",
    }
)


def _structure_of(_file: str, _kind: str, field: str) -> Structure | None:
    if field.startswith(_ANSWER):
        return structure_in_answer(field.removeprefix(_ANSWER))
    return _FIELDS.get(field.casefold())  # As pikopod reads its keys.


LAYOUT = Layout(structure_of=_structure_of)
