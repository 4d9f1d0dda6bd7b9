"""Which of a run's files are derived, and which of its fields are structure."""

from __future__ import annotations

import re

from trailview.formats.mcec.names import ENVIRONMENT, REPORT, SESSION
from trailview.model.structure import JOINING, MEASURE, MEDIA_TYPE, WORD, FileRole, Form, Layout, Structure, by_field

_OWN_FILE = Structure(Form.WORD, r"environment\.json|failure-summary\.md|tool-calls\.jsonl|screenshot[a-z-]*\.png")
_FIELDS = by_field(
    {
        JOINING: "ts at timestamp startedAt sessionId direction steps.at payload.id payload.jsonrpc",
        WORD: """method steps.name steps.status mcecVersion payload.method payload.params.name payload.error.code
            payload.params.arguments.by payload.params.arguments.action payload.result.content.type
            payload.result.protocolVersion""",
        MEASURE: "payload.params.arguments.timeout payload.params.arguments.handle",
        MEDIA_TYPE: "payload.result.content.mimeType",
        _OWN_FILE: "artifacts",
    }
)
_IN_AN_ANSWER = re.compile(r"payload\.result\.(?:content\.text|structuredContent)\.(.*)")
_OF_AN_ANSWER = by_field(
    {
        JOINING: "sessionId result.handle result.window.handle",
        WORD: "error.code error.category warnings.code result.action result.by result.encoding",
    }
)
_CONTROL_TYPE = re.compile(r"result\.(?:tree|element)(?:\.children)*\.controlType")


def layout(transcript: str) -> Layout:
    def role_of(file: str) -> FileRole:
        if file in (transcript, SESSION, ENVIRONMENT):
            return FileRole.RECORDS
        return FileRole.RETELLING if file == REPORT else FileRole.OTHER

    return Layout(role_of, _structure_of)


def _structure_of(_file: str, _kind: str, field: str) -> Structure | None:
    answer = _IN_AN_ANSWER.fullmatch(field)
    if answer is None:
        return _FIELDS.get(field)
    return WORD if _CONTROL_TYPE.fullmatch(answer[1]) else _OF_AN_ANSWER.get(answer[1])
