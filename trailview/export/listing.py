"""The JSON of `list`, and of `latest` where it finds nothing."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.catalog.entries import Entry
from trailview.export.replies import JsonObject, counts_json
from trailview.model.verdicts import Verdict


def list_json(shown: Sequence[Entry], total: int) -> JsonObject:
    """The entries must have been examined."""
    return {"sessions": [_entry_json(entry) for entry in shown], **counts_json(total, len(shown))}


def identity_json(entry: Entry) -> JsonObject:
    identity = entry.identity
    return {
        "id": identity.id,
        "path": entry.path,
        "format": identity.format,
        "app": identity.app or None,
        "release": identity.release or None,
        "user": identity.user or None,
        "start": identity.start,
        "end": identity.end,
    }


def _entry_json(entry: Entry) -> JsonObject:
    verdict = entry.judgement.verdict if entry.judgement else Verdict.UNKNOWN
    return identity_json(entry) | {
        "verdict": verdict.value,
        "failing": entry.failure is not None,
        "live": entry.identity.is_live,
        "failure": entry.failure,
        "error": entry.problem or None,
    }


def none_failing_json() -> JsonObject:
    return {"id": None}
