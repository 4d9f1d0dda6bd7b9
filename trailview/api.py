"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Iterator

from trailview.bundle.core import Core
from trailview.errors import TrailviewError
from trailview.model.events import Event
from trailview.model.failures import Failure
from trailview.model.overview import Candidate, Marker, Summary

__all__ = ["Bundle", "Candidate", "Event", "Failure", "Marker", "Summary", "TrailviewError", "open_bundle"]


class Bundle:
    """An open bundle. Get one from `open_bundle`. Its text is untrusted, and is returned as stored."""

    def __init__(self, core: Core) -> None:
        self._core = core

    @property
    def notices(self) -> list[str]:
        """What was damaged, stale or missing in the files that have been read so far."""
        return [str(notice) for notice in self._core.notices]

    def summary(self) -> Summary:
        """The identity, verdict, markers and candidates. Reads the stream only where hot files are missing."""
        return self._core.summary()

    def events(self, t0: float | None = None, t1: float | None = None, *, where: str | None = None) -> Iterator[Event]:
        """The events from `t0` to `t1` (Unix ms, both included) that match the filter `where`, in time order."""
        selection = self._core.select(t0, t1, expression=where)
        return map(selection.events.event, selection.matching)

    def failures(self) -> list[Failure]:
        """What went wrong, worst first, with repeats merged."""
        return list(self._core.failures())


def open_bundle(path: str | os.PathLike[str], *, lenient: bool = False, no_limits: bool = False) -> Bundle:
    """Open anything that the command line takes as PATH. Raises `TrailviewError` for what cannot be read."""
    return Bundle(Core.open(path, lenient=lenient, no_limits=no_limits))
