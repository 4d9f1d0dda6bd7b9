"""The bundles under a folder or in an archive, read from their hot files only."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.files.source import Folder, Source
from trailview.formats.locate import Found, walk
from trailview.model.overview import Glance


class Entry(NamedTuple):
    """One row of a list. Until `examined`, nothing is known of its failure."""

    found: Found
    glance: Glance
    problem: str = ""
    examined: bool = False
    failure: str | None = None
    ended: float | None = None

    @property
    def path(self) -> str:
        return self.found.source.label

    def afresh(self, lenient: bool) -> Entry:
        """A bundle that was still being written may have been finished, and moved, since it was listed."""
        source = self.found.source
        if not self.glance.live or not isinstance(source, Folder):
            return self
        moved = source if source.path.exists() else self.found.open(lenient).moved_to()
        if moved is None or moved.path is None:
            raise TrailviewError(f"{source.label}: is gone; list the folder again")
        found = self.found._replace(source=Folder(moved.path, source.limits, moved.label))
        return next(entries(found, lenient)).examine(lenient)

    def examine(self, lenient: bool) -> Entry:
        if self.examined:
            return self
        try:
            failure, ended = self.found.open(lenient).first_failure()
        except TrailviewError as error:
            return self._replace(examined=True, problem=_cause(self.found, error))
        return self._replace(examined=True, failure=failure, ended=ended)


def entries(place: Found | Source, lenient: bool) -> Iterator[Entry]:
    for found in [place] if isinstance(place, Found) else walk(place):
        try:
            yield Entry(found, found.open(lenient).glance())
        except TrailviewError as error:
            yield Entry(
                found,
                Glance(found.reader.name if found.reader else "unknown", found.source.name),
                _cause(found, error),
                True,
            )


def _cause(found: Found, error: TrailviewError) -> str:
    return str(error).removeprefix(found.source.label).lstrip(":/ ")


def newest_first(listed: Iterable[Entry]) -> list[Entry]:
    return sorted(listed, key=lambda entry: (-(entry.glance.start or 0), entry.glance.id or ""))


def latest_failing(examined: Iterable[Entry]) -> Entry | None:
    """As `getLatestIssue` chooses: of the failing bundles, the one that ended last."""
    failing = [entry for entry in newest_first(examined) if entry.failure is not None]
    return max(failing, key=lambda entry: entry.ended or entry.glance.start or 0, default=None)
