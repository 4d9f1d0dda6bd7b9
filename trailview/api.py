"""The Python API. Its values are plain, so that they stay the same while the types behind them change."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from trailview.bundle import bundle as core
from trailview.bundle.config import load_config
from trailview.bundle.selection import Query
from trailview.errors import TrailviewError
from trailview.export.page import page_json
from trailview.export.privacy import audit_json
from trailview.model import failures
from trailview.model.config import NO_CONFIG, Config
from trailview.model.events import Event
from trailview.model.json import EMPTY, Json
from trailview.model.overview import Candidate, Marker
from trailview.privacy.rules import Rules
from trailview.text.times import Clock

__all__ = [
    "Audit",
    "Bundle",
    "Candidate",
    "Event",
    "Failure",
    "Finding",
    "Marker",
    "Page",
    "Step",
    "Summary",
    "TrailviewError",
    "Unchecked",
    "open_bundle",
]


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


class Step(NamedTuple):
    """One line of the story. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    text: str


class Page(NamedTuple):
    """The page's visible text. That is None where the page is not known, and `caveat` then says why."""

    t: float | None
    shown_at: float | None  # Later than `t`, where the page is shown once it had answered an error.
    url: str | None
    text: str | None
    caveat: str = ""


class Finding(NamedTuple):
    """One place at which a secret or personal value stands. All places of one value have the same `group`."""

    file: str
    line: int | None
    path: str
    kind: str
    confidence: str
    group: str
    preview: str


class Unchecked(NamedTuple):
    file: str
    reason: str


class Audit(NamedTuple):
    """`verdict` is leaks, unchecked or none-found. None of them means safe."""

    verdict: str
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]


class Bundle:
    """An open bundle. Get one from `open_bundle`. Its text is untrusted, and is returned as stored."""

    def __init__(self, bundle: core.Bundle, config: Config = NO_CONFIG) -> None:
        self._bundle = bundle
        self._config = config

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

    def verdict(self) -> str:
        """trailview's own, as `explain` gives it: pass, fail, unfinished or unknown. It reads the whole stream."""
        return self._bundle.assessment().judgement.verdict.value

    def story(self) -> list[Step]:
        """What was done, one plain line for each action. Nothing in it is masked."""
        return [Step(step.t, step.event, step.text) for step in self._bundle.story()]

    def page(self, t: float | None = None) -> Page:
        """What the user saw at `t` (Unix ms), or else at the worst failure, or else at the end."""
        page = self._bundle.page_at_failure() if t is None else self._bundle.page_at(t)
        told = page_json(page)
        return Page(told["t"], told["shownAt"], told["url"], told["text"], page.caveat)

    def audit(self, *, also: Iterable[str] = (), allow: Iterable[str] = (), reveal: bool = False) -> Audit:
        """The secrets and personal data inside. With `reveal`, each finding's `preview` is the whole value.

        `also` has more values to find, and `allow` has values to leave.
        """
        from trailview.privacy.audit import Auditor  # Deferred: its rules take longer to load than all the rest.

        rules = Rules(also=_texts(also), allow=_texts(allow)).under(self._config.privacy)
        told = audit_json(Auditor(self._bundle.privacy_subject, rules).run(), reveal=reveal)
        findings = tuple(Finding(**finding) for finding in told["findings"])
        return Audit(told["verdict"], findings, tuple(Unchecked(**entry) for entry in told["unchecked"]))


def _texts(values: Iterable[str]) -> tuple[str, ...]:
    """A lone string is one value, and not one for each of its letters."""
    return (values,) if isinstance(values, str) else tuple(values)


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
    return Bundle(core.Bundle.open(path, lenient=lenient, no_limits=no_limits, config=settings), settings)
