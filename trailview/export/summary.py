"""The JSON of `summary`, and those of its parts that other replies repeat."""

from __future__ import annotations

from trailview.export.replies import JsonObject
from trailview.model.overview import Candidate, Marker, Overview
from trailview.model.verdicts import Judgement


def summary_json(overview: Overview, judgement: Judgement, path: str) -> JsonObject:
    return {
        "format": overview.format,
        "id": overview.id,
        "path": path,
        **verdicts_json(judgement),
        "start": overview.start,
        "end": overview.end,
        "eventCount": overview.event_count,
        "environment": dict(overview.environment),
        "markers": [_marker_json(marker) for marker in overview.markers],
        "candidates": [candidate_json(candidate) for candidate in overview.candidates],
    }


def verdicts_json(judgement: Judgement) -> JsonObject:
    return {"verdict": judgement.verdict.value, "recorderVerdict": judgement.recorder.verdict.value}


def _marker_json(marker: Marker) -> JsonObject:
    return {"t": marker.t, "kind": marker.kind.value, "text": marker.text}


def candidate_json(candidate: Candidate) -> JsonObject:
    window = None
    if candidate.window is not None:
        start, end = candidate.window
        window = {"start": start, "end": end}
    return {
        "id": candidate.id,
        "title": candidate.title,
        "severity": candidate.severity,
        "t": candidate.t,
        "message": candidate.message,
        "frame": candidate.frame,
        "window": window,
    }
