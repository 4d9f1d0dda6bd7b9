"""The JSON of `audit` and `scrub`."""

from __future__ import annotations

from trailview.export.replies import JsonObject
from trailview.privacy.report import Audit, Finding, InPicture, Replacement, Scrubbed, Unchecked


def audit_json(audit: Audit, *, reveal: bool) -> JsonObject:
    return {
        "verdict": audit.verdict.value,
        "findings": [_finding_json(finding, reveal=reveal) for finding in audit.findings],
        "unchecked": [_unchecked_json(entry, reveal=reveal) for entry in audit.unchecked],
        "picturesRead": len(audit.stills),
    }


def scrub_json(scrubbed: Scrubbed, out: str) -> JsonObject:
    """`out` is the destination as the user spelt it."""
    return {
        "out": out,
        "replaced": [_replacement_json(replacement) for replacement in scrubbed.replaced],
        "omitted": [_unchecked_json(entry, reveal=False) for entry in scrubbed.omitted],
        "unchecked": [_unchecked_json(entry, reveal=False) for entry in scrubbed.kept_unchecked],
        "kept": scrubbed.receipt["kept"],
        "receipt": dict(scrubbed.receipt),
        "marks": [{"event": mark.event, "remark": mark.remark} for mark in scrubbed.marks],
        "notesFile": None if scrubbed.notes_file is None else str(scrubbed.notes_file),
    }


def _finding_json(finding: Finding, *, reveal: bool) -> JsonObject:
    described: JsonObject = {
        "file": finding.stored_file if reveal else finding.file,
        "line": finding.line,
        "path": finding.stored_path if reveal else finding.path,
        "kind": finding.kind.name,
        "confidence": finding.confidence.word,
        "group": finding.group,
        "preview": finding.preview(reveal=reveal),
    }
    if finding.picture is not None:
        described |= picture_place_json(finding.picture)
    return described


def picture_place_json(place: InPicture) -> JsonObject:
    return {"boxes": [list(box) for box in place.boxes], "frame": place.frame, "ms": place.ms}


def _unchecked_json(entry: Unchecked, *, reveal: bool) -> JsonObject:
    file = entry.stored_file if reveal and entry.stored_file else entry.file
    return {"file": file, "reason": entry.reason}


def _replacement_json(replacement: Replacement) -> JsonObject:
    return {"placeholder": replacement.placeholder, "kind": replacement.kind.name, "count": replacement.times}
