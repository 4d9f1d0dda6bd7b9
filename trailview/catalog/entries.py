"""The bundles under a folder or in an archive, as rows of a list."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.errors import PlacedError, TrailviewError
from trailview.files.source import Folder, Source
from trailview.formats.abilities import Followable
from trailview.formats.walking import Found, walk
from trailview.model.config import NO_CONFIG, Config
from trailview.model.overview import Identity
from trailview.model.verdicts import Judgement, Verdict


class Entry(NamedTuple):
    """One row of a list. It keeps no reader, since a list holds thousands."""

    found: Found
    identity: Identity
    problem: str = ""  # Why it could not be read.
    is_examined: bool = False
    judgement: Judgement | None = None  # As `summary` gives it. None until examined, and where that failed.

    @property
    def path(self) -> str:
        return self.found.source.label

    @property
    def failure(self) -> str | None:
        """What failed, or None unless the verdict is a fail."""
        if self.judgement is None or self.judgement.verdict is not Verdict.FAIL:
            return None
        return self.judgement.reason or "failed"

    def open(self, *, lenient: bool, config: Config = NO_CONFIG) -> Bundle:
        return Bundle(self.found.open(lenient=lenient), config)

    def examined(self, *, lenient: bool, config: Config = NO_CONFIG) -> Entry:
        if self.is_examined:
            return self
        try:
            judgement = self.open(lenient=lenient, config=config).quick_judgement()
        except TrailviewError as error:
            return self._replace(is_examined=True, problem=_cause_of(error))
        return self._replace(is_examined=True, judgement=judgement)

    def refreshed(self, *, lenient: bool, config: Config = NO_CONFIG) -> Entry:
        """A bundle that was still being written may have been finished, and moved, since it was listed."""
        source = self.found.source
        if not self.identity.is_live or not isinstance(source, Folder):
            return self
        folder = source if source.path.exists() else self._moved_to(lenient=lenient)
        found = self.found._replace(source=Folder(folder.path, source.limits, folder.label))
        return _entry_of(found, lenient=lenient).examined(lenient=lenient, config=config)

    def _moved_to(self, *, lenient: bool) -> Folder:
        reader = self.found.open(lenient=lenient).reader
        folder = reader.moved_to() if isinstance(reader, Followable) else None
        if folder is None:
            raise PlacedError(self.path, "is gone; list the folder again")
        return folder


class Wanted(NamedTuple):
    """Which bundles to list."""

    app: str | None = None
    release: str | None = None
    only_failing: bool = False
    limit: int | None = None

    def admits(self, entry: Entry) -> bool:
        """As far as can be told before the entry is examined."""
        return self.app in (None, entry.identity.app) and self.release in (None, entry.identity.release)


def entries(place: Found | Source, *, lenient: bool) -> Iterator[Entry]:
    if isinstance(place, Found):
        yield _entry_of(place, lenient=lenient)
        return
    for found in walk(place):
        yield _entry_of(found, lenient=lenient)


def _entry_of(found: Found, *, lenient: bool) -> Entry:
    try:
        identity = found.open(lenient=lenient).reader.identity()
    except TrailviewError as error:
        format_name = found.format.name if found.format else "unknown"
        return Entry(found, Identity(format_name, found.source.name), problem=_cause_of(error), is_examined=True)
    return Entry(found, identity, problem=identity.problem)


def _cause_of(error: TrailviewError) -> str:
    return error.cause if isinstance(error, PlacedError) else str(error)


def newest_first(listed: Iterable[Entry]) -> list[Entry]:
    """Those without a time come last."""

    def age(entry: Entry) -> tuple[float, str]:
        start = entry.identity.start
        return math.inf if start is None else -start, entry.identity.id or ""

    return sorted(listed, key=age)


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
