"""The recorder's severe candidates that no failure bears out. They do not change the verdict."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from trailview.events.index import EventIndex
from trailview.model.failures import Failure
from trailview.model.overview import Candidate


def suspicions_among(
    candidates: Sequence[Candidate], failures: Sequence[Failure], index: EventIndex
) -> list[Candidate]:
    """A candidate is confirmed where it is anchored on one of a failure's own events."""
    severe = [candidate for candidate in candidates if candidate.is_severe]
    if not severe:
        return []
    events = {number for failure in failures for chain in failure.chains for number in chain.events}
    times = {*map(index.time, events), *(failure.t for failure in failures)} - {None}
    links = set(map(index.link, events)) - {None}

    def is_confirmed(candidate: Candidate) -> bool:
        return candidate.t in times or candidate.link in links or candidate.event in events

    return list(filterfalse(is_confirmed, severe))
