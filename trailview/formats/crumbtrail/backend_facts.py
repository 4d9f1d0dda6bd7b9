"""Facts of the events that a backend records: requests, jobs, the database and OpenTelemetry."""

from __future__ import annotations

from collections.abc import Callable

from trailview.formats.crumbtrail.columns import classify, span_status
from trailview.formats.crumbtrail.wording import Payload, brief, first_of, joined, pairs, took, words
from trailview.model.attachments import RowChange
from trailview.model.events import Fault, Level
from trailview.model.facts import Fact
from trailview.model.frames import Frame
from trailview.model.json import Json
from trailview.stacks.parsing import frame_at, parse_stack
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status
from trailview.text.matching import route, template
from trailview.text.words import one_line


def status_fault(status: int) -> Fault | None:
    return Fault.SERVER if status >= 500 else Fault.CLIENT if status >= 400 else None


def error_word(body: Json) -> str:
    """The reason that an error response gives, if redaction left one."""
    body = as_dict(jsonio.opened(body))
    holders = (body, as_dict(body.get("error")), *as_dicts(body.get("errors"))[:1])
    reasons = (holder.get(key) for holder in holders for key in ("error", "code", "message", "detail", "title"))
    told = dict.fromkeys(reason for reason in reasons if isinstance(reason, str) and reason not in ("", "[REDACTED]"))
    return one_line(": ".join(list(told)[:2]), 200)


def _frames(listed: Json) -> tuple[Frame, ...]:
    def whole_number(value: Json) -> int | None:
        return value if type(value) is int else None

    return tuple(
        frame_at(
            words(frame, "file"), whole_number(frame.get("line")), whole_number(frame.get("column")), words(frame, "fn")
        )
        for frame in as_dicts(listed)[:200]
        if frame.get("file")
    )


def _call_site(site: Json) -> tuple[Frame, ...]:
    return _frames([site]) + _frames(as_dict(site).get("stack"))


def _served(d: Payload) -> tuple[str, str]:
    method, url = words(d, "method"), first_of(d, "url", "pathname", "route")
    if not url and d.get("job"):
        return f"job {words(d, 'job')}", f"job {words(d, 'job')}"
    return joined(method, url), joined(method, url and route(url))


def _request_start(d: Payload) -> Fact:
    subject, key = _served(d)
    return Fact("server", f"takes {subject}", subject, key=key)


def _request_end(d: Payload) -> Fact:
    (subject, key), status = _served(d), as_status(d.get("statusCode"))
    fault = status_fault(status)
    return Fact(
        "server",
        joined("answers", status, subject, took(d.get("durationMs"))),
        subject,
        str(status),
        joined(status, error_word(d.get("responseBody"))) if fault else "",
        key=key,
        fault=fault,
        frames=_call_site(d.get("responseCallsite")),
        duration=as_number(d.get("durationMs")),
    )


def _exception(d: Payload) -> Fact:
    error = as_dict(d.get("error")) or d
    name = words(error, "name")
    message = first_of(error, "message", "msg") or (words(d, "error") if error is d else "")
    message = (
        f"{name}: {message}"
        if message and name not in ("", "Error")
        else message or name or "an exception without a message"
    )
    frames = _frames(error.get("frames")) or parse_stack(error.get("stack") or error.get("stk"))
    return Fact(
        "throw", message, _served(d)[0], message=message, key=template(message), fault=Fault.EXCEPTION, frames=frames
    )


def _job(verb: str) -> Callable[[Payload], Fact]:
    def tell(d: Payload) -> Fact:
        subject, key = _served(d)
        outcome, failed = words(d, "outcome"), d.get("outcome") == "failure"
        text = joined(verb, words(d, "job"), outcome, took(d.get("durationMs")))
        return Fact(
            "job",
            text,
            subject,
            outcome,
            f"{subject} failed" if failed else "",
            key=key,
            fault=Fault.SERVER if failed else None,
            duration=as_number(d.get("durationMs")),
        )

    return tell


def _row_write(d: Payload) -> Fact:
    before, after, key = as_dict(d.get("before")), as_dict(d.get("after")), d.get("pk")
    row = words(d, "table") + ("#" + ",".join(map(brief, as_dict(key).values())) if as_dict(key) else "")
    changes = [
        f"{name} {brief(before.get(name), 30)} → {brief(value, 30)}"
        for name, value in after.items()
        if before.get(name) != value
    ]
    text = f"{row} {', '.join(changes[:12])}" if before and changes else joined(words(d, "op"), row)
    return Fact(
        "db",
        one_line(text),
        row,
        key=words(d, "op", "table"),
        frames=_call_site(d.get("callsite")),
        parts=(RowChange(before, after),),
    )


def _database_error(d: Payload) -> Fact:
    reason = first_of(d, "message", "msg") or words(d, "errorName", "code") or "a database error"
    statement = first_of(d, "shape", "sql") or words(d, "op", "table")
    message = joined(reason, statement and f"in {statement}")
    return Fact(
        "db err",
        message,
        message=message,
        key=template(message),
        fault=Fault.EXCEPTION,
        frames=_call_site(d.get("callsite")),
    )


def _statement(d: Payload) -> Fact:
    text = first_of(d, "shape", "sql") or words(d, "op", "table")
    return Fact("db", joined(text, took(d.get("durationMs"))), frames=_call_site(d.get("callsite")))


def _span(d: Payload) -> Fact:
    name, failed = words(d, "name"), classify("backend.otel.span", d, 0)[1] == Level.ERROR
    thrown = next(
        (as_dict(e.get("attributes")) for e in as_dicts(d.get("spanEvents")) if e.get("name") == "exception"), {}
    )
    message = (words(thrown, "exception.message") or words(d, "statusMessage") or f"{name} failed") if failed else ""
    return Fact(
        "span",
        joined(name, span_status(d), took(d.get("durationMs")), failed and f"failed: {message}"),
        name,
        "failed" if failed else str(span_status(d) or "ok"),
        message,
        key=template(name),
        fault=Fault.EXCEPTION if failed else None,
        frames=parse_stack(thrown.get("exception.stacktrace")),
        duration=as_number(d.get("durationMs")),
        span=words(d, "spanId"),
        parent=words(d, "parentSpanId"),
    )


def _backend_log(d: Payload) -> Fact:
    text, failed = words(d, "serviceName", "body"), classify("backend.otel.log", d, 0)[1] == Level.ERROR
    return Fact(
        "log err" if failed else "log",
        text,
        message=text if failed else "",
        key=template(words(d, "severityText") + text),
        fault=Fault.LOGGED if failed else None,
        parent=words(d, "spanId"),
    )


BACKEND_FACTS: dict[str, Callable[[Payload], Fact]] = {
    "backend.req.start": _request_start,
    "backend.req.end": _request_end,
    "backend.req.error": _exception,
    "backend.uncaught": _exception,
    "backend.warning": lambda d: Fact("warn", words(as_dict(d.get("warning")) or d, "name", "message", "msg")),
    "backend.job.start": _job("starts"),
    "backend.job.end": _job("ends"),
    "backend.job.error": _exception,
    "backend.otel.span": _span,
    "backend.otel.log": _backend_log,
    "db.diff": _row_write,
    "db.diff.bulk": lambda d: Fact(
        "db", joined(words(d, "op", "table", "rowCount"), "rows"), key=words(d, "op", "table")
    ),
    "db.error": _database_error,
    "db.statement": _statement,
    "db.read": lambda d: Fact("db", joined("read", words(d, "table"), pairs(d.get("row") or d.get("pk")))),
}
