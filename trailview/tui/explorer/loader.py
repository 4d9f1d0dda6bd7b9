"""What feeds the explorer's panes from other threads: the first reading, filters, and following."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from trailview.bundle.bundle import Bundle
from trailview.bundle.references import anchor_of
from trailview.errors import TrailviewError
from trailview.events.folding import View
from trailview.model.failures import Failure
from trailview.tui.explorer.linked import LinkedPanes
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen

if TYPE_CHECKING:
    from trailview.events.filters import Filter

_POLL_SECONDS = 0.2


class LivePanes(LinkedPanes):
    def __init__(self, core: Bundle, at: str | None, follow: bool) -> None:
        super().__init__(core)
        self._at, self._follow_at_once = at, follow
        self.chosen_filter: Filter | None = None
        self.shows_background = False
        self._waiting: Callable[[], object] | None = None  # What was asked for before the stream was read.
        self.events.footnote = self._events_footnote

    # Reading

    def on_mount(self) -> None:
        self.call_after_refresh(self.jobs.run, "stream", self._read, self._read_all, "Reading events", self._unreadable)

    def _read(self, job: Job) -> list[Failure]:
        core, top = self.core, self.candidate
        if (
            top
            and top.t is not None
            and not (self._at or self._follow_at_once)
            and (near := core.preview(top.t, job)) is not None
        ):
            job.post(self._previewed, View.of(near, None, False))
            job.wait(0.05)  # Lets the preview be drawn before the long pass competes with it.
        job.post(self.take_summary, core.hot_overview())
        job.post(self._indexed, View.of(core.events(job), None, False))
        job.post(self.take_summary, core.overview(job))
        return list(core.assessment(job).failures)

    def _previewed(self, view: View) -> None:
        self.events.view, self.events.is_preview = view, True
        if self.candidate:
            self.select_candidate(self.candidate)

    def _indexed(self, view: View) -> None:
        self.events.view, self.events.is_preview = view, False
        self.timeline.measure(self.summary, view.events)
        if self.candidate:
            self.select_candidate(self.candidate)
        else:
            self.events.centre_on(self.event)
        if self.markers.active:
            self.markers.moved()

    def _read_all(self, failures: list[Failure]) -> None:
        self.failures = failures
        self.judgement = self.core.assessment().judgement
        self.redraw_header()
        if self.event is None and self.candidate is None and self.events.view:
            self.move_to(failures[0].event if failures else next(iter(self.events.view.shown), None))
        self.look_closely(trace_only=True)
        try:
            if self._at:
                self.go_to(self._at)
            if self._follow_at_once:
                self.action_follow()
            if self._waiting:
                self._waiting()
        except TrailviewError as error:
            self.warn(str(error))

    def _unreadable(self, message: str) -> None:
        self.trouble = self.events.empty = message
        self.events.redraw()
        self.redraw_header()

    def when_read(self, action: Callable[[], object]) -> None:
        """Do it now, or as soon as the stream has been read."""
        if self.failures is not None:
            action()
        elif self.trouble:
            self.warn(self.trouble)
        else:
            self._waiting = action

    def go_to(self, text: str) -> None:
        candidate = next((candidate for candidate in self.summary.candidates if candidate.id == text), None)
        event = anchor_of(self.core.events(), candidate) if candidate else self.core.find(text, self.clock)
        self.jump(event, candidate, self.candidates if candidate else None)

    # Filtering

    def change_view(self, chosen: Filter | None, background: bool) -> None:
        def done(view: View) -> None:
            self.chosen_filter, self.shows_background, self.events.view = chosen, background, view
            event = view.closest(self.event or 0)
            self.events.centre_on(event)
            event = event or self.event  # Where nothing passes, the cursor keeps its place for later.
            self.scrolled_to(event, self.candidate if event == self.event else None)
            self.activate(self.events)

        self.when_read(
            lambda: self.jobs.run(
                "view",
                lambda job: View.of(self.core.events(), chosen, background, job),
                done,
                "Filtering (Esc cancels)",
            )
        )

    def _events_footnote(self) -> str:
        following = "" if "follow" not in self.jobs else "following" if self._is_at_the_end() else "paused; G resumes"
        zone = self.clock.label(self.timeline.cursor)
        return " · ".join(
            filter(None, (following, zone, f"filter: {self.chosen_filter.expression}" if self.chosen_filter else ""))
        )

    # Following

    def action_follow(self) -> None:
        def follow(job: Job) -> None:
            try:
                while True:
                    if (core := self.core).catch_up(job):
                        shown_as = self.chosen_filter, self.shows_background
                        job.post(self._grew, core, View.of(core.events(job), *shown_as, job), shown_as)
                        job.post(self.take_summary, core.overview(job))
                        job.post(self._failures_changed, list(core.assessment(job).failures))
                    job.wait(_POLL_SECONDS)
            finally:
                pass

        def start() -> None:
            self.jobs.run("follow", follow)
            self.activate(self.events)
            if self.events.view and self.events.view.shown:
                self.move_to(self.events.view.shown[-1])

        if self.jobs.cancel("follow"):
            self.say("Stopped following.")
        else:
            self.when_read(start)
        self.events.redraw()

    def _is_at_the_end(self) -> bool:
        view = self.events.view
        return view is None or (
            self.events.page.stop >= len(view.shown) and self.events.cursor >= len(self.events.lines) - 1
        )

    def _grew(self, core: Bundle, view: View, shown_as: tuple[Filter | None, bool]) -> None:
        self.core, keeps_up = core, self._is_at_the_end() and not self.has_class("-zoomed")
        if shown_as != (self.chosen_filter, self.shows_background):
            self.change_view(self.chosen_filter, self.shows_background)
            return
        self.events.view = view
        if keeps_up and view.shown:
            self.events.centre_on(view.shown[-1])
            self.scrolled_to(view.shown[-1])
        else:
            self.events.centre_on(
                self.event if self.event and self.event in view.events else None, self.events.cursor_row
            )

    def _failures_changed(self, failures: list[Failure]) -> None:
        self.failures = failures
        self.judgement = self.core.assessment().judgement
        self.redraw_header()
        if isinstance(front := self.app.screen, BaseScreen):
            front.bundle_grew()
