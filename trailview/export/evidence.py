"""The answer of `evidence`: the producer's own where it has such a tool, or else one of its candidates."""

from __future__ import annotations

from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.export.replies import JsonObject
from trailview.export.summary import candidate_json
from trailview.model.overview import Candidate, Overview


class Evidence(NamedTuple):
    session_id: str | None
    ref: str
    record: JsonObject | None = None
    candidate: Candidate | None = None  # Set where the record is about one.

    @property
    def is_found(self) -> bool:
        return self.record is not None


def look_up(bundle: Bundle, ref: str) -> Evidence:
    overview = bundle.first_look()
    record = bundle.extras.evidence(ref) or _candidate_record(overview, ref)
    candidate = None
    if record is not None and "candidate" in record:
        candidate = _candidate_for(overview, ref)
    return Evidence(overview.id, ref, record=record, candidate=candidate)


def _candidate_record(overview: Overview, ref: str) -> JsonObject | None:
    for candidate in overview.candidates:
        if candidate.id == ref:
            return {"kind": "candidate", "candidate": candidate_json(candidate)}
    return None


def _candidate_for(overview: Overview, ref: str) -> Candidate | None:
    for candidate in overview.candidates:
        if ref in (candidate.id, candidate.link):
            return candidate
    return None


def evidence_json(evidence: Evidence) -> JsonObject:
    record = evidence.record or {"kind": "unknown", "status": "not-found"}
    return {"sessionId": evidence.session_id, "ref": evidence.ref, **record}
