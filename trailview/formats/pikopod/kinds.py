"""An incident as three events, and what each means. What failed is pikopod's to say: see `overview`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from trailview.events.reading import EventRecord
from trailview.formats.pikopod.facts import incident_fact, request_fact, response_fact
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.names import Kind
from trailview.model.events import Columns, Event, Level, Role, Shape, status_level
from trailview.model.facts import Fact
from trailview.model.json import Json

_TOLD_ELSEWHERE = ("event", "recording", "schema_version", "source")
_OF_THE_RESPONSE = ("status", "dur_ms", "truncated")


class _Meaning(NamedTuple):
    shape: Callable[[Incident], Shape]
    tell: Callable[[Incident], Fact]


def _incident_shape(incident: Incident) -> Shape:
    return Shape(Kind.INCIDENT.value, Role.INCIDENT, incident.level)


def _request_shape(_incident: Incident) -> Shape:
    return Shape(Kind.REQUEST.value, Role.REQUEST, Level.INFO)


def _response_shape(incident: Incident) -> Shape:
    return Shape(Kind.RESPONSE.value, Role.RESPONSE, status_level(incident.status), incident.status)


_KINDS = {
    Kind.INCIDENT: _Meaning(_incident_shape, incident_fact),
    Kind.REQUEST: _Meaning(_request_shape, request_fact),
    Kind.RESPONSE: _Meaning(_response_shape, response_fact),
}


def records_of(incident: Incident) -> Iterator[EventRecord]:
    about = {key: value for key, value in incident.stored.items() if key not in _TOLD_ELSEWHERE}
    response = {
        key: value for key, value in incident.recording.items() if key.startswith("resp_") or key in _OF_THE_RESPONSE
    }
    request = {key: value for key, value in incident.recording.items() if key not in response}
    times = incident.times
    yield EventRecord(
        times.last_seen, Kind.INCIDENT, incident.event | about | {"origin": incident.stored.get("source")}
    )
    yield EventRecord(times.request, Kind.REQUEST, request)
    yield EventRecord(times.response, Kind.RESPONSE, response)


class IncidentKinds:
    def __init__(self, incidents: Sequence[Incident]) -> None:
        self._incidents = incidents

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        incident = self._incidents[Incident.position_of(number)]
        pair = None if kind == Kind.INCIDENT else incident.position
        return _KINDS[Kind(kind)].shape(incident), incident.fingerprint, pair

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        return _KINDS[Kind(event.kind)].tell(self._incidents[Incident.position_of(event.number)])

    def expand(self, event: Event) -> dict[str, Json]:
        return event.stored
