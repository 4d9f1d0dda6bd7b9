"""A single search of a long bundle. It reads only the lines that could matter, rather than index them all."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from trailview.bundle.picked_rows import can_be_picked, search_rows
from trailview.bundle.revision import Revision
from trailview.bundle.seen import seen_rows
from trailview.errors import CancelledError
from trailview.model.progress import Progress
from trailview.search.events import merged
from trailview.search.rows import Results, RowIndex

_Search = Callable[[Progress], Results]


def search_once(revision: Revision, query: str, limit: int, progress: Progress) -> Results:
    """The hits that the indexes would give, except that they do not lead to their events."""
    revision.files.first_look.get(progress)  # Its notices come first.
    in_rows = partial(search_rows, revision, query, limit)
    in_what_was_seen = partial(_in_what_was_seen, revision, query, limit)
    if can_be_picked(revision):
        recorded, seen = _side_by_side(in_rows, in_what_was_seen, progress)
    else:
        recorded = in_rows(progress)
        seen = in_what_was_seen(progress)
    results = merged(recorded, seen, limit)
    return results._replace(hits=tuple(hit._replace(occurrence=None) for hit in results.hits))


def _side_by_side(first: _Search, second: _Search, progress: Progress) -> tuple[Results, Results]:
    """Both spend their time in re2 and zstd, which leave the interpreter to the other. The first tells the progress."""
    has_ended = threading.Event()

    def stop_if_ended(_share: float) -> None:
        if has_ended.is_set():
            raise CancelledError

    with ThreadPoolExecutor(1) as thread:
        try:
            later = thread.submit(second, stop_if_ended)
            return first(progress), later.result()
        finally:
            has_ended.set()


def _in_what_was_seen(revision: Revision, query: str, limit: int, progress: Progress) -> Results:
    events = revision.events_of_the_user(progress)
    if events is None:
        return revision.seen.get(progress).search(query, limit, progress)
    rows = seen_rows(revision.files.with_names(events, progress), revision.chronicles(progress), progress)
    return RowIndex(rows, progress).search(query, limit, progress)
