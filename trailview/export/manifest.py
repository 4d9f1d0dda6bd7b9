"""A manifest in Crumbtrail's shape, for a bundle that has none."""

from __future__ import annotations

from collections import Counter

from trailview.files.source import Source
from trailview.formats.reader import candidate_json
from trailview.model import Json, Level, Summary
from trailview.stream.index import EventIndex


def manifest_from(summary: Summary, source: Source, index: EventIndex | None) -> dict[str, Json]:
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
