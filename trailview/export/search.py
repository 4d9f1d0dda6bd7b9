"""The JSON of `search`."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.catalog.searching import Searched
from trailview.export.listing import identity_json
from trailview.export.replies import JsonObject, counts_json
from trailview.search.rows import Hit, Results


def search_json(results: Results) -> JsonObject:
    hits = [_hit_json(hit) for hit in results.hits]
    return {"hits": hits, **counts_json(results.total, len(hits))}


def sessions_json(shown: Sequence[Searched], total: int, *, searched: int) -> JsonObject:
    sessions = [_session_json(each) for each in shown]
    return {"sessions": sessions, **counts_json(total, len(shown)), "searched": searched}


def _session_json(searched: Searched) -> JsonObject:
    hits = [_hit_json(hit) for hit in searched.finds.hits]
    return identity_json(searched.entry) | {"hits": hits, "hitCount": searched.finds.total}


def _hit_json(hit: Hit) -> JsonObject:
    told: JsonObject = {"t": hit.t, "k": hit.kind, "text": hit.text, "count": hit.repeats}
    if hit.picture is not None:
        told["picture"] = hit.picture.name
    return told
