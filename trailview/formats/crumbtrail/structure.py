"""Which of a session's files are derived, and which of its fields are structure."""

from __future__ import annotations

import re

from trailview.formats.answers import structure_in_answer
from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.kinds.table import KINDS
from trailview.formats.crumbtrail.replay.strings import fields_of_strings
from trailview.model.structure import (
    ERROR_TYPE,
    FUNCTION,
    JOINING,
    MEASURE,
    MEDIA_TYPE,
    OPERATION,
    ROUTE,
    SOURCE_FILE,
    TERM,
    TRACE,
    WORD,
    FileRole,
    Form,
    Layout,
    Structure,
    by_field,
)

_CHUNK = re.compile(r"replay-\d{1,9}\.json(?:\.gz)?")
_NAMED_KEY = Structure(Form.WORD, r"Enter|Tab|Escape|Backspace|Delete|Char|Arrow\w{2,5}|Page(?:Up|Down)|Home|End")
_REDACTED_PATH = Structure(Form.WORD, r"(?a)(?:[A-Za-z_$.-]|\[\w{1,12}\]){1,200}")

_OF_EVERY_EVENT = by_field({JOINING: "t k sessionId offsetMs schemaVersion", WORD: "platform sdk.name sdk.version"})
_OF_KNOWN_KINDS = by_field(
    {
        JOINING: """d.t d.at d.sessionId d.requestId d.traceId d.spanId d.parentSpanId d.bugId d.el.sig d.el.sigRef
            d.covered.sig d.spanEvents.t d.hdrs.traceparent d.hdrs.x-crumbtrail-request-id
            d.hdrs.x-crumbtrail-session-id""",
        MEASURE: """d.dur d.duration d.durationMs d.line d.col d.seq d.attempt d.bytes d.count d.rowCount d.dt d.pos
            d.x d.y d.total d.heap d.dom d.size d.startTime d.delay d.transferSize d.scrollW d.clientW d.overflowX
            d.severityNumber d.bytesRecorded d.dropped d.droppedEventCount d.bodyMeta.bytes d.error.statusCode
            d.error.status d.viewport.w d.viewport.h d.hdrs.content-length d.responseHeaders.content-length
            d.attributes.http.response.status_code d.attributes.http.status_code d.box.w d.box.h d.box.viewportPct
            d.covered.box.w d.covered.box.h d.covered.box.viewportPct""",
        WORD: """d.method d.m d.st d.status d.statusCode d.op d.lv d.level d.ev d.dir d.tr d.navType d.kind d.metric
            d.initiatorType d.eventType d.transport d.engine d.table d.outcome d.phase d.severityText d.errorName
            d.error.name d.error.code d.el.tag d.el.type d.covered.tag d.gql.op d.gql.name d.redaction.policy
            d.spanEvents.name d.attributes.http.request.method d.attributes.http.method
            d.attributes.db.system d.attributes.db.operation d.attributes.db.sql.table d.attributes.exception.type
            d.spanEvents.attributes.exception.type d.serviceName target.role""",
        TERM: """d.redaction.fields.reason d.redaction.fields.action d.correlation.status
            d.correlation.sessionIdSource d.correlation.requestIdSource""",
        _REDACTED_PATH: "d.redaction.fields.path",
        MEDIA_TYPE: "d.hdrs.content-type d.responseHeaders.content-type d.bodyMeta.ct",
        ERROR_TYPE: "d.name d.args.name",
        ROUTE: """d.url d.pathname d.route d.toOrigin d.fromOrigin d.frame.origin d.el.href d.attributes.http.route
            d.attributes.url.full d.attributes.url.path d.attributes.http.url d.attributes.http.target""",
        SOURCE_FILE: "d.file",
        TRACE: """d.msg d.message d.stk d.stack d.componentStk d.args d.args.stack d.args.message d.error d.error.stack
            d.error.message d.statusMessage d.attributes.exception.stacktrace d.attributes.exception.message
            d.spanEvents.attributes.exception.stacktrace d.spanEvents.attributes.exception.message""",
    }
)
# The first of these that a kind begins with counts.
_OF_SOME_KINDS = {
    ("net",): by_field({JOINING: "d.id", WORD: "d.state d.type", MEASURE: "d.code"}),
    ("nav",): by_field({ROUTE: "d.from d.to d.path d.name", WORD: "d.action d.source"}),
    ("perf",): by_field({ROUTE: "d.name", MEASURE: "d.value d.domContentLoadedEventEnd d.loadEventEnd"}),
    ("backend.otel.span",): by_field({OPERATION: "d.name"}),
    ("backend.job",): by_field({JOINING: "d.jobId", WORD: "d.job d.queue"}),
    ("err", "rej", "native-crash", "backend.", "db.error"): by_field({WORD: "d.source d.name d.code d.thread"}),
    ("key",): by_field({_NAMED_KEY: "d.key d.code"}),
    ("stor",): by_field({WORD: "d.type"}),
    ("vis", "app-lifecycle", "media.", "session.", "capture", "tab."): by_field(
        {WORD: "d.state d.source d.action d.reason d.code d.decision d.capability d.surface"}
    ),
}
_ANSWER = re.compile(r"(?:net(?:\.res)? d\.(?:body|bodyMeta\.data)|\S+ d\.responseBody)\.(.*)")
_FRAME = re.compile(r"d\.(?:error\.(?:cause\.)*frames|(?:callsite|responseCallsite)(?:\.stack)?)\.(\w+)")
_OF_A_FRAME = by_field({SOURCE_FILE: "file", MEASURE: "line column col", FUNCTION: "fn"})
_SUMMARY = re.compile(r"d\.(?:\w+Summary|redaction\.summaries)\.(\w+)")
_OF_A_SUMMARY = by_field({TERM: "kind action reason", MEASURE: "originalLength limit redactedFields"})

_STATE = Structure(
    Form.WORD,
    r"true|false|polite|assertive|off|error|danger|warning|hidden|(?:display: ?(?:none|block)|visibility: ?hidden);?",
)
_OF_THE_PAGE = by_field(
    {
        WORD: "attributes.role attributes.type",
        _STATE: """attributes.aria-hidden attributes.aria-live attributes.aria-invalid attributes.aria-disabled
            attributes.aria-busy attributes.aria-modal attributes.class attributes.style""",
        ROUTE: "url attributes.href",
    }
)

_OF_FILES = {
    names.META: by_field(
        {JOINING: "id start end finalization.finalizedAt", ROUTE: "url", WORD: "platform sdk.name sdk.version"}
    ),
    names.SIGNATURES: by_field(
        {
            JOINING: "schemaVersion entries.id entries.sig entries.firstSeen entries.firstEventKind",
            WORD: "entries.tag entries.desc.tag entries.desc.type",
            ROUTE: "entries.desc.href",
        }
    ),
}
# The recorder's summaries nest the same few records in many places, so these go by their last key.
_IN_SUMMARIES = by_field(
    {
        JOINING: """t k id start end schemaVersion sessionId requestId traceId spanId sig candidateId candidateIds
            rootCauseId windowId offsetMs seq v base format startedAt""",
        WORD: """kind detector severity confidence method m st status statusCode op lv level table engine tr policy
            reason action causalRole attributionConfidence causes codec masking plane support errorCode""",
        ROUTE: "url to from route pathname",
        SOURCE_FILE: "file frame",
        TRACE: "msg message title stk stack",
        FUNCTION: "fn",
    }
)
_DATA_IN_SUMMARIES = re.compile(
    r"(?i)(?:^|\.)(?:after|before|pk|rows?|\w*body|data|payload|\w*headers|hdrs|args|\w*attributes|items|flags|config"
    r"|user|identity|metadata|values?)(?:\.|$)"
)
_COUNT = re.compile(r"e|dur|evts|line|col|column|score|ratio|entries|occurrences|\w*(?:Ms|At|[Cc]ount|[Bb]ytes|Chunks)")
_ALIASES = (
    ("d.bodyMeta.data", "d.body"),
    ("entries.desc", "d.el"),
    ("entries.path", "d.el.path"),
    ("entries.tag", "d.el.tag"),
)


def _role_of(file: str) -> FileRole:
    if file in (*names.STREAMS, names.META, names.SIGNATURES):
        return FileRole.RECORDS
    if file == names.REPLAY or _CHUNK.fullmatch(file):
        return FileRole.PAGE
    if file in (names.MANIFEST, names.INDEX, names.CANDIDATES, names.TRUNCATED):
        return FileRole.SUMMARY
    if file in names.HOT or file.startswith(names.HOT_FOLDER):
        return FileRole.RETELLING
    return FileRole.OTHER


def _structure_of(file: str, kind: str, field: str) -> Structure | None:
    if file in _OF_FILES:
        return _OF_FILES[file].get(field)
    if field.startswith("page.") and _CHUNK.fullmatch(file):
        return _OF_THE_PAGE.get(field.removeprefix("page."))
    if _role_of(file) in (FileRole.RECORDS, FileRole.OTHER):  # A lone stream can have any name.
        return _OF_EVERY_EVENT.get(field) or _in_payload(kind, field)
    return _in_summary(field)


def _in_payload(kind: str, field: str) -> Structure | None:
    if kind not in KINDS:
        return None
    if answer := _ANSWER.fullmatch(f"{kind} {field}"):
        return structure_in_answer(answer[1])
    if frame := _FRAME.fullmatch(field):
        return _OF_A_FRAME.get(frame[1])
    if summary := _SUMMARY.fullmatch(field):
        return _OF_A_SUMMARY.get(summary[1])
    for beginnings, fields in _OF_SOME_KINDS.items():
        if kind.startswith(beginnings):
            return fields.get(field) or _OF_KNOWN_KINDS.get(field)
    return _OF_KNOWN_KINDS.get(field)


def _in_summary(field: str) -> Structure | None:
    """Outside what they quote of the app's data, the numbers are the recorder's own counts."""
    if _DATA_IN_SUMMARIES.search(field):
        return None
    if field.endswith("artifacts.path"):
        return WORD
    key = field.rpartition(".")[2]
    if key in _IN_SUMMARIES:
        return _IN_SUMMARIES[key]
    return MEASURE if _COUNT.fullmatch(key) or field.startswith("stats.") else None


LAYOUT = Layout(
    _role_of, _structure_of, kind_field="k", aliases=_ALIASES, page_table="s", page_fields=fields_of_strings
)
