"""What the picker does off the UI thread: finding bundles, matching them, previewing and opening one."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.catalog.entries import Entry, entries, newest_first
from trailview.files.source import Source
from trailview.render.lines import Line
from trailview.render.overview import candidate_line, heading, marker_line
from trailview.text.times import Clock
from trailview.tui.jobs import Job
from trailview.tui.settings import Settings

_FIRST_BATCH = 40  # A screenful.
_SECONDS_PER_BATCH = 0.4
_SECONDS_TO_DRAW = 0.05
_TYPING_PAUSE = 0.05
_SCROLLING_PAUSE = 0.02
_PREVIEW_LINES = 6
_PREVIEW_MARKERS = 2


def find_bundles(root: Source, listed: Callable[[Sequence[Entry]], object], job: Job, *, settings: Settings) -> None:
    """First what sorts the rows, for all of them; then what failed, from the top down. Each step is posted."""
    examine = partial(Entry.examined, lenient=settings.lenient, config=settings.config)
    found: list[Entry] = []
    for batch in _batches(entries(root, lenient=settings.lenient), job):
        found = newest_first(found + batch)
        found[:_FIRST_BATCH] = map(examine, found[:_FIRST_BATCH])
        job.post(listed, tuple(found))
    examined: list[Entry] = []
    for batch in _batches(map(examine, found), job):
        examined += batch
        job.post(listed, (*examined, *found[len(examined) :]))


def _batches(stream: Iterable[Entry], job: Job) -> Iterator[list[Entry]]:
    """The first one is cut by size and the others by time."""
    batch: list[Entry] = []
    due: float | None = None
    for entry in stream:
        job(0)
        batch.append(entry)
        is_ready = len(batch) >= _FIRST_BATCH if due is None else time.monotonic() > due
        if is_ready:
            yield batch
            job.wait(_SECONDS_TO_DRAW)
            batch = []
            due = time.monotonic() + _SECONDS_PER_BATCH
    yield batch


def matching(listed: Sequence[Entry], query: str, clock: Clock, job: Job) -> list[Entry]:
    """In the order of the list."""
    from trailview.search.texts import TextIndex  # Deferred: the first screen needs no search.

    job.wait(_TYPING_PAUSE)
    index = TextIndex(_searched_text(entry, clock) for entry in listed)
    matches = index.search(query, len(listed), job).strong()
    return [listed[position] for position in sorted(match.position for match in matches)]


def _searched_text(entry: Entry, clock: Clock) -> str:
    identity = entry.identity
    parts = (identity.id, identity.app, identity.release, clock.date(identity.start))
    return " ".join(filter(None, (*parts, entry.failure, entry.problem, entry.path)))


def preview_lines(entry: Entry, clock: Clock, width: int, job: Job, *, lenient: bool) -> list[Line]:
    job.wait(_SCROLLING_PAUSE)
    overview = entry.open(lenient=lenient).first_look()
    lines = [heading(overview, entry.judgement, clock, width)]
    bad_markers = [marker for marker in overview.markers if marker.is_bad]
    lines += [marker_line(marker, clock, millis=False) for marker in bad_markers[:_PREVIEW_MARKERS]]
    for rank, candidate in enumerate(overview.candidates[: _PREVIEW_LINES - len(lines)], 1):
        lines.append(candidate_line(rank, candidate, brief=True))
    return lines


def refreshed(entry: Entry, _job: Job, *, settings: Settings) -> Entry:
    return entry.refreshed(lenient=settings.lenient, config=settings.config)


def open_bundle(entry: Entry, job: Job, *, settings: Settings) -> Bundle:
    bundle = refreshed(entry, job, settings=settings).open(lenient=settings.lenient, config=settings.config)
    bundle.first_look()  # Here, so that the explorer finds it ready.
    return bundle
