"""The JSON of `search`."""

from __future__ import annotations

from trailview.export.replies import JsonObject, counts_json
from trailview.search.rows import Results


def search_json(results: Results) -> JsonObject:
    hits = [{"t": hit.t, "k": hit.kind, "text": hit.text, "count": hit.repeats} for hit in results.hits]
    return {"hits": hits, **counts_json(results.total, len(hits))}
