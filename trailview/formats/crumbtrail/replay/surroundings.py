"""What a session's stream says about its pages: their addresses, their loads, and the copies taken at a flag."""

from __future__ import annotations

from functools import partial

from trailview.events.index import EventIndex
from trailview.formats.crumbtrail.wording import words
from trailview.model.events import Role
from trailview.model.replay import Navigation, Still, Surroundings
from trailview.text.jsonio import as_dict, as_text

_LONGEST_URL = 2000


def surroundings_in(events: EventIndex) -> Surroundings:
    visits = []
    loads = []
    for number in events.with_role(Role.NAVIGATION):
        d = events.event(number).payload
        is_in_a_frame = as_dict(d.get("frame")).get("top") is False
        if is_in_a_frame or not d.get("to"):
            continue
        visits.append(Navigation(events.time(number), as_text(d["to"])[:_LONGEST_URL]))
        if words(d, "tr") == "init":
            loads.append(events.time(number))
    copies = events.where(lambda shape: shape.kind == "dom.snap")
    return Surroundings(
        visits=visits,
        loads=loads,
        actions=[events.time(number) for number in events.with_role(Role.ACTION, Role.INPUT)],
        stills=[Still(events.time(number), partial(_html_of, events, number)) for number in copies],
        first_paints=_first_paints(events),
    )


def _first_paints(events: EventIndex) -> list[float]:
    """Looking at the bytes first spares parsing the many other measurements."""
    measurements = events.where(lambda shape: shape.kind == "perf")
    likely = [number for number in measurements if b"fcp" in events.raw(number)]
    return [events.time(number) for number in likely if events.event(number).payload.get("metric") == "fcp"]


def _html_of(events: EventIndex, number: int) -> str:
    return as_text(events.event(number).payload.get("html"))
