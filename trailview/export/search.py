"""The JSON of `search`."""

from __future__ import annotations

from trailview.export.replies import JsonObject, counts_json
from trailview.search.rows import Hit, Results


def search_json(results: Results) -> JsonObject:
    hits = [_hit_json(hit) for hit in results.hits]
    return {"hits": hits, **counts_json(results.total, len(hits))}


def _hit_json(hit: Hit) -> JsonObject:
    told: JsonObject = {"t": hit.t, "k": hit.kind, "text": hit.text, "count": hit.repeats}
    if hit.picture is not None:
        told["picture"] = hit.picture.name
    return told
