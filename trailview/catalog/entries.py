"""The bundles under a folder or in an archive, as rows of a list."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from trailview.catalog.readings import Occurrence, Reading
from trailview.catalog.workers import Task, Trouble, in_order, processes_for
from trailview.errors import PlacedError, TrailviewError, cause_of
from trailview.files.source import Folder, Source
from trailview.formats.abilities import Followable
from trailview.formats.walking import Found, walk
from trailview.model.overview import Identity
from trailview.model.progress import Progress
from trailview.model.verdicts import Judgement, Verdict


class Entry(NamedTuple):
    """One row of a list. It keeps no reader, since a list holds thousands."""

    found: Found
    identity: Identity
    problem: str = ""  # Why it could not be read, or what is damaged in it.
    judgement: Judgement | None = None  # None until it is examined, and where that failed.
    failures: tuple[Occurrence, ...] | None = None  # Set once it is read. The judgement is then trailview's own.

    @property
    def path(self) -> str:
        return self.found.source.label

    @property
    def absolute_path(self) -> str:
        return self.path if self.found.source.path is None else os.path.abspath(self.path)

    @property
    def is_read(self) -> bool:
        return self.failures is not None

    @property
    def failure(self) -> str | None:
        """What failed, or None unless the verdict is a fail."""
        if self.judgement is None or self.judgement.verdict is not Verdict.FAIL:
            return None
        return self.judgement.reason or "failed"

    @property
    def told_problem(self) -> str:
        has_nothing = self.judgement is None or self.judgement.verdict is Verdict.UNKNOWN
        is_unreadable = has_nothing and (self.identity.problem or self.is_read)
        return f"unreadable: {self.problem}" if is_unreadable else f"damaged: {self.problem}"

    def occurrence_of(self, fingerprint: str) -> Occurrence | None:
        for occurrence in self.failures or ():
            if occurrence.fingerprint == fingerprint:
                return occurrence
        return None

    def after(self, reading: Reading | Trouble) -> Entry:
        if isinstance(reading, Trouble):
            return self._replace(problem=self.problem or reading.cause, judgement=None, failures=())
        problem = self.problem or reading.damage
        return self._replace(problem=problem, judgement=reading.judgement, failures=reading.failures)

    def refreshed(self, *, lenient: bool) -> Entry:
        """A bundle that was still being written may have been finished, and moved, since it was listed."""
        source = self.found.source
        if not self.identity.is_live or not isinstance(source, Folder):
            return self
        folder = source if source.path.exists() else self._moved_to(lenient=lenient)
        found = self.found._replace(source=Folder(folder.path, source.limits, folder.label))
        return entry_of(found, lenient=lenient)

    def _moved_to(self, *, lenient: bool) -> Folder:
        reader = self.found.open(lenient=lenient).reader
        folder = reader.moved_to() if isinstance(reader, Followable) else None
        if folder is None:
            raise PlacedError(self.path, "is gone; list the folder again")
        return folder


def entries(place: Found | Source, *, lenient: bool) -> Iterator[Entry]:
    if isinstance(place, Found):
        yield entry_of(place, lenient=lenient)
        return
    for found in walk(place):
        yield entry_of(found, lenient=lenient)


def entry_of(found: Found, *, lenient: bool) -> Entry:
    try:
        identity = found.open(lenient=lenient).reader.identity()
    except TrailviewError as error:
        format_name = found.format.name if found.format else "unknown"
        return Entry(found, Identity(format_name, found.source.name), problem=cause_of(error), failures=())
    return Entry(found, identity, problem=identity.problem)


def each_after(
    work: Callable[[Found, Progress], Reading], listed: Sequence[Entry], progress: Progress
) -> Iterator[Entry]:
    """The entries in their order, each with what `work` has learnt of it, on all cores."""
    tasks = (Task(entry.found, work) for entry in listed)
    for number, reading in in_order(tasks, len(listed), processes_for(len(listed)), progress):
        yield listed[number].after(reading)


def age_of(entry: Entry) -> tuple[float, str]:
    """Those without a time are the oldest."""
    start = entry.identity.start
    return math.inf if start is None else -start, entry.identity.id or ""


def newest_first(listed: Iterable[Entry]) -> list[Entry]:
    return sorted(listed, key=age_of)


def latest_failing(examined: Iterable[Entry]) -> Entry | None:
    """As `getLatestIssue` chooses: of the failing bundles, the one that ended last."""
    failing = [entry for entry in newest_first(examined) if entry.failure is not None]
    return max(failing, key=_end_of, default=None)


def _end_of(entry: Entry) -> float:
    stated = entry.judgement.recorder.ended if entry.judgement else None
    for t in (stated, entry.identity.end, entry.identity.start):
        if t is not None:
            return t
    return -math.inf
