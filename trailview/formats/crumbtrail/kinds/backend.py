"""What a backend records of its requests, jobs and exceptions."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading, Teller
from trailview.formats.crumbtrail.kinds.errors import frame_in
from trailview.formats.crumbtrail.kinds.network import Target, reason_in, target_of
from trailview.formats.crumbtrail.wording import Payload, after, first_of, joined, took, words
from trailview.model.events import Fault, Level, Role, status_fault, status_level
from trailview.model.facts import SAFE_METHODS, Call, Fact, Vantage, Wording
from trailview.model.frames import Frame
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.stacks.parsing import parse_stack
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status
from trailview.text.matching import template

EXCEPTION = Reading(Role.ERROR, Level.ERROR, fault=Fault.EXCEPTION)
_MOST_FRAMES = 200


def _frames(listed: Json) -> tuple[Frame, ...]:
    return tuple(frame_in(frame, "column") for frame in as_dicts(listed)[:_MOST_FRAMES] if frame.get("file"))


def call_site(site: Json) -> tuple[Frame, ...]:
    return _frames([site]) + _frames(as_dict(site).get("stack"))


def _served(d: Payload) -> Target:
    """The request that the backend was working on. A job is none, so it is named in its problem instead."""
    return target_of(words(d, "method"), first_of(d, "url", "pathname", "route"))


def _served_call(d: Payload) -> Call:
    method = words(d, "method")
    url = first_of(d, "url", "pathname", "route")
    return Call(method, url, is_write=method not in SAFE_METHODS, vantage=Vantage.SERVER)


def _job_name(d: Payload) -> str:
    return after("job", words(d, "job"))


def request_start(entry: Entry) -> Fact:
    target = _served(entry.d)
    wording = Wording("server", f"takes {target.subject}")
    return Fact(wording, subject=target.subject, key=target.key, detail=_served_call(entry.d))


def read_request_end(d: Payload) -> Reading:
    status = as_status(d.get("statusCode"))
    return Reading(Role.SERVER, status_level(status), status, status_fault(status))


def request_end(entry: Entry) -> Fact:
    d = entry.d
    target = _served(d)
    status = entry.shape.status
    return Fact(
        Wording("server", joined("answers", status, target.subject, took(d.get("durationMs")))),
        subject=target.subject,
        key=target.key,
        outcome=Outcome.of_status(status),
        problem=Problem(reason_in(d.get("responseBody")), status) if entry.has_failed else None,
        duration=as_number(d.get("durationMs")),
        frames=call_site(d.get("responseCallsite")),
        detail=_served_call(d),
        returned=d.get("responseBody"),
    )


def read_request_error(d: Payload) -> Reading:
    """Its status is usually a stale 200, from before the answer was set."""
    status = as_status(d.get("statusCode"))
    return EXCEPTION._replace(status=status) if status >= 400 else EXCEPTION


def exception(entry: Entry) -> Fact:
    error = as_dict(entry.d.get("error")) or entry.d
    message = _exception_message(error)
    job_name = _job_name(entry.d)
    return Fact(
        Wording("throw", message),
        subject=_served(entry.d).subject,
        key=template(message),
        problem=Problem(f"{message} (in {job_name})" if job_name else message),
        frames=_frames(error.get("frames")) or parse_stack(error.get("stack") or error.get("stk")),
    )


def _exception_message(error: Payload) -> str:
    name = words(error, "name")
    message = first_of(error, "message", "msg", "error")
    if message and name not in ("", "Error"):
        return f"{name}: {message}"
    return message or name or "an exception without a message"


def warning_text(d: Payload) -> str:
    return words(as_dict(d.get("warning")) or d, "name", "message", "msg")


def read_outgoing_call(d: Payload) -> Reading:
    return Reading(Role.OTHER, status=as_status(d.get("status") or d.get("statusCode")))


def read_job_end(d: Payload) -> Reading:
    if d.get("outcome") == "failure":
        return Reading(Role.SERVER, Level.ERROR, fault=Fault.SERVER)
    return Reading(Role.SERVER)


def job(verb: str) -> Teller:
    def tell(entry: Entry) -> Fact:
        d = entry.d
        name = _job_name(d) or "a job"
        word = words(d, "outcome")
        ending = Ending.FAILED if entry.has_failed else Ending.SUCCEEDED
        return Fact(
            Wording("job", joined(verb, words(d, "job"), word, took(d.get("durationMs")))),
            key=name,
            outcome=Outcome(ending, word=word) if word else None,
            problem=Problem(f"{name} failed") if entry.has_failed else None,
            duration=as_number(d.get("durationMs")),
        )

    return tell
