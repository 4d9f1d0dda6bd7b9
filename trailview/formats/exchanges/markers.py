"""The overview of a recording that has no index of its own. Its markers are its pages and its errors."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.overview import Marker, MarkerKind, Overview

_KINDS = {
    Role.NAVIGATION: MarkerKind.NAVIGATION,
    Role.RESPONSE: MarkerKind.REQUEST,
    Role.LOG: MarkerKind.CONSOLE,
    Role.STEP: MarkerKind.STEP,
}


def with_the_stream(known: Overview, events: EventIndex) -> Overview:
    notable = events.where(lambda shape: shape.is_error or shape.role is Role.NAVIGATION)
    return known._replace(
        start=events.span.start if events.span else None,
        end=events.span.end if events.span else None,
        event_count=len(events),
        markers=tuple(_marker(events, number) for number in notable),
        is_complete=True,
    )


def _marker(events: EventIndex, number: int) -> Marker:
    shape = events.shape(number)
    fact = events.fact(number)
    kind = _KINDS.get(shape.role, MarkerKind.ERROR)
    if kind is MarkerKind.REQUEST:
        text = f"{shape.status if shape.status >= 400 else 'failed'} {fact.subject}"
    else:
        text = str(fact.problem or fact.subject)
    return Marker(events.time(number), kind, text, level=shape.level, event=number)
