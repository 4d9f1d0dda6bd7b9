"""The facts of an incident's three events."""

from __future__ import annotations

from trailview.formats.pikopod import wording
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.marks import Marks, path_note, state_marks
from trailview.model.attachments import Attachments, Http, Part, Section
from trailview.model.facts import SAFE_METHODS, Call, Fact, Wording
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.text.times import duration
from trailview.text.words import one_line


def incident_fact(incident: Incident) -> Fact:
    phrase = f"{incident.event.get('upstream', 'The provider')}: {incident.title}"
    if incident.occurrences > 1:
        phrase += f" (seen {incident.occurrences} times)"
    return Fact(
        Wording("incident", incident.title, one_line(phrase)),
        subject=incident.title,
        key=incident.fingerprint,
        outcome=Outcome(Ending.FAILED, word=f"{incident.event.get('kind', '')} {incident.status}"),
        problem=_problem(incident),
        attachments=_incident_attachments(incident),
    )


def _incident_attachments(incident: Incident) -> Attachments:
    marks = state_marks(incident)
    parts: list[Part] = [wording.http_request(incident), wording.http_response(incident)]
    if "state" in incident.stored:
        parts.append(Section("State of the resource", incident.state, marks))
    marks_in_the_event: Marks = {("d", "state", *path): mark for path, mark in marks.items()}
    return Attachments(wording.fields(incident), tuple(parts), marks_in_the_event)


def request_fact(incident: Incident) -> Fact:
    request = wording.http_request(incident)
    marks = _marks_in_the_event("req", request)
    if note := path_note(incident):
        marks["d", "path"] = note
    subject = wording.request_line(incident)
    return Fact(
        Wording("→", subject),
        subject=subject,
        key=_key(incident),
        detail=_call(incident),
        attachments=Attachments(parts=(request,), marks=marks),
    )


def response_fact(incident: Incident) -> Fact:
    response = wording.http_response(incident)
    subject = wording.request_line(incident)
    took = incident.recording.get("dur_ms")
    text = subject if took is None else f"{subject} {duration(took)}"
    return Fact(
        Wording(f"← {incident.status}", text),
        subject=subject,
        key=_key(incident),
        outcome=Outcome.of_status(incident.status),
        problem=_problem(incident),
        duration=took,
        detail=_call(incident),
        attachments=Attachments(parts=(response,), marks=_marks_in_the_event("resp", response)),
    )


def _call(incident: Incident) -> Call:
    request = wording.http_request(incident)
    return Call(request.method, request.url, is_write=request.method not in SAFE_METHODS)


def _problem(incident: Incident) -> Problem | None:
    reason = wording.reason(incident)
    return Problem(reason) if reason else None


def _key(incident: Incident) -> str:
    return f"{incident.recording.get('method') or '?'} {incident.event.get('endpoint', '')}"


def _marks_in_the_event(prefix: str, message: Http) -> Marks:
    marks: Marks = {("d", f"{prefix}_header", *path): mark for path, mark in message.header_marks.items()}
    return marks | {("d", f"{prefix}_body", *path): mark for path, mark in message.body_marks.items()}
