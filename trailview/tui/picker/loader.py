"""What feeds the listing from other threads: finding the bundles, judging them on all cores, and following."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module

from trailview.catalog.entries import Entry, entries
from trailview.catalog.filters import Row
from trailview.catalog.readings import Opener, Reading
from trailview.catalog.watching import Changes, Watcher
from trailview.catalog.workers import Task, attempt, processes_for, run_tasks
from trailview.cores import core_count
from trailview.errors import TrailviewError
from trailview.files.source import Folder, Source
from trailview.tui.host import Workplace
from trailview.tui.jobs import Job, Jobs
from trailview.tui.picker.backlog import Backlog
from trailview.tui.picker.batching import Batch
from trailview.tui.picker.listing import Listing
from trailview.tui.settings import Settings

_LIST_JOB = "list"
_JUDGE_JOB = "judge"
_FOLLOW_JOB = "follow"

_FIRST_BATCH = 40  # A screenful.
_SECONDS_PER_BATCH = 0.4
_SECONDS_TO_DRAW = 0.05
_LEAST_SECONDS_BETWEEN_LOOKS = 1
_REST_PER_SECOND_OF_LOOKING = 8


class Loader:
    """Its jobs are those of the first screen over the root, and go on behind the others."""

    def __init__(self, root: Source, settings: Settings) -> None:
        self.listing = Listing(root)
        self.opener = Opener(lenient=settings.lenient, config=settings.config)
        self._row_of = partial(Row.of, root=root.label, clock=settings.clock)
        self._started_on: Workplace | None = None
        self._backlog = Backlog()
        self._follows_once_listed = settings.follow

    @property
    def _workplace(self) -> Workplace:
        assert self._started_on is not None
        return self._started_on

    @property
    def _jobs(self) -> Jobs:
        return self._workplace.jobs

    # Listing

    @property
    def has_started(self) -> bool:
        return self._started_on is not None

    def start_on(self, workplace: Workplace) -> None:
        self._started_on = workplace
        self._jobs.run(_LIST_JOB, self._list, lambda _none: self._all_listed(), failed=self._not_listed)

    def _list(self, job: Job) -> None:
        is_first = True
        for batch in _batches(entries(self.listing.root, lenient=self.opener.lenient), job):
            if is_first:
                batch = [self._examined(entry, job) for entry in batch]
            job.post(self._listed, list(map(self._row_of, batch)))
            job.wait(_SECONDS_TO_DRAW)
            is_first = False
        import_module("rapidfuzz.process")  # Now, rather than at the first typo in the filter.

    def _examined(self, entry: Entry, job: Job) -> Entry:
        if entry.is_read or entry.identity.is_live:
            return entry
        return entry.after(attempt(self.opener.examine, entry.found, job))

    def _listed(self, rows: Sequence[Row], gone: Iterable[str] = ()) -> None:
        self._backlog.add(row.entry for row in rows if row.entry.found.format is not None)
        self.listing.take_listed(rows, set(gone))
        self._judge()

    def _all_listed(self) -> None:
        self.listing.finish_listing()
        if self._follows_once_listed:
            self._follows_once_listed = False
            try:
                self.toggle_following()
            except TrailviewError as error:
                self._workplace.warn(str(error))

    def _not_listed(self, error: Exception) -> None:
        self.listing.finish_listing()
        self._workplace.warn(str(error))

    def take_anew(self, old: Entry, fresh: Entry) -> None:
        """For a bundle that has been found again, perhaps in another place."""
        self._listed([self._row_of(fresh)], gone=[old.path])

    # Judging

    def prefer(self, paths: Sequence[str]) -> None:
        self._backlog.prefer(paths)

    def _judge(self) -> None:
        if _JUDGE_JOB in self._jobs or not self._backlog:
            return
        processes = core_count() if len(self._backlog) >= _FIRST_BATCH else processes_for(len(self._backlog))
        self._jobs.run(_JUDGE_JOB, partial(self._work_off, processes), lambda _none: self._judge())

    def _work_off(self, processes: int, job: Job) -> None:
        taken: list[Entry] = []
        batch = Batch(job, self.listing.take_judged)

        def tasks() -> Iterator[Task[Reading]]:
            while chore := self._backlog.take():
                taken.append(chore.entry)
                yield Task(chore.entry.found, self.opener.read if chore.reads else self.opener.examine)

        for number, answer in run_tasks(tasks(), processes, batch.progress):
            batch.add(self._row_of(taken[number].after(answer)))
        batch.send()

    # Following

    def toggle_following(self) -> None:
        if self.listing.is_following:
            self._jobs.cancel(_FOLLOW_JOB)
            self.listing.set_following(False)
        elif not isinstance(self.listing.root, Folder):
            raise TrailviewError("Only a folder can be followed, and this is an archive.")
        elif self.listing.is_listing:
            self._follows_once_listed = not self._follows_once_listed
        else:
            known = [row.entry for row in self.listing.rows()]
            self._jobs.run(_FOLLOW_JOB, partial(self._follow, known), lambda _never: None, failed=self._not_followed)
            self.listing.set_following(True)

    def _follow(self, known: Sequence[Entry], job: Job) -> None:
        watcher = Watcher(self.listing.root, known, lenient=self.opener.lenient)
        while True:
            began = time.monotonic()
            changes = watcher.changes(job)
            if changes.listed or changes.gone:
                job.post(self._changed, changes)
            job.wait(max((time.monotonic() - began) * _REST_PER_SECOND_OF_LOOKING, _LEAST_SECONDS_BETWEEN_LOOKS))

    def _changed(self, changes: Changes) -> None:
        """A bundle that has grown keeps its verdict until it is read again, or every count would flicker."""
        rows = []
        for entry in changes.listed:
            before = self.listing.entry_at(entry.path)
            if before is not None and before.is_read:
                entry = entry._replace(judgement=before.judgement, failures=before.failures)
            rows.append(self._row_of(entry))
        self._listed(rows, changes.gone)

    def _not_followed(self, error: Exception) -> None:
        self.listing.set_following(False)
        self._workplace.warn(str(error))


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
            batch = []
            due = time.monotonic() + _SECONDS_PER_BATCH
    yield batch
