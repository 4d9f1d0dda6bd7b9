"""A manifest in Crumbtrail's shape, for a bundle that has none."""

from __future__ import annotations

from collections import Counter

from trailview.bundle.core import Core
from trailview.events.index import EventIndex
from trailview.files.source import Source
from trailview.formats.api import candidate_json
from trailview.model.events import Level
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Summary


def manifest_of(core: Core) -> dict[str, Json]:
    if own := core.reader.manifest():
        return own
    summary = core.summary()
    core.notices.add(NoticeKind.ADVICE, "this bundle has no manifest of its own; this one was built from what it holds")
    is_at_hand = not core.hot_summary().complete or not core.reader.stream_is_cold
    return manifest_from(summary, core.reader.source, core.index() if is_at_hand else None)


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
