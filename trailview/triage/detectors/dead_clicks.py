"""A control was clicked again and again, with no effect on the page or the network.

Only a page replay can show that: without one, no click is known to promise an effect.
"""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault
from trailview.model.outcomes import Problem
from trailview.triage.cases import Case, Evidence
from trailview.triage.clicks import came_to_nothing, repeated_clicks

_FEWEST_CLICKS = 3


def detect(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    for clicks in repeated_clicks(evidence, _FEWEST_CLICKS):
        fact = events.fact(clicks[0])
        if fact.aim is None or not fact.aim.promises_effect or not came_to_nothing(evidence, clicks):
            continue
        yield Case(
            fault=Fault.DEAD,
            problem=Problem("nothing happened"),
            event=clicks[0],
            t=events.time(clicks[0]),
            headline=f"{fact.subject} was clicked {len(clicks)} times, and nothing happened",
            evidence=tuple(clicks),
            key=fact.key,
        )
