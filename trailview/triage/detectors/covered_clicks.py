"""Clicks that were meant for a control went to something that lay over it."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault
from trailview.model.outcomes import Problem
from trailview.triage.cases import Case, Evidence
from trailview.triage.clicks import came_to_nothing, repeated_clicks

_FEWEST_CLICKS = 2
_FEWEST_CLICKS_UNWITNESSED = 3  # Without a replay, nothing shows that the first one closed a dialog.


def detect(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    least = _FEWEST_CLICKS if evidence.witness.effects else _FEWEST_CLICKS_UNWITNESSED
    for clicks in repeated_clicks(evidence, least):
        aim = events.fact(clicks[0]).aim
        if aim is None or aim.covers is None or not came_to_nothing(evidence, clicks):
            continue
        t = events.time(clicks[0])
        label = evidence.witness.name_of(t, aim.covers)
        name = f'"{label}"' if label else aim.covers.name
        yield Case(
            fault=Fault.COVERED,
            problem=Problem(f"{name} is covered by {aim.covers.by}"),
            event=clicks[0],
            t=t,
            headline=f"{name} is covered by {aim.covers.by}, which took {len(clicks)} clicks",
            evidence=tuple(clicks),
            trigger=f"click {name}",
            key=aim.covers.key,
        )
