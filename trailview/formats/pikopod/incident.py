"""One incident, and what it says of itself. Loading has checked the type of every field that is there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from trailview.formats.pikopod.names import Kind
from trailview.model.events import Level
from trailview.model.json import Json, JsonPath
from trailview.text.jsonio import as_dict, as_status, as_text
from trailview.text.times import parse_iso
from trailview.text.words import one_line

_LEVELS = {"WARN": Level.WARN, "INFO": Level.INFO}
_LONGEST_DURATION = 10**12


class Times(NamedTuple):
    """Those of its three events."""

    last_seen: float
    request: float
    response: float


class Incident(NamedTuple):
    position: int  # In the file, from 0.
    stored: dict[str, Json]

    @staticmethod
    def position_of(event_number: int) -> int:
        return (event_number - 1) // len(Kind)

    @property
    def event_numbers(self) -> range:
        first = self.position * len(Kind) + 1
        return range(first, first + len(Kind))

    @property
    def event(self) -> dict[str, Json]:
        return as_dict(self.stored.get("event"))

    @property
    def recording(self) -> dict[str, Json]:
        return as_dict(self.stored.get("recording"))

    @property
    def state(self) -> dict[str, Json]:
        return as_dict(self.stored.get("state"))

    @property
    def fingerprint(self) -> str:
        return as_text(self.event.get("fingerprint")) or "no fingerprint"

    @property
    def level(self) -> Level:
        """Old events have none, and pikopod's alerting counts those as errors."""
        return _LEVELS.get(self.event.get("level", ""), Level.ERROR)

    @property
    def status(self) -> int:
        return as_status(self.recording.get("status"))

    @property
    def occurrences(self) -> int:
        count: int = self.event.get("occurrences", 1)
        return count

    @property
    def times(self) -> Times:
        stated = (
            self.event.get("last_seen"),
            self.recording.get("ts"),
            self.event.get("first_seen"),
            self.stored.get("exported_at"),
        )
        known = [t for t in map(parse_iso, stated) if t is not None]
        last_seen = known[0] if known else 0  # An event needs some time to be placed at.
        began = parse_iso(self.recording.get("ts"))
        if began is None:
            began = last_seen
        duration = min(max(self.recording.get("dur_ms", 0), 0), _LONGEST_DURATION)
        return Times(last_seen, began, began + duration)

    @property
    def title(self) -> str:
        """Such as `upstream error 503 on POST /refunds`."""
        event = self.event
        change = " → ".join(filter(None, (event.get("before"), event.get("after"))))
        method = event.get("method") or self.recording.get("method", "")
        endpoint = event.get("endpoint") or self.recording.get("path", "")
        pieces = (
            event.get("kind", "incident").replace("_", " "),
            event.get("field"),
            change or as_text(self.recording.get("status")),
            f"on {method} {endpoint}",
        )
        return one_line(" ".join(filter(None, pieces)))


def leaves(value: Json, path: JsonPath = ()) -> Iterator[tuple[JsonPath, Json]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from leaves(member, (*path, key))
    elif isinstance(value, list):
        for position, member in enumerate(value):
            yield from leaves(member, (*path, position))
    else:
        yield path, value
