"""OpenTelemetry's spans and logs."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.kinds.errors import error_fact, frame_in, read_log_level
from trailview.formats.crumbtrail.kinds.span_calls import call_of_span
from trailview.formats.crumbtrail.thrown.console import logged_error
from trailview.formats.crumbtrail.thrown.messages import is_redacted, readable, remark
from trailview.formats.crumbtrail.thrown.values import Thrown, thrown
from trailview.formats.crumbtrail.wording import Payload, first_of, joined, took, words
from trailview.model.events import Fault, Level, Role
from trailview.model.facts import Fact, SpanPlace, Wording
from trailview.model.frames import Stack
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status, as_text
from trailview.text.matching import template

_ERROR_CODES = ("ERROR", "STATUS_CODE_ERROR", 2)
_WRAPPED_IN_GO = ("*fmt.wrapError", "*fmt.wrapErrors")  # Each wrapper puts its words and a colon in front.
_LOWEST_INFO = 9
_LOWEST_WARNING = 13
_LOWEST_ERROR = 17


def read_span(d: Payload) -> Reading:
    """A span that answered with a 5xx has failed, even where nothing set its status."""
    attributes = as_dict(d.get("attributes"))
    status = as_status(attributes.get("http.response.status_code") or attributes.get("http.status_code"))
    if d.get("statusCode") in _ERROR_CODES:
        return Reading(Role.SPAN, Level.ERROR, status, Fault.EXCEPTION)
    if status >= 500:
        return Reading(Role.SPAN, Level.ERROR, status, Fault.SERVER)
    return Reading(Role.SPAN, status=status)


def span(entry: Entry) -> Fact:
    d = entry.d
    name = words(d, "name")
    status = entry.shape.status
    error = _exception_in(_exception_attributes(d), d.get("statusMessage"))
    text = joined(name, status, took(d.get("durationMs")))
    fact = error_fact("span", error)._replace(
        wording=Wording("span", text),
        subject=name,
        key=template(name),
        outcome=Outcome.of_status(status) if status else Outcome(Ending.SUCCEEDED),
        problem=None,
        duration=as_number(d.get("durationMs")),
        detail=SpanPlace(words(d, "spanId"), words(d, "parentSpanId"), call_of_span(d)),
    )
    if not entry.has_failed:
        return fact
    reason = f"failed: {error.problem}" if error.has_words else "failed"
    return fact._replace(
        wording=Wording("span", joined(text, reason)),
        outcome=Outcome(Ending.FAILED),
        problem=error.problem if error.has_words else _unexplained(d, status),
    )


def _unexplained(d: Payload, status: int) -> Problem:
    """An HTTP span may be named by its method alone."""
    attributes = as_dict(d.get("attributes"))
    name = words(d, "name") or "a span"
    path = first_of(attributes, "http.route", "url.path", "http.target", "url.full", "http.url")
    if "/" not in name:
        name = joined(name, readable(path))
    return Problem(name, status) if status >= 400 else Problem(f"{name} failed")


def _exception_attributes(d: Payload) -> Payload:
    """Those of the last exception, since a span may have got over earlier ones."""
    for event in reversed(as_dicts(d.get("spanEvents"))):
        if event.get("name") == "exception":
            return as_dict(event.get("attributes"))
    return as_dict(d.get("attributes"))


def _exception_in(attributes: Payload, other_message: Json = None) -> Thrown:
    """`other_message` stands in where the exception has none."""
    name = first_of(attributes, "exception.type", "error.type")
    if name.isdigit() or name == "_OTHER":  # `error.type` may be an HTTP status.
        name = ""
    message = attributes.get("exception.message") or attributes.get("error.message")
    trace = attributes.get("exception.stacktrace") or attributes.get("code.stacktrace")
    said = readable(message) or readable(other_message) or message
    is_a_code = name.isupper()  # Node's SDK gives an error's code as its type.
    error = thrown(said, trace, code=readable(name)) if is_a_code else thrown(said, trace, name=name)
    if name not in _WRAPPED_IN_GO:
        return error
    context, _, root = error.text.rpartition(": ")
    return error._replace(text=root, context=context)


def read_log(d: Payload) -> Reading:
    """By its number or its text, whichever is worse. Each text has finer steps, such as ERROR2."""
    by_text = read_log_level(as_text(d.get("severityText")).lower().rstrip("234"))
    number = as_number(d.get("severityNumber"))
    if number and number < _LOWEST_INFO and not d.get("severityText"):
        return read_log_level("debug")
    if number is None or number < _LOWEST_WARNING or by_text.level is Level.ERROR:
        return by_text
    return read_log_level("error" if number >= _LOWEST_ERROR else "warn")


def log(entry: Entry) -> Fact:
    d = entry.d
    service = words(d, "serviceName")
    place = SpanPlace(parent=words(d, "spanId"))
    if entry.has_failed:
        return error_fact("log err", _logged(d).within(service))._replace(detail=place)
    error = _exception_in(as_dict(d.get("attributes")))
    said = str(error.problem) if error.has_words else ""
    if not is_redacted(d.get("body")):
        said = ": ".join(filter(None, (words(d, "body"), said)))
    text = ": ".join(filter(None, (service, said or "a line whose text was redacted")))
    label = "warn" if entry.shape.level is Level.WARN else "log"
    return Fact(Wording(label, text), key=template(words(d, "severityText") + text), detail=place)


def _logged(d: Payload) -> Thrown:
    """The recorder's server redacts a log's body, but leaves the attributes of its exception."""
    attributes = as_dict(d.get("attributes"))
    error = _exception_in(attributes)
    if error.has_words:
        return error.within(remark(readable(d.get("body"))))
    in_the_body = logged_error([d.get("body")]).error
    return in_the_body._replace(stacks=in_the_body.stacks or error.stacks or _place_in_the_code(attributes))


def _place_in_the_code(attributes: Payload) -> tuple[Stack, ...]:
    place = {
        "file": first_of(attributes, "code.file.path", "code.filepath"),
        "line": attributes.get("code.line.number") or attributes.get("code.lineno"),
        "fn": first_of(attributes, "code.function.name", "code.function"),
    }
    return ((frame_in(place, "column"),),) if place["file"] else ()
