"""The JSON of `requests`."""

from __future__ import annotations

from trailview.export.replies import JsonObject, counts_json
from trailview.model.requests import Row
from trailview.triage.requests.table import Listing


def requests_json(listing: Listing, limit: int) -> JsonObject:
    rows = [_row_json(row) for row in listing.rows[:limit]]
    return {"requests": rows, **counts_json(len(listing.rows), len(rows)), "requestCount": listing.matching}


def _row_json(row: Row) -> JsonObject:
    request = row.first
    outcome = request.outcome
    return {
        "t": request.t,
        "event": request.event,
        "method": request.call.method,
        "url": request.call.url,
        "operation": request.call.operation or None,
        "status": outcome.status if outcome and outcome.status else None,
        "duration": row.duration,
        "count": len(row.requests),
        "outcome": "pending" if outcome is None else outcome.ending.value,
        "recordedBy": request.call.vantage.value,
    }
