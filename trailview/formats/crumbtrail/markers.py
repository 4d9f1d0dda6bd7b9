"""A session's markers: from the recorder's lists where it made them, and else from the stream."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator

from trailview.events.index import EventIndex
from trailview.formats.crumbtrail.kinds.table import MARKERS
from trailview.formats.crumbtrail.wording import Payload, first_of, joined, words
from trailview.model.events import Level, Role, Shape, status_level
from trailview.model.json import Json
from trailview.model.overview import Marker, MarkerKind
from trailview.text.jsonio import as_dicts, as_status
from trailview.text.matching import without_origin
from trailview.text.time_units import as_time

_LOGGED_ERROR = r'\{"name":"(?P<name>\w*)","message":"(?P<message>(?:[^"\\]|\\.)*)'


def markers_in_manifest(timeline: Payload) -> tuple[Marker, ...]:
    """The manifest has no console errors, and each of its lists stops at 20."""
    return in_time_order([*_errors(timeline.get("errorMarkers")), *_requests(timeline.get("failedRequests"))])


def markers_in_index(index: Payload) -> tuple[Marker, ...]:
    markers = [*_errors(index.get("errs")), *_requests(index.get("failedReqs"))]
    for t, entry in _timed(index.get("consoleErrors")):
        markers.append(Marker(t, MarkerKind.CONSOLE, _console_text(words(entry, "msg"))))
    for t, entry in _timed(index.get("navs")):
        address = words(entry, "to")  # The recorder leaves a mobile app's empty.
        markers.append(Marker(t, MarkerKind.NAVIGATION, without_origin(address) if address else "a screen", Level.INFO))
    return in_time_order(markers)


def markers_in_stream(events: EventIndex, kinds: Container[str] = MARKERS) -> Iterator[Marker]:
    def makes_a_marker(shape: Shape) -> bool:
        is_notable = shape.is_error or shape.role is Role.NAVIGATION
        return is_notable and shape.kind in MARKERS and shape.kind in kinds

    for number in events.where(makes_a_marker):
        shape = events.shape(number)
        fact = events.fact(number)
        kind = MarkerKind.CONSOLE if shape.role is Role.LOG else MARKERS[shape.kind]
        if kind is MarkerKind.REQUEST:
            text = joined(shape.status or "failed", fact.subject)
        else:
            text = str(fact.problem or fact.subject)
        yield Marker(events.time(number), kind, text, level=shape.level, event=number)


def in_time_order(markers: Iterable[Marker]) -> tuple[Marker, ...]:
    return tuple(sorted(markers, key=lambda marker: marker.t))


def _timed(entries: Json) -> Iterator[tuple[float, Payload]]:
    for entry in as_dicts(entries):
        if (t := as_time(entry.get("t"))) is not None:
            yield t, entry


def _console_text(stored: str) -> str:
    """The index has a line's arguments as JSON text, cut off anywhere. A logged error is told by its message."""
    error = re.search(_LOGGED_ERROR, stored)
    if error is None:
        return stored
    remark = stored[: error.start()].strip().strip('"')
    return ": ".join(filter(None, (remark, error["name"], error["message"])))


def _errors(entries: Json) -> Iterator[Marker]:
    for t, entry in _timed(entries):
        yield Marker(t, MarkerKind.ERROR, words(entry, "msg").removeprefix("Uncaught "))


def _requests(entries: Json) -> Iterator[Marker]:
    for t, entry in _timed(entries):
        status = as_status(entry.get("st", entry.get("status")))
        target = joined(first_of(entry, "m", "method"), words(entry, "url"))
        if status:
            text = joined(status, target)
        else:
            text = joined("failed", target, first_of(entry, "msg", "message"))
        # The recorder also lists an answer of 200 whose body reports a failure.
        level = status_level(status) if status >= 400 else Level.ERROR
        yield Marker(t, MarkerKind.REQUEST, text, level)
