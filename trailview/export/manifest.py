"""A bundle's own manifest, or one of the same shape for a bundle that has none."""

from __future__ import annotations

from collections import Counter

from trailview.bundle.bundle import Bundle
from trailview.export.replies import JsonObject
from trailview.export.summary import candidate_json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Marker, MarkerKind, Overview


def manifest_of(bundle: Bundle) -> JsonObject:
    return bundle.extras.manifest() or _built_manifest(bundle)


def _built_manifest(bundle: Bundle) -> JsonObject:
    overview = bundle.quick_overview()
    bundle.notices.add(
        NoticeKind.ADVICE, "this bundle has no manifest of its own; this one was built from what it holds"
    )
    return {
        "kind": "trailview.manifest",
        "format": overview.format,
        "session": _session_json(overview),
        "timeline": {"eventCounts": _event_counts(bundle), **_bad_markers_json(overview)},
        "candidates": [candidate_json(candidate) for candidate in overview.candidates],
        "files": [{"path": file.name, "bytes": file.size} for file in bundle.extras.files()],
    }


def _session_json(overview: Overview) -> JsonObject:
    duration = None
    if overview.start is not None and overview.end is not None:
        duration = overview.end - overview.start
    return {
        "id": overview.id,
        "app": overview.app,
        "startMs": overview.start,
        "endMs": overview.end,
        "durationMs": duration,
        "eventCount": overview.event_count,
    }


def _event_counts(bundle: Bundle) -> dict[str, int]:
    """Left empty where a cold stream would have to be opened for this alone."""
    is_read_in_stages = not bundle.first_look().is_complete
    if is_read_in_stages and bundle.hot_overview().is_complete:
        return {}
    events = bundle.events()
    return dict(Counter(events.shape(number).kind for number in events.order))


def _bad_markers_json(overview: Overview) -> JsonObject:
    bad = [marker for marker in overview.markers if marker.is_bad]
    return {
        "errorMarkers": [_marker_json(marker) for marker in bad if marker.kind is not MarkerKind.REQUEST],
        "failedRequests": [_marker_json(marker) for marker in bad if marker.kind is MarkerKind.REQUEST],
    }


def _marker_json(marker: Marker) -> JsonObject:
    return {"t": marker.t, "msg": marker.text}
