"""What feeds the explorer's state from other threads: the first reading, names, filters, and following."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.events.folding import View
from trailview.events.index import EventIndex
from trailview.tui.explorer.state import EVENTS, Assessed, ExplorerState, Narrowing
from trailview.tui.jobs import Job, Jobs

if TYPE_CHECKING:  # The first screen does not wait for triage to be imported.
    from trailview.triage.assessment import Assessment

FOLLOW_JOB = "follow"
FILTER_JOB = "filter"
_READ_JOB = "read"
_ASSESS_JOB = "assess"
_NAME_JOB = "name"

_READING = "Reading events"
_POLL_SECONDS = 0.2
_SECONDS_TO_DRAW = 0.05


class _NewRevision(NamedTuple):
    bundle: Bundle
    view: View
    assessed: Assessed | None


class _Names(NamedTuple):
    bundle: Bundle
    events: EventIndex
    assessment: Assessment


class _Reader(NamedTuple):
    """How to ask a bundle for what depends on the names of actions."""

    with_names: bool

    def events(self, bundle: Bundle, job: Job) -> EventIndex:
        return bundle.named_events(job) if self.with_names else bundle.events(job)

    def assessment(self, bundle: Bundle, job: Job) -> Assessment:
        return bundle.assessment(job) if self.with_names else bundle.early_assessment(job)


class Loader:
    """Its methods run on the UI thread. Whatever takes a `job` runs in that job's thread."""

    def __init__(self, bundle: Bundle, state: ExplorerState, jobs: Jobs, warn: Callable[[str], object]) -> None:
        self._growing = bundle
        self._state = state
        self._jobs = jobs
        self._warn = warn
        # Nothing waits for the replay's names. Once they are on screen, though, no revision is shown without them.
        self._reader = _Reader(with_names=False)

    # Reading

    def start(self, *, with_preview: bool) -> None:
        state = self._state
        bundle = state.bundle
        preview_at = state.t if with_preview else None

        def read(job: Job) -> View:
            if preview := _preview(bundle, preview_at, job):
                job.post(state.take_events, preview)
                job.wait(_SECONDS_TO_DRAW)  # Before the long pass competes with the drawing.
            job.post(state.take_overview, bundle.hot_overview(job))
            return _view(bundle.events(job), Narrowing(), job)

        self._jobs.run(_READ_JOB, read, self._indexed, label=_READING, failed=self._unreadable)

    def _indexed(self, view: View) -> None:
        self._assess(label=_READING)
        self._state.take_events(view)

    def _assess(self, label: str = "") -> None:
        bundle = self._state.bundle
        take_overview = self._state.take_overview
        reader = self._reader

        def assess(job: Job) -> Assessment:
            job.post(take_overview, bundle.overview(job))
            return reader.assessment(bundle, job)

        self._jobs.run(_ASSESS_JOB, assess, partial(self._assessed, bundle), label=label, failed=self._unreadable)

    def _assessed(self, bundle: Bundle, assessment: Assessment) -> None:
        self._state.take_assessment(assessment)
        if bundle is not self._state.bundle:
            self._assess()
        self._name()

    def _unreadable(self, error: Exception) -> None:
        self._state.take_trouble(str(error))

    # Naming

    def _name(self) -> None:
        if _NAME_JOB in self._jobs:
            return
        bundle = self._state.bundle
        take_replay = self._state.take_replay

        def name(job: Job) -> _Names | None:
            has_replay = bundle.has_replay
            job.post(take_replay, has_replay)
            if not has_replay:
                return None
            job.wait(_SECONDS_TO_DRAW)  # The failure's stack comes first.
            return _Names(bundle, bundle.named_events(job), bundle.assessment(job))

        self._jobs.run(_NAME_JOB, name, self._named, failed=self._not_named)

    def _not_named(self, error: Exception) -> None:
        self._state.give_up_names()
        self._warn(str(error))

    def _named(self, names: _Names | None) -> None:
        if names is None:
            return
        if not self._reader.with_names:
            self._reader = _Reader(with_names=True)
            if FOLLOW_JOB in self._jobs:
                self._go_on_following()
        if names.bundle is self._state.bundle:
            self._state.take_names(names.events, names.assessment)
        else:
            self._name()

    # Filtering

    def narrow(self, narrowing: Narrowing) -> None:
        """Following rests meanwhile, so that the result is for the events on screen."""
        view, _assessment = self._state.require_read()
        self._jobs.cancel(FOLLOW_JOB)
        self._jobs.run(
            FILTER_JOB,
            partial(_view, view.events, narrowing),
            partial(self._narrowed, narrowing),
            label="Filtering (Esc cancels)",
            failed=self._not_narrowed,
            holds_keys=True,
        )

    def cancel_narrowing(self) -> None:
        self._jobs.cancel(FILTER_JOB)
        self._go_on_following()

    def _narrowed(self, narrowing: Narrowing, view: View) -> None:
        self._state.take_narrowed(narrowing, view)
        self._go_on_following()

    def _not_narrowed(self, error: Exception) -> None:
        self._warn(str(error))
        self._go_on_following()

    # Following

    def start_following(self) -> None:
        """The first step is a job of its own: it may be refused, and later keys act on what it brings."""
        view, _assessment = self._state.require_read()
        growing = self._growing
        narrowing = self._state.narrowing
        reader = self._reader

        def begin(job: Job) -> _NewRevision:
            growing.catch_up(job)
            return _read_revision(growing.pinned(), view.events, narrowing, reader, job)

        self._jobs.run(FOLLOW_JOB, begin, self._began_following, label=_READING, holds_keys=True)

    def stop_following(self) -> None:
        self._jobs.cancel(FOLLOW_JOB)
        self._state.set_following(False)

    def _began_following(self, revision: _NewRevision) -> None:
        self._grew(revision)
        self._state.set_following(True)
        self._state.focus_on(EVENTS)
        if revision.view.shown:
            self._state.move_to(revision.view.shown[-1])
        self._go_on_following()

    def _go_on_following(self) -> None:
        state = self._state
        if state.is_following:
            work = partial(_follow, self._growing, state.bundle, state.narrowing, self._reader, self._grew)
            self._jobs.run(FOLLOW_JOB, work, lambda _never: None, failed=self._cannot_follow)

    def _grew(self, revision: _NewRevision) -> None:
        """An assessment under way is left to finish, or a log that grows all the time would never get one."""
        self._state.take_revision(*revision)
        if revision.assessed is not None:
            self._jobs.cancel(_ASSESS_JOB)
            self._name()
        elif _ASSESS_JOB not in self._jobs:
            self._assess()

    def _cannot_follow(self, error: Exception) -> None:
        self._state.set_following(False)
        self._warn(str(error))


def _view(events: EventIndex, narrowing: Narrowing, job: Job) -> View:
    return View.of(events, narrowing.filter, background=narrowing.shows_background, progress=job)


def _preview(bundle: Bundle, t: float | None, job: Job) -> View | None:
    events = None if t is None else bundle.preview(t, job)
    return None if events is None else _view(events, Narrowing(), job)


def _follow(
    growing: Bundle,
    shown: Bundle,
    narrowing: Narrowing,
    reader: _Reader,
    grew: Callable[[_NewRevision], object],
    job: Job,
) -> None:
    """Until it is cancelled. A job before it may have caught up already, so revisions are compared."""
    while True:
        growing.catch_up(job)
        if growing.revision != shown.revision:
            before = shown.events(job)
            shown = growing.pinned()
            job.post(grew, _read_revision(shown, before, narrowing, reader, job))
        job.wait(_POLL_SECONDS)


def _read_revision(bundle: Bundle, before: EventIndex, narrowing: Narrowing, reader: _Reader, job: Job) -> _NewRevision:
    """Appended events are shown at once. Renumbered ones wait for the failures and markers that name them."""
    events = reader.events(bundle, job)
    assessed = None if events.continues(before) else Assessed(bundle.overview(job), reader.assessment(bundle, job))
    return _NewRevision(bundle, _view(events, narrowing, job), assessed)
