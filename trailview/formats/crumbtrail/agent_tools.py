"""The answer of the recorder's `getEvidence`, and its search rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trailview.files.lines import read_records
from trailview.formats.abilities import RecordedRows
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.names import SEARCH
from trailview.formats.crumbtrail.wording import Payload
from trailview.model.overview import SearchRow
from trailview.model.progress import Progress
from trailview.text.colours import without_colours
from trailview.text.jsonio import as_dict, as_text
from trailview.text.time_units import as_time

if TYPE_CHECKING:
    from trailview.files.lines.picking import LinePicker

_MANY_BYTES_OF_ROWS = 500_000


def evidence(files: SessionFiles, ref: str) -> Payload | None:
    """It tries a candidate's id, then a signature, then the first candidate that is anchored on that request."""
    for row in files.candidates:
        if row.get("id") == ref:
            return _candidate_evidence("candidate", row)
    if signature := files.signature(ref):
        return {"kind": "signature", "signature": signature}
    for row in files.candidates:
        if as_dict(row.get("anchor")).get("requestId") == ref:
            return _candidate_evidence("request", row)
    return None


def _candidate_evidence(kind: str, row: Payload) -> Payload:
    return {"kind": kind, "candidate": row, "anchor": row.get("anchor"), "evidenceWindow": row.get("evidenceWindow")}


def has_many_rows(files: SessionFiles) -> bool:
    return (files.source.size(SEARCH) or 0) > _MANY_BYTES_OF_ROWS


def search_rows(files: SessionFiles, progress: Progress, picker: LinePicker | None) -> RecordedRows | None:
    if not files.source.size(SEARCH):
        return None
    records = read_records(files.source, SEARCH, progress, exact=False, picker=picker)
    rows = (_search_row(row) for _line, row in records)
    return RecordedRows(rows, files.stated_count, is_behind=files.is_stale)


def _search_row(row: Payload) -> SearchRow:
    kind = as_text(row.get("k") or row.get("type"))
    return SearchRow(
        as_time(row.get("t")), kind, without_colours(as_text(row.get("text"))), as_text(row.get("candidateId")) or None
    )
