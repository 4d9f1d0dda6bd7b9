"""Where a mark stands: at a time, a kind and a rank, which neither finalizing nor a scrub changes."""

from __future__ import annotations

from collections.abc import Iterable

from trailview.events.index import EventIndex
from trailview.model.marks import Mark, Placed


def mark_on(events: EventIndex, number: int, remark: str, session: str | None) -> Mark:
    t = events.time(number)
    kind = events.shape(number).kind
    return Mark(number, remark, session, t=t, kind=kind, rank=events.of_kind(t, kind).index(number))


def event_of(mark: Mark, events: EventIndex) -> int | None:
    """None rather than a neighbour, of which the remark would not be true."""
    if mark.t is not None and (alike := events.of_kind(mark.t, mark.kind)):
        return alike[mark.rank] if mark.rank < len(alike) else None
    # Written by hand, or a scrub has replaced its kind.
    if mark.event in events and mark.t in (None, events.times[mark.event]):
        return mark.event
    return None


def placed(events: EventIndex, *, senders: Iterable[Mark], own: Iterable[Mark]) -> list[Placed]:
    """Those that find their event, in its order."""
    found = []
    for marks, is_senders in ((senders, True), (own, False)):
        for mark in marks:
            if (number := event_of(mark, events)) is not None:
                found.append(Placed(number, mark, is_senders=is_senders))
    return sorted(found, key=lambda each: events.sort_key(each.event))
