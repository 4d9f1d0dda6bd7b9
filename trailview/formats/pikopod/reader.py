"""A pikopod incident bundle, or an array of them."""

from __future__ import annotations

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property

from trailview.events.index import EventIndex
from trailview.files.source import Source
from trailview.formats.api import Period, Reader, fields_of
from trailview.formats.pikopod.loading import Incident, load
from trailview.formats.pikopod.marks import TOKEN_SHAPES, leaves, path_note, section_marks, state_marks, tokens_of
from trailview.model.attachments import Dated, Fields, Http, Offer, Part, Section
from trailview.model.events import Columns, Event, Level, Role, status_level
from trailview.model.facts import Fact
from trailview.model.failures import Chain, Failure
from trailview.model.json import Json, JsonPath
from trailview.model.overview import Candidate, Marker, Summary
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_status, as_text
from trailview.text.times import duration, parse_iso
from trailview.text.words import byte_size, counted, one_line

_INCIDENT, _REQUEST, _RESPONSE = KINDS = ("pikopod.incident", "pikopod.request", "pikopod.response")
_LEVELS = {"WARN": Level.WARN, "INFO": Level.INFO}
_SEVERITIES = {Level.ERROR: "high", Level.WARN: "medium", Level.INFO: "low"}
_REPRODUCIBLE = ("upstream_error", "upstream_unreachable", "rate_limited", "client_error")
_KEPT = frozenset(
    ("schema_version", "fingerprint", "ts", "first_seen", "last_seen", "exported_at", "expires_at", "p", "s", "m")
)


class PikopodReader(Reader):
    name = "pikopod"
    in_sequence = False

    def __init__(self, source: Source, lenient: bool = False) -> None:
        super().__init__(source, lenient)
        self._incidents, self._is_array, self._loads_as_it_is = load(source, lenient)

    @classmethod
    def claims_file(cls, name: str, head: bytes) -> bool:
        keys = set(
            re.findall(
                rb'"(schema_version|exported_at|event|fingerprint|recording|total_matching|contract_version)"\s*:',
                head.lower(),
            )
        )
        return b"".join(head.split()) == b"[]" or (head.lstrip()[:1] in (b"{", b"[") and len(keys) >= 2)

    @classmethod
    def demo(cls, passing: bool = False) -> dict[str, bytes]:
        from trailview.formats.pikopod.demo import generate

        return generate(passing=passing)

    def _numbered(self) -> Iterator[tuple[int, Incident]]:
        """Each incident with the number of the first of its three events."""
        return zip(range(1, 3 * len(self._incidents), 3), self._incidents, strict=True)

    # The first screen

    def first_look(self) -> Summary:
        return self._summary

    @cached_property
    def _summary(self) -> Summary:
        times = [t for incident in self._incidents for t in _times(incident)]
        first = self._incidents[0] if self._incidents else {}
        environment = {**as_dict(first.get("source")), **{key: first[key] for key in ("exported_at",) if key in first}}
        if not self._is_array:
            environment |= {key: first[key] for key in ("contract_version", "expires_at") if first.get(key)}
        markers = (
            Marker(_times(incident)[0], "incident", _title(incident), _level(incident), number)
            for number, incident in self._numbered()
        )
        return Summary(
            self.name,
            None if self._is_array else _fingerprint(first),
            "fail" if self._incidents else "pass",
            one_line(", ".join(sorted({_event(incident).get("upstream", "") for incident in self._incidents} - {""}))),
            "",
            min(times, default=None),
            max(times, default=None),
            3 * len(self._incidents),
            environment,
            tuple(sorted(markers, key=lambda marker: marker.t)),
            tuple(self._candidate(number, incident) for number, incident in self._numbered()),
        )

    def _candidate(self, number: int, incident: Incident) -> Candidate:
        event, times = _event(incident), _times(incident)
        window = (min(parse_iso(event.get("first_seen")) or times[0], *times), max(times))
        return Candidate(
            _fingerprint(incident),
            _title(incident),
            _SEVERITIES[_level(incident)],
            times[0],
            event.get("detail") or _reason(incident) or None,
            None,
            window,
            _fingerprint(incident),
            number,
            _fields(incident),
        )

    # Events

    def index(self, progress: Progress, near: Period | None = None, *, as_agent: bool = False) -> EventIndex:
        def events() -> Iterator[tuple[float, str, Json]]:
            for incident in self._incidents:
                recording = _recording(incident)
                about = {
                    key: value
                    for key, value in incident.items()
                    if key not in ("event", "recording", "schema_version", "source")
                }
                answer = {
                    key: value
                    for key, value in recording.items()
                    if key.startswith("resp_") or key in ("status", "dur_ms", "truncated")
                }
                request = {key: value for key, value in recording.items() if key not in answer}
                payloads = (_event(incident) | about | {"origin": incident.get("source")}, request, answer)
                yield from zip(_times(incident), KINDS, payloads, strict=True)

        return self.index_of(events(), self.source.name)

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        position = (number - 1) // 3
        incident = self._incidents[position]
        link, status = _fingerprint(incident), as_status(_recording(incident).get("status"))
        if kind == _INCIDENT:
            return Role.INCIDENT, _level(incident), 0, link, None
        if kind == _REQUEST:
            return Role.REQUEST, Level.INFO, 0, link, position
        return Role.RESPONSE, status_level(status), status, link, position

    def describe(self, event: Event, partner: Event | None) -> Fact:
        incident = self._incidents[(event.number - 1) // 3]
        recording, about = _recording(incident), _event(incident)
        request, response = _http(incident, "req"), _http(incident, "resp")
        subject = one_line(f"{request.method} {request.url}") + (" ‹with tokens›" if path_note(incident) else "")
        key = f"{request.method} {about.get('endpoint', '')}"
        if event.kind == _REQUEST:
            marks = _marks_under("req", request) | ({("d", "path"): path_note(incident)} if path_note(incident) else {})
            return Fact("→", subject, subject, key=key, parts=(request,), marks=marks)
        if event.kind == _RESPONSE:
            took = recording.get("dur_ms")
            text = subject if took is None else f"{subject} {duration(took)}"
            return Fact(
                f"← {response.status}",
                text,
                subject,
                str(response.status),
                _reason(incident),
                key=key,
                duration=took,
                parts=(response,),
                marks=_marks_under("resp", response),
            )
        marks = state_marks(incident, tokens_of(incident))
        parts: tuple[Part, ...] = (
            request,
            response,
            *([Section("State of the resource", incident["state"], marks)] if "state" in incident else []),
        )
        count = about.get("occurrences", 1)
        phrase = f"{about.get('upstream', 'The provider')}: {_title(incident)}" + (
            f" (seen {count} times)" if count > 1 else ""
        )
        return Fact(
            "incident",
            _title(incident),
            _title(incident),
            f"{about.get('kind', '')} {response.status}",
            _reason(incident),
            one_line(phrase),
            _fingerprint(incident),
            fields=_fields(incident),
            parts=parts,
            marks={("d", "state", *path): mark for path, mark in marks.items()},
        )

    def stated_failures(self) -> list[Failure]:
        merged: dict[str, Failure] = {}
        for number, incident in sorted(self._numbered(), key=lambda entry: -_level(entry[1])):
            recording, reason = _recording(incident), _event(incident).get("detail") or _reason(incident)
            request = one_line(f"{recording.get('method', '')} {recording.get('path', '')}") + (
                " ‹with tokens›" if path_note(incident) else ""
            )
            count, chain = (
                max(_event(incident).get("occurrences", 1), 1),
                Chain(number, (number, number + 1, number + 2)),
            )
            fresh = Failure(
                _times(incident)[0],
                number,
                one_line(_title(incident) + (f": {reason}" if reason else "")),
                None,
                request,
                times=0,
            )
            known = merged.get(_fingerprint(incident), fresh)
            merged[_fingerprint(incident)] = known._replace(
                times=max(known.times, count), chains=(*known.chains, chain)
            )
        return list(merged.values())

    # Ways out

    def origin_of(self, index: EventIndex, request: int) -> str:
        """pikopod stores no host, so the upstream's name stands in, under a domain that never resolves."""
        upstream = as_text(index.event(request).payload.get("upstream")).lower()
        return f"https://{re.sub('[^a-z0-9]+', '-', upstream).strip('-')[:60] or 'upstream'}.invalid/"

    def offers(self, event: int | None) -> list[Offer]:
        if not self._incidents:
            return []
        incident = self._incidents[((event or 1) - 1) // 3]
        file_name = f"incident-{re.sub('[^A-Za-z0-9_]', '', _fingerprint(incident))[:40]}.json"
        path = self.source.path
        as_it_is = (
            self._loads_as_it_is and path is not None and path.name == self.source.lone_file and str(path).isprintable()
        )
        argument = _quoted(os.path.join(os.curdir, str(path) if as_it_is else file_name))
        first = "" if as_it_is else " (save the incident first)"
        only_incidents = "" if _event(incident).get("kind") in _REPRODUCIBLE else " (pikopod cannot replay this kind)"
        document = jsonio.dumps(incident, indent=True)
        if len(document.encode()) > 8 << 20:
            document = jsonio.dumps(incident)
        return [
            Offer(f"the command to reproduce it{only_incidents}{first}", f"pikopod reproduce {argument}"),
            Offer(f"the command to draft a fix{first}", f"pikopod fix {argument}"),
            Offer(f"the command to import it{first}", f"pikopod agent incidents import {argument}"),
            Offer("this incident as a file for pikopod", document + "\n", file_name),
        ]

    def privacy_hints(self) -> PrivacyHints:
        tokens = set().union(*map(tokens_of, self._incidents))
        return PrivacyHints(
            _KEPT, frozenset({"path"}), lambda value: value in tokens or re.fullmatch(TOKEN_SHAPES, value)
        )

    def producer_redaction(self, index: EventIndex) -> Fields:
        listed = [entry for incident in self._incidents for entry in as_dicts(_recording(incident).get("redacted"))]
        tally = Counter(f"{entry.get('m', '').lower()}: {entry.get('s')}{entry.get('p', '')}" for entry in listed)
        total = sum(_recording(incident).get("redactions", 0) for incident in self._incidents)
        return (("replaced in all", str(total)), *((what, str(count)) for what, count in tally.most_common()))

    def event_at(self, index: EventIndex, file: str, line: int) -> int | None:
        return 1 if len(self._incidents) == 1 else None


def _event(incident: Incident) -> dict[str, Json]:
    return as_dict(incident.get("event"))


def _recording(incident: Incident) -> dict[str, Json]:
    return as_dict(incident.get("recording"))


def _fingerprint(incident: Incident) -> str:
    return as_text(_event(incident).get("fingerprint")) or "no fingerprint"


def _level(incident: Incident) -> Level:
    return _LEVELS.get(_event(incident).get("level", ""), Level.ERROR)


def _times(incident: Incident) -> tuple[float, float, float]:
    """When the incident was last seen, and when its recorded request began and ended."""
    event, recording = _event(incident), _recording(incident)
    known = (event.get("last_seen"), recording.get("ts"), event.get("first_seen"), incident.get("exported_at"))
    seen = next((t for t in map(parse_iso, known) if t is not None), 0)
    began = parse_iso(recording.get("ts")) or seen
    return seen, began, began + min(max(recording.get("dur_ms", 0), 0), 10**12)


def _title(incident: Incident) -> str:
    event, recording = _event(incident), _recording(incident)
    change = " → ".join(filter(None, (event.get("before"), event.get("after")))) or as_text(recording.get("status"))
    call = f"{event.get('method') or recording.get('method', '')} {event.get('endpoint') or recording.get('path', '')}"
    return one_line(
        " ".join(
            filter(None, (event.get("kind", "incident").replace("_", " "), event.get("field"), change, "on", call))
        )
    )


def _reason(incident: Incident) -> str:
    """The words in an error response that are real: neither tokens nor placeholders."""
    marks, body = section_marks(incident, "resp_body"), _recording(incident).get("resp_body")
    real = [
        value
        for path, value in leaves(body)
        if path and path not in marks and path[-1] in ("error", "type", "code", "message") and isinstance(value, str)
    ]
    return one_line(", ".join(real[:3])) if _recording(incident).get("status", 0) >= 400 else ""


def _fields(incident: Incident) -> Fields:
    def dated(text: Json, wording: str = "{}") -> Dated | None:
        return None if (t := parse_iso(text)) is None else Dated(t, wording)

    event, expires = _event(incident), dated(incident.get("expires_at"), "{} at the origin")
    is_forgotten = expires is not None and expires.t < datetime.now(UTC).timestamp() * 1000
    return fields_of(
        ("upstream", event.get("upstream")),
        ("seen", dated(event.get("first_seen"), counted(event.get("occurrences", 1), "time") + " from {}")),
        ("category", event.get("category")),
        ("note", event.get("note")),
        ("contract", f"version {incident['contract_version']}" if incident.get("contract_version") else "none"),
        ("origin", as_dict(incident.get("source")).get("host")),
        ("exported", dated(incident.get("exported_at"))),
        ("forgotten", dated(incident["expires_at"], "{} at the origin; this file still works"))
        if is_forgotten
        else ("kept until", expires or "not stated"),
    )


def _http(incident: Incident, side: str) -> Http:
    recording = _recording(incident)
    notes = [
        path_note(incident) if side == "req" else "a body passed 1 MiB and was cut" * recording.get("truncated", False)
    ]
    if recording.get(f"{side}_kind") == "binary":
        notes.append(f"a body of {byte_size(recording.get(f'{side}_size', 0))} was not kept")
    http = Http(
        "",
        "",
        as_status(recording.get("status")),
        as_dict(recording.get(f"{side}_header")),
        recording.get(f"{side}_body"),
        "; ".join(filter(None, notes)),
        section_marks(incident, f"{side}_header"),
        section_marks(incident, f"{side}_body"),
    )
    return (
        http._replace(method=recording.get("method") or "?", url=recording.get("path", ""), status=0)
        if side == "req"
        else http
    )


def _marks_under(side: str, http: Http) -> dict[JsonPath, str]:
    sections = ((f"{side}_header", http.header_marks), (f"{side}_body", http.body_marks))
    return {("d", section, *path): mark for section, marks in sections for path, mark in marks.items()}


def _quoted(path: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", path) + "'" if os.name == "nt" else shlex.quote(path)
