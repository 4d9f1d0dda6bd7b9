"""What a backend records of its requests, jobs and exceptions."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.kinds.errors import LOGGED_ERROR, error_fact, frame_in, read_log_level
from trailview.formats.crumbtrail.kinds.network import Target, reason_in, target_of
from trailview.formats.crumbtrail.thrown.console import logged_error
from trailview.formats.crumbtrail.thrown.messages import readable
from trailview.formats.crumbtrail.thrown.values import Thrown, of_object
from trailview.formats.crumbtrail.wording import Payload, after, first_of, joined, took, words
from trailview.model.events import Fault, Level, Role, Trait, status_fault, status_level
from trailview.model.facts import SAFE_METHODS, Call, Fact, JobStep, Vantage, Wording
from trailview.model.frames import Frame
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status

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
    return Reading(Role.SERVER, status_level(status), status, status_fault(status), trait=Trait.ENDS_SERVING)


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


def read_uncaught(d: Payload) -> Reading:
    """The SDK writes the same kind for a call of `console.error`, which is no crash."""
    return LOGGED_ERROR if d.get("source") == "console.error" else EXCEPTION


def exception(entry: Entry) -> Fact:
    d = entry.d
    is_logged = entry.shape.fault is Fault.LOGGED
    error = _error_of(d, is_logged=is_logged).within(_job_name(d))
    fact = error_fact("log err" if is_logged else "throw", error, call_site(d.get("responseCallsite")))
    return fact._replace(subject=_served(d).subject)


def _error_of(d: Payload, *, is_logged: bool) -> Thrown:
    recorded = as_dict(d.get("error")) or d
    if is_logged and not recorded.get("stack") and recorded.get("name") in (None, "Error"):
        return logged_error([recorded.get("message")]).error  # The arguments, joined by the SDK.
    error = of_object(recorded)
    frames = _frames(recorded.get("frames"))
    return error._replace(stacks=(*error.stacks, frames)) if frames else error


def warning_text(d: Payload) -> str:
    return words(as_dict(d.get("warning")) or d, "name", "message", "msg")


def read_log(d: Payload) -> Reading:
    return read_log_level(first_of(d, "level", "lv").lower())


def read_outgoing_call(d: Payload) -> Reading:
    return Reading(Role.SERVER, status=as_status(d.get("status") or d.get("statusCode")))


def outgoing_call(entry: Entry) -> Fact:
    d = entry.d
    call = _served_call(d)._replace(vantage=Vantage.OUTGOING)
    call = call._replace(url=call.url or words(d, "service", "operation"))
    target = target_of(call.method, call.url)
    outcome = Outcome.of_status(entry.shape.status)
    return Fact(
        Wording("server", joined("calls", target.subject, str(outcome), took(d.get("durationMs")), words(d, "error"))),
        subject=target.subject,
        key=target.key,
        outcome=outcome,
        duration=as_number(d.get("durationMs")),
        detail=call,
    )


def read_job_end(d: Payload) -> Reading:
    if d.get("outcome") == "failure":
        return Reading(Role.SERVER, Level.ERROR, fault=Fault.SERVER, trait=Trait.JOB_STEP)
    return Reading(Role.SERVER, trait=Trait.JOB_STEP)


def job_start(entry: Entry) -> Fact:
    d = entry.d
    attempt = as_number(d.get("attempt"))
    again = f"(attempt {words(d, 'attempt')})" if attempt is not None and attempt > 1 else ""
    wording = Wording("job", joined("starts", words(d, "job"), again))
    return Fact(wording, key=_job_name(d) or "a job", detail=_job_step(d, has_ended=False))


def job_end(entry: Entry) -> Fact:
    d = entry.d
    name = _job_name(d) or "a job"
    word = words(d, "outcome")
    ending = Ending.FAILED if entry.has_failed else Ending.SUCCEEDED
    return Fact(
        Wording("job", joined("ends", words(d, "job"), word, took(d.get("durationMs")))),
        key=name,
        outcome=Outcome(ending, word=word) if word else None,
        problem=Problem(f"{name} failed") if entry.has_failed else None,
        duration=as_number(d.get("durationMs")),
        detail=_job_step(d, has_ended=True),
    )


def job_error(entry: Entry) -> Fact:
    d = entry.d
    return exception(entry)._replace(duration=as_number(d.get("durationMs")), detail=_job_step(d, has_ended=True))


def _job_step(d: Payload, *, has_ended: bool) -> JobStep:
    return JobStep(words(d, "job"), readable(words(d, "jobId")) or readable(words(d, "requestId")), has_ended)
