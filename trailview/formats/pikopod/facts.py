"""The facts of an incident's three events."""

from __future__ import annotations

from trailview.formats.pikopod import wording
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.marks import Marks, path_note, state_marks
from trailview.model.attachments import Http, Part, Section
from trailview.model.facts import Fact
from trailview.text.times import duration
from trailview.text.words import one_line


def incident_fact(incident: Incident) -> Fact:
    marks = state_marks(incident)
    parts: list[Part] = [wording.http_request(incident), wording.http_response(incident)]
    if "state" in incident.stored:
        parts.append(Section("State of the resource", incident.state, marks))
    phrase = f"{incident.event.get('upstream', 'The provider')}: {incident.title}"
    if incident.occurrences > 1:
        phrase += f" (seen {incident.occurrences} times)"
    return Fact(
        "incident",
        incident.title,
        incident.title,
        f"{incident.event.get('kind', '')} {incident.status}",
        wording.reason(incident),
        one_line(phrase),
        incident.fingerprint,
        fields=wording.fields(incident),
        parts=tuple(parts),
        marks={("d", "state", *path): mark for path, mark in marks.items()},
    )


def request_fact(incident: Incident) -> Fact:
    request = wording.http_request(incident)
    marks = _marks_in_the_event("req", request)
    if note := path_note(incident):
        marks["d", "path"] = note
    subject = wording.request_line(incident)
    return Fact("→", subject, subject, key=_key(incident), parts=(request,), marks=marks)


def response_fact(incident: Incident) -> Fact:
    response = wording.http_response(incident)
    subject = wording.request_line(incident)
    took = incident.recording.get("dur_ms")
    text = subject if took is None else f"{subject} {duration(took)}"
    return Fact(
        f"← {incident.status}",
        text,
        subject,
        str(incident.status),
        wording.reason(incident),
        key=_key(incident),
        duration=took,
        parts=(response,),
        marks=_marks_in_the_event("resp", response),
    )


def _key(incident: Incident) -> str:
    return f"{incident.recording.get('method') or '?'} {incident.event.get('endpoint', '')}"


def _marks_in_the_event(prefix: str, message: Http) -> Marks:
    marks: Marks = {("d", f"{prefix}_header", *path): mark for path, mark in message.header_marks.items()}
    return marks | {("d", f"{prefix}_body", *path): mark for path, mark in message.body_marks.items()}
