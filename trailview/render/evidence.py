"""Lines for what a reference turned out to be."""

from __future__ import annotations

from trailview.export.evidence import Evidence
from trailview.render.json_tree import json_lines
from trailview.render.lines import Line
from trailview.render.overview import candidate_lines
from trailview.text.times import Clock


def evidence_lines(evidence: Evidence, clock: Clock) -> list[Line]:
    if evidence.candidate is not None:
        return candidate_lines(evidence.candidate, clock)
    if evidence.record is not None:
        return json_lines(evidence.record)
    return []
