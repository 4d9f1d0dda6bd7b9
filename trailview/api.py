"""The Python API. Its values are plain, so that they stay the same while the types behind them change."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from trailview.bundle import bundle as core
from trailview.bundle.config import load_config
from trailview.bundle.selection import Query
from trailview.errors import TrailviewError
from trailview.model import failures
from trailview.model.events import Event
from trailview.model.json import EMPTY, Json
from trailview.model.overview import Candidate, Marker
from trailview.text.times import Clock

__all__ = ["Bundle", "Candidate", "Event", "Failure", "Marker", "Summary", "TrailviewError", "open_bundle"]


class Summary(NamedTuple):
    """A bundle's identity, verdict, markers and candidates. `verdict` is pass, fail, unfinished or unknown."""

    format: str
    id: str | None
    verdict: str
    app: str = ""
    release: str = ""
    start: float | None = None
    end: float | None = None
    event_count: int | None = None
    environment: Mapping[str, Json] = EMPTY
    markers: tuple[Marker, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    complete: bool = True


class Failure(NamedTuple):
    """One thing that went wrong, with its repeats merged. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    message: str
    frame: str | None = None
    request: str | None = None
    trigger: str | None = None
    trigger_inferred: bool = False
    times: int = 1
    chains: tuple[failures.Chain, ...] = ()
    minified_frame: str | None = None


class Bundle:
    """An open bundle. Get one from `open_bundle`. Its text is untrusted, and is returned as stored."""

    def __init__(self, bundle: core.Bundle) -> None:
        self._bundle = bundle

    @property
    def notices(self) -> list[str]:
        """What was damaged, stale or missing in the files that have been read so far."""
        return [str(notice) for notice in self._bundle.notices]

    def summary(self) -> Summary:
        """As the `summary` command gives it. Reads the stream only where the small files cannot answer."""
        overview = self._bundle.quick_overview()
        return Summary(
            format=overview.format,
            id=overview.id,
            verdict=self._bundle.quick_judgement().verdict.value,
            app=overview.app,
            release=overview.release,
            start=overview.start,
            end=overview.end,
            event_count=overview.event_count,
            environment=overview.environment,
            markers=overview.markers,
            candidates=overview.candidates,
        )

    def events(self, t0: float | None = None, t1: float | None = None, *, where: str | None = None) -> Iterator[Event]:
        """The events from `t0` to `t1` (Unix ms, both included) that match the filter `where`, in time order."""
        selection = self._bundle.select(Query(t0, t1, expression=where), Clock())
        return map(selection.events.event, selection.matching)

    def failures(self) -> list[Failure]:
        """What went wrong, worst first, with repeats merged."""
        return [_public_failure(failure) for failure in self._bundle.assessment().failures]


def _public_failure(failure: failures.Failure) -> Failure:
    return Failure(
        t=failure.t,
        event=failure.event,
        message=failure.message,
        frame=None if failure.frame is None else str(failure.frame),
        request=failure.request,
        trigger=failure.trigger,
        trigger_inferred=failure.trigger_inferred,
        times=failure.times,
        chains=failure.chains,
        minified_frame=None if failure.minified_frame is None else str(failure.minified_frame),
    )


def open_bundle(
    path: str | os.PathLike[str],
    *,
    lenient: bool = False,
    no_limits: bool = False,
    config: str | os.PathLike[str] | None = None,
    sources: Iterable[str | os.PathLike[str]] = (),
) -> Bundle:
    """Open anything that the command line takes as PATH. Raises `TrailviewError` for what cannot be read.

    `config` and `sources` are as `--config` and `--source`. No settings file is looked for.
    """
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    settings = load_config(config, sources)
    return Bundle(core.Bundle.open(path, lenient=lenient, no_limits=no_limits, config=settings))
