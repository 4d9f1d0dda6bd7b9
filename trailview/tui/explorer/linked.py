"""The explorer's panes, and how one cursor in time drives them all."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from trailview.bundle.bundle import Bundle
from trailview.bundle.references import anchor_of
from trailview.events.index import EventIndex
from trailview.model.failures import Failure
from trailview.model.overview import Candidate, Overview
from trailview.model.verdicts import Judgement
from trailview.render import overview
from trailview.render.events import detail_lines
from trailview.render.lines import BLANK, Line, line
from trailview.render.triage import headline, trace_lines
from trailview.text.times import Clock
from trailview.tui.explorer.panes.events import EventsPane
from trailview.tui.explorer.timeline import Timeline
from trailview.tui.jobs import Job
from trailview.tui.screens.base import NARROW_BELOW, BaseScreen
from trailview.tui.widgets.canvas import Bar
from trailview.tui.widgets.pane import LinesOf, Pane

_LOW_BELOW = 18


class Whereabouts(NamedTuple):
    event: int | None
    candidate: Candidate | None
    pane: Pane


class LinkedPanes(BaseScreen):
    SCOPED_CSS = False  # Scoping would look for the screen's own classes among its children.
    DEFAULT_CSS = """
    #timeline { height: 2; }
    #body { layout: horizontal; }
    #lists { width: 54%; layout: grid; grid-size: 1 3; grid-rows: 8 7 1fr; }
    #close-up { width: 1fr; }
    #detail { height: 3fr; }
    #trace { height: 2fr; max-height: 18; }
    .-narrow #lists { width: 1fr; grid-size: 2 2; grid-rows: 6 1fr; }
    .-low #lists { grid-size: 2 2; grid-rows: 30% 1fr; }
    .-narrow #events, .-low #events { column-span: 2; }
    .-narrow #close-up, .-low #timeline, .-zoomed #lists { display: none; }
    .-zoomed #close-up { display: block; layout: horizontal; }
    .-zoomed #detail, .-zoomed #trace { height: 1fr; max-height: 100%; }
    .-zoomed.-narrow #timeline, .-zoomed.-narrow #trace, .-zoomed.-narrow.-tracing #detail { display: none; }
    .-zoomed.-narrow.-tracing #trace { display: block; }
    """

    def __init__(self, core: Bundle) -> None:
        super().__init__()
        self.core, self.summary = core, core.first_look()
        self.failures: list[Failure] | None = None
        self.judgement: Judgement | None = None
        self.event: int | None = None
        self.candidate = next(iter(self.summary.candidates), None)
        self.history: list[Whereabouts] = []
        self.trouble = ""  # Why the stream could not be read.
        self._header = Bar(self._header_lines, "header")
        self.timeline = Timeline(lambda: self.clock, self._timeline_clicked)
        self.candidates, self.markers = Pane("candidates", empty="None"), Pane("markers", empty="None")
        self.events = EventsPane(lambda: self.clock, self.scrolled_to)
        self.detail, self.trace = Pane("detail", "Detail", wrap=True), Pane("trace", "Trace")
        self.trace.marks_cursor = True
        self.add_panes(self.candidates, self.markers, self.events, self.detail, self.trace)
        self.candidates.moved, self.markers.moved = self._candidate_chosen, self._marker_chosen
        self.detail.footnote = lambda: self.detail.selected.path if self.detail.active and self.detail.selected else ""

    @property
    def clock(self) -> Clock:
        return super().clock._replace(start=self.summary.start)

    @property
    def index(self) -> EventIndex | None:
        return self.events.view.events if self.events.view else None

    def compose(self) -> ComposeResult:
        self._fit()
        self.take_summary(self.summary)
        self.activate(self.candidates if self.candidate else self.events)
        if self.candidate:
            self.detail.lines = overview.candidate_lines(self.candidate, self.clock)
        lists = Container(self.candidates, self.markers, self.events, id="lists")
        yield from (
            self._header,
            self.timeline,
            Container(lists, Container(self.detail, self.trace, id="close-up"), id="body"),
            self.footer,
        )

    def on_resize(self) -> None:
        self._fit()
        self.activate(self.pane)
        self.redraw_header()

    def _fit(self) -> None:
        width, height = self.app.size
        self.set_class(width < NARROW_BELOW, "-narrow")
        self.set_class(height < _LOW_BELOW or (width >= NARROW_BELOW and height < 30), "-low")

    def activate(self, chosen: Pane) -> None:
        is_close_up = chosen in (self.detail, self.trace)
        if not is_close_up or self.has_class("-narrow"):
            self.set_class(is_close_up, "-zoomed")
        self.set_class(chosen is self.trace and self.has_class("-narrow"), "-tracing")
        super().activate(chosen)
        self.footer.redraw()

    # What is known of the bundle

    def take_summary(self, summary: Overview) -> None:
        self.summary = summary
        self.candidates.title = line((f"Candidates {len(summary.candidates):,}", "title"))
        self.markers.title = line((f"Markers {len(summary.markers):,}{'' if summary.is_complete else '…'}", "title"))
        ranked = list(enumerate(summary.candidates, 1))
        self.candidates.show(
            LinesOf(ranked, lambda pair: overview.candidate_line(*pair, brief=True)), self.candidates.cursor
        )
        self.markers.lines = LinesOf(
            summary.markers,
            lambda marker: overview.marker_line(marker, self.clock, millis=self.markers.size.width > 50),
        )
        self.timeline.measure(summary, None if self.events.is_preview else self.index)
        self._point_at_cursor()
        self.redraw_header()

    def redraw_header(self) -> None:
        self._header.styles.height = len(self._header_lines(80))
        self._header.redraw()

    def _header_lines(self, width: int) -> list[tuple[Line, str]]:
        verdict = self.judgement.verdict if self.judgement else ""
        news = (
            (BLANK, BLANK)
            if self.failures is None or self.judgement is None
            else headline(self.failures, self.judgement)
        )
        if self.trouble:
            news = line((f"✖ {self.trouble}", "alarm")), BLANK
        rows = 1 if verdict == "pass" or self.app.size.height < _LOW_BELOW else 2
        lines = [
            (overview.heading(self.summary, self.judgement, self.clock, width), "bar"),
            *((row, "page") for row in news[:rows]),
        ]
        if notices := list(map(str, self.core.notices)):
            more = f"i: {len(notices)} notices" if len(notices) > 1 else "i: more" * (len(notices[0]) + 2 > width)
            lines.append((line((f"! {notices[0]}", "warn"), right=[(more, "dim")] if more else []), "page"))
        return lines

    # The cursor

    def jump(self, event: int | None, candidate: Candidate | None = None, pane: Pane | None = None) -> None:
        """Move the cursor so that Esc can bring it back."""
        self.history.append(Whereabouts(self.event, self.candidate, self.pane))
        self.move_to(event, candidate)
        self.activate(pane or self.events)

    def move_to(self, event: int | None, candidate: Candidate | None = None) -> None:
        if event is not None and self.index and event in self.index:
            self.events.reveal(event)
        self.scrolled_to(event, candidate)

    def scrolled_to(self, event: int | None, candidate: Candidate | None = None) -> None:
        self.event, self.candidate = event, candidate
        self._point_at_cursor()
        self.footer.redraw()
        self.look_closely()

    def _point_at_cursor(self) -> None:
        index, event = self.index, self.event
        t = index.times[event] if index and event and event in index else self.candidate.t if self.candidate else None
        markers, ranked = self.summary.markers, self.summary.candidates
        position = self.markers.cursor
        if t is not None and markers and not (position < len(markers) and markers[position].t == t):
            position = bisect_right(markers, t, key=lambda marker: marker.t) - 1
        self.markers.select(position)
        self.candidates.select(
            next(
                (at for at, one in enumerate(ranked) if one is self.candidate or (not self.candidate and one.t == t)),
                self.candidates.cursor,
            )
        )
        self.timeline.window, self.timeline.cursor = self.events.period, t
        self.timeline.redraw()

    def _candidate_chosen(self) -> None:
        if self.summary.candidates:
            self.select_candidate(self.summary.candidates[self.candidates.cursor])

    def select_candidate(self, candidate: Candidate) -> None:
        index = self.index
        event = anchor_of(index, candidate) if index else None
        if event is None and index and not self.events.is_preview:
            self.events.centre_on(index.nearest(candidate.t or 0))
        self.move_to(event, candidate)

    def _marker_chosen(self) -> None:
        if self.summary.markers and (index := self.index) and not self.events.is_preview:
            marker = self.summary.markers[self.markers.cursor]
            self.move_to(anchor_of(index, marker) or index.nearest(marker.t))

    def _timeline_clicked(self, t: float) -> None:
        if (view := self.events.view) and (event := view.events.nearest(t)):
            self.jump(view.closest(event) or event)

    def look_closely(self, *, trace_only: bool = False) -> None:
        """Fill the detail and the trace. Off the UI thread, since one event can be megabytes."""
        core, index, event, candidate, clock = self.core, self.index, self.event, self.candidate, self.clock
        can_trace = self.failures is not None and not self.events.is_preview

        def detail(_job: Job) -> list[Line]:
            lines = overview.candidate_lines(candidate, clock) if candidate else []
            if index and event and event in index:
                lines += [BLANK] * bool(lines) + detail_lines(index, event, clock, with_fields=candidate is None)
            return lines

        def trace(job: Job) -> list[Line]:
            return (
                trace_lines(index, core.assessment(job).tracer.trace(event))
                if can_trace and index and event and event in index
                else []
            )

        if not trace_only:
            self.jobs.run("detail", detail, self.detail.show)
        self.jobs.run(
            "trace",
            trace,
            lambda lines: self.trace.show(
                lines, next((at for at, row in enumerate(lines) if row.target == event), 0), -1
            ),
        )
