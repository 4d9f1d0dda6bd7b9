"""Searching many rows before they are indexed, by indexing only those that the query could find."""

from __future__ import annotations

from functools import partial
from itertools import islice

from trailview.bundle.revision import Revision
from trailview.formats.abilities import HasSearchRows
from trailview.model.progress import Progress
from trailview.model.waiting import holding
from trailview.search.rows import Occurrence, Results, RowIndex

_MOST_PICKED = 30_000  # With more, the whole index is hardly slower, and serves the next query too.


def can_be_picked(revision: Revision) -> bool:
    reader = revision.files.opened.reader
    is_unindexed = revision.rows.peek() is None and not revision.has_grown
    return is_unindexed and isinstance(reader, HasSearchRows) and reader.has_many_rows()


def search_rows(revision: Revision, query: str, limit: int, progress: Progress) -> Results:
    """What the index of all rows gives. Where a hit leads is asked of that index, and so may wait for it."""
    picked = _picked(revision, query, progress) if can_be_picked(revision) else None
    if picked is None:
        return revision.rows.get(progress).search(query, limit, progress)
    results = picked.search(query, limit, progress)
    hits = [hit._replace(occurrence=partial(_occurrence, revision, hit.text)) for hit in results.hits]
    return results._replace(hits=tuple(hits))


def _picked(revision: Revision, query: str, progress: Progress) -> RowIndex | None:
    from trailview.search.cues import cue_of  # Deferred: re2 would delay the first screen.

    reader = revision.files.opened.reader
    cue = cue_of(query)
    if cue is None or not isinstance(reader, HasSearchRows):
        return None
    recorded = reader.search_rows(progress, cue.in_stored_lines)
    if recorded is None or recorded.is_behind:
        return None
    with holding(revision.right_of_way, while_waiting=lambda: progress(0)):
        rows = list(islice((row for row in recorded.rows if cue.is_in(row.text)), _MOST_PICKED))
    return RowIndex(rows, progress) if len(rows) < _MOST_PICKED else None


def _occurrence(revision: Revision, text: str, repeat: int) -> Occurrence:
    return revision.rows.get().rows.occurrence_of(text, repeat)
