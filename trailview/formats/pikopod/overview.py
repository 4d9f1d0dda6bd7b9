"""An export as a whole: its markers and candidates, and what it says failed."""

from __future__ import annotations

from trailview.formats.pikopod import wording
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.loading import Export
from trailview.formats.pikopod.names import NAME, Kind
from trailview.model.events import Level
from trailview.model.failures import StatedFailure
from trailview.model.json import Json
from trailview.model.overview import Candidate, Marker, MarkerKind, Overview
from trailview.model.verdicts import Opinion, Verdict
from trailview.text.jsonio import as_dict
from trailview.text.times import parse_iso
from trailview.text.words import one_line

_SEVERITIES = {Level.ERROR: "high", Level.WARN: "medium", Level.INFO: "low"}


def opinion_of(export: Export) -> Opinion:
    if not export.incidents:
        return Opinion(Verdict.PASS, is_declared=True)
    return Opinion(Verdict.FAIL, export.incidents[0].title, is_declared=True)


def failures_of(export: Export) -> list[StatedFailure]:
    """One for each fingerprint. Its count is pikopod's own, which a second export of it does not add to."""
    failures: dict[str, StatedFailure] = {}
    for incident in sorted(export.incidents, key=lambda incident: -incident.level):
        known = failures.get(incident.fingerprint) or _failure(incident)
        failures[incident.fingerprint] = known._replace(times=max(known.times, incident.occurrences))
    return list(failures.values())


def _failure(incident: Incident) -> StatedFailure:
    explanation = wording.explanation(incident)
    return StatedFailure(
        message=one_line(f"{incident.title}: {explanation}" if explanation else incident.title),
        t=incident.times.last_seen,
        event=incident.event_numbers[0],
        request=wording.request_line(incident),
        events=tuple(incident.event_numbers),
        provider=one_line(incident.event.get("upstream", "")),
    )


def overview_of(export: Export) -> Overview:
    incidents = export.incidents
    times = [t for incident in incidents for t in incident.times]
    upstreams = {incident.event.get("upstream", "") for incident in incidents} - {""}
    return Overview(
        format=NAME,
        id=incidents[0].fingerprint if incidents and not export.is_array else None,
        app=one_line(", ".join(sorted(upstreams))),
        start=min(times, default=None),
        end=max(times, default=None),
        event_count=len(Kind) * len(incidents),
        environment=_environment(export),
        markers=tuple(sorted(map(_marker, incidents), key=lambda marker: marker.t)),
        candidates=tuple(map(_candidate, incidents)),
    )


def _environment(export: Export) -> dict[str, Json]:
    if not export.incidents:
        return {}
    first = export.incidents[0].stored
    keys = ["exported_at"] if export.is_array else ["exported_at", "contract_version", "expires_at"]
    return as_dict(first.get("source")) | {key: first[key] for key in keys if first.get(key)}


def _marker(incident: Incident) -> Marker:
    t = incident.times.last_seen
    return Marker(t, MarkerKind.INCIDENT, incident.title, level=incident.level, event=incident.event_numbers[0])


def _candidate(incident: Incident) -> Candidate:
    times = list(incident.times)
    first_seen = parse_iso(incident.event.get("first_seen"))
    start = min(times) if first_seen is None else min(first_seen, *times)
    return Candidate(
        id=incident.fingerprint,
        title=incident.title,
        severity=_SEVERITIES[incident.level],
        t=incident.times.last_seen,
        message=wording.explanation(incident) or None,
        window=(start, max(times)),
        link=incident.fingerprint,
        event=incident.event_numbers[0],
        fields=wording.fields(incident),
    )
