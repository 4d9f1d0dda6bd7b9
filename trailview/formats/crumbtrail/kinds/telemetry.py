"""OpenTelemetry's spans and logs."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.kinds.errors import read_log_level
from trailview.formats.crumbtrail.kinds.span_calls import call_of_span
from trailview.formats.crumbtrail.wording import Payload, joined, took, words
from trailview.model.events import Fault, Level, Role
from trailview.model.facts import Fact, SpanPlace, Wording
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.stacks.parsing import parse_stack
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status, as_text
from trailview.text.matching import template

_ERROR_CODES = ("ERROR", "STATUS_CODE_ERROR", 2)
_LOWEST_WARNING = 13
_LOWEST_ERROR = 17


def read_span(d: Payload) -> Reading:
    attributes = as_dict(d.get("attributes"))
    status = as_status(attributes.get("http.response.status_code") or attributes.get("http.status_code"))
    if d.get("statusCode") in _ERROR_CODES:
        return Reading(Role.SPAN, Level.ERROR, status, Fault.EXCEPTION)
    return Reading(Role.SPAN, status=status)


def span(entry: Entry) -> Fact:
    d = entry.d
    name = words(d, "name")
    status = entry.shape.status
    thrown = _exception_attributes(d)
    text = joined(name, status, took(d.get("durationMs")))
    fact = Fact(
        Wording("span", text),
        subject=name,
        key=template(name),
        outcome=Outcome.of_status(status) if status else Outcome(Ending.SUCCEEDED),
        duration=as_number(d.get("durationMs")),
        frames=parse_stack(thrown.get("exception.stacktrace")),
        detail=SpanPlace(words(d, "spanId"), words(d, "parentSpanId"), call_of_span(d)),
    )
    if not entry.has_failed:
        return fact
    message = words(thrown, "exception.message") or words(d, "statusMessage") or f"{name} failed"
    return fact._replace(
        wording=Wording("span", joined(text, f"failed: {message}")),
        outcome=Outcome(Ending.FAILED),
        problem=Problem(message),
    )


def _exception_attributes(d: Payload) -> Payload:
    for event in as_dicts(d.get("spanEvents")):
        if event.get("name") == "exception":
            return as_dict(event.get("attributes"))
    return {}


def read_log(d: Payload) -> Reading:
    """By its number or its text, whichever is worse. Each text has finer steps, such as ERROR2."""
    by_text = read_log_level(as_text(d.get("severityText")).lower().rstrip("234"))
    number = as_number(d.get("severityNumber"))
    if number is None or number < _LOWEST_WARNING or by_text.level is Level.ERROR:
        return by_text
    return read_log_level("error" if number >= _LOWEST_ERROR else "warn")


def log(entry: Entry) -> Fact:
    text = ": ".join(filter(None, (words(entry.d, "serviceName"), words(entry.d, "body"))))
    return Fact(
        Wording("log err" if entry.has_failed else "log", text),
        key=template(words(entry.d, "severityText") + text),
        problem=Problem(text) if entry.has_failed else None,
        detail=SpanPlace(parent=words(entry.d, "spanId")),
    )
