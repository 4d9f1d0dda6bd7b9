"""A manifest in Crumbtrail's shape, for a bundle that has none."""

from __future__ import annotations

from collections import Counter

from trailview.bundle.bundle import Bundle
from trailview.events.index import EventIndex
from trailview.files.source import Source
from trailview.model.events import Level
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Candidate, Overview


def candidate_json(candidate: Candidate) -> dict[str, Json]:
    window = candidate.window and {"start": candidate.window[0], "end": candidate.window[1]}
    named = {name: getattr(candidate, name) for name in ("id", "title", "severity", "t", "message", "frame")}
    return named | {"window": window}


def manifest_of(core: Bundle) -> dict[str, Json]:
    if own := core.extras.manifest():
        return own
    summary = core.quick_overview()
    core.notices.add(NoticeKind.ADVICE, "this bundle has no manifest of its own; this one was built from what it holds")
    is_at_hand = not core.hot_overview().is_complete or core.first_look().is_complete
    return manifest_from(summary, core.source, core.events() if is_at_hand else None)


def manifest_from(summary: Overview, source: Source, index: EventIndex | None) -> dict[str, Json]:
    start, end = summary.start, summary.end
    faults = [marker for marker in summary.markers if marker.level > Level.INFO]
    return {
        "kind": "trailview.manifest",
        "format": summary.format,
        "session": {
            "id": summary.id,
            "app": summary.app,
            "startMs": start,
            "endMs": end,
            "durationMs": None if start is None or end is None else end - start,
            "eventCount": summary.event_count,
        },
        "timeline": {
            "eventCounts": dict(Counter(index.shape(number).kind for number in index.order)) if index else {},
            "errorMarkers": [{"t": marker.t, "msg": marker.text} for marker in faults if marker.kind != "request"],
            "failedRequests": [{"t": marker.t, "msg": marker.text} for marker in faults if marker.kind == "request"],
        },
        "candidates": list(map(candidate_json, summary.candidates)),
        "files": [{"path": name, "bytes": source.size(name)} for name in source.names()],
    }
