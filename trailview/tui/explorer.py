"""The explorer: reading the bundle in the background, and the keys that move through it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from trailview import jsonio
from trailview.core import Core, anchor_of
from trailview.display.text import inert_json
from trailview.errors import TrailviewError
from trailview.model import Failure, Offer, Picture
from trailview.stream.index import neighbour
from trailview.stream.view import View
from trailview.tui.base import BaseScreen
from trailview.tui.jobs import Job
from trailview.tui.pane import Pane
from trailview.tui.panes import LinkedPanes

if TYPE_CHECKING:
    from trailview.stream.filters import Filter
    from trailview.tui.outbox import Outbox
    from trailview.tui.review import Decisions
    from trailview.tui.search import HitList

_POLL_SECONDS = 0.2
_FILTER_HINT = (
    'kind:net.*  level:error  status:>=500  request:ID  d.table:orders  word  "phrase"  /regex/  -negated  '
    "a,b for either. Empty shows all."
)


class ExplorerScreen(LinkedPanes, place="explorer"):
    def __init__(self, core: Core, at: str | None = None, follow: bool = False) -> None:
        super().__init__(core)
        self._at, self._follow_at_once = at, follow
        self._filter: Filter | None = None
        self._background = False
        self._waiting: Callable[[], object] | None = None  # What was asked for before the stream was read.
        self._before_zoom: Pane = self.events
        self._unfolded_at: int | None = None  # How long the history was when a fold was opened.
        self.story_cursor = 0
        self.hits: HitList | None = None
        self.decisions: Decisions | None = None
        self.events.footnote = self._events_footnote

    def hints(self) -> list[tuple[str, str]]:
        has_way_back = self.has_class("-zoomed") or len(self.app.screen_stack) > 1
        self.hidden_hints = ("open",) * (not self.has_class("-narrow") or self.has_class("-zoomed")) + ("back",) * (
            not has_way_back
        )
        other = [("Tab", "trace")] if self.detail.active and self.has_class("-narrow") else []
        return other + super().hints()

    # Reading

    def on_mount(self) -> None:
        self.call_after_refresh(self.jobs.run, "stream", self._read, self._read_all, "Reading events", self._unreadable)

    def _read(self, job: Job) -> list[Failure]:
        core, top = self.core, self.candidate
        if top and top.t is not None and not (self._at or self._follow_at_once) and core.reader.stream_is_long():
            job.post(self._previewed, View.of(core.index_near((top.t, top.t), job), None, False))
            job.wait(0.05)  # Lets the preview be drawn before the long pass competes with it.
        job.post(self.take_summary, core.hot_summary())
        job.post(self._indexed, View.of(core.index(job), None, False))
        job.post(self.take_summary, core.full_summary(job))
        return core.failures(job)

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
        self.redraw_header()
        if self.event is None and self.candidate is None and self.events.view:
            self.move_to(failures[0].event if failures else next(iter(self.events.view.shown), None))
        self.look_closely(trace_only=True)
        try:
            if self._at:
                self._go_to(self._at)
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

    # Moving about

    def action_edge(self, direction: int) -> None:
        view = self.events.view
        if not self.events.active:
            super().action_edge(direction)
        elif view and view.shown:
            self.jump(view.shown[0 if direction < 0 else -1])

    async def action_enter(self) -> None:
        target = self.pane.selected.target if self.pane.selected else None
        if self.trace.active and isinstance(target, int):
            self.jump(target, pane=self.trace)
        elif self.detail.active and isinstance(target, Picture):
            await self.action_show("pictures")
        elif self.events.active and self.events.row and len(self.events.row.events) > 1:
            self._unfolded_at = len(self.history)
            self.events.unfold()
        elif not self.trace.active:
            self._before_zoom = self._before_zoom if self.detail.active else self.pane
            self.pane.moved()
            self.add_class("-zoomed")
            self.activate(self.detail)

    def action_back(self) -> None:
        if self.jobs.cancel("view"):
            self.say("Filtering cancelled.")
        elif self.pane.sought:
            self.pane.sought = ""
            self.pane.redraw()
        elif self.has_class("-zoomed"):
            self.activate(self._before_zoom)
        elif self._unfolded_at == len(self.history):
            self._unfolded_at = None
            self.events.fold_all()
        elif self.history:
            event, candidate, pane = self.history.pop()
            self.move_to(event, candidate)
            self.activate(pane)
        elif self._filter:
            self._refilter("")
        elif len(self.app.screen_stack) > 1:
            self.close()

    def come_to_front(self) -> None:
        while self.app.screen is not self:
            self.app.pop_screen()

    def show_event(self, event: object) -> None:
        """For the other screens, whose lines lead to events."""
        if isinstance(event, int):
            self.come_to_front()
            self.when_read(lambda: self.jump(event))

    def action_cause(self) -> None:
        def go() -> None:
            cause = (self.event and self.core.tracer().cause_of(self.event)) or (
                self.failures[0].event if self.failures else None
            )
            if cause:
                self.jump(cause, pane=self.trace if self.has_class("-narrow") else None)
            else:
                self.say("No failure found.")

        self.when_read(go)

    def action_error(self, step: int) -> None:
        def go() -> None:
            if view := self.events.view:
                errors = [
                    number
                    for number in view.events.where(lambda shape: shape.is_error)
                    if not self._filter or view.shows(number)
                ]
                if found := neighbour(view.events, errors, self.event or 0, step):
                    self.jump(found, pane=self.pane if self.has_class("-zoomed") else None)
                else:
                    self.say(
                        f"No {'later' if step > 0 else 'earlier'} error."
                        if errors
                        else "No errors" + " pass the filter" * bool(self._filter) + "."
                    )

        self.when_read(go)

    def action_window(self, step: int) -> None:
        def go() -> None:
            if self.events.turn(step):
                self.activate(self.events)
            else:
                self.say(f"This is the {'last' if step > 0 else 'first'} window.")

        self.when_read(go)

    async def action_go_to(self) -> None:
        hint = "06:13:52.680, +15s, an ISO time, Unix ms, @N, a candidate or a request id"
        await self.ask("Go to", lambda text: self.when_read(lambda: self._go_to(text)), hint=hint)

    def _go_to(self, text: str) -> None:
        candidate = next((candidate for candidate in self.summary.candidates if candidate.id == text), None)
        event = anchor_of(self.core.index(), candidate) if candidate else self.core.find(text, self.clock)
        self.jump(event, candidate, self.candidates if candidate else None)

    async def action_search(self) -> None:
        from trailview.tui.search import SearchScreen

        await (self.find_in(self.detail) if self.detail.active else self.app.push_screen(SearchScreen(self)))

    def action_hit(self, step: int) -> None:
        if self.detail.active and self.detail.sought:
            self.detail.find(step)
        elif (hits := self.hits) is None:
            self.say("Search first, with /.")
        else:

            def go() -> None:
                self.jump(hits.step(step))
                self.say(hits.description)

            self.when_read(go)

    def action_clock(self) -> None:
        app = self.trailview
        app.settings = app.settings._replace(clock=app.settings.clock._replace(relative=not self.clock.relative))
        self.redraw_all()
        self.look_closely()

    # Choosing what is shown

    async def action_filter(self) -> None:
        await self.ask("Filter", self._refilter, self._filter.expression if self._filter else "", _FILTER_HINT)

    def action_only_request(self) -> None:
        if self.index and self.event:
            link = self.index.link(self.event) or self.index.link(self.index.partner(self.event) or self.event)
            if link is None:
                self.say("This event belongs to no request.")
            else:
                self._toggle(_term("request", link))

    def action_only_kind(self) -> None:
        if self.index and self.event:
            self._toggle(_term("kind", self.index.shape(self.event).kind))

    def action_hide_kind(self) -> None:
        if self.index and self.event:
            term = _term("-kind", self.index.shape(self.event).kind)
            self._refilter(f"{self._filter.expression} {term}" if self._filter else term)

    def action_background(self) -> None:
        self._change_view(self._filter, not self._background)

    def _toggle(self, expression: str) -> None:
        self._refilter("" if self._filter and self._filter.expression == expression else expression)

    def _refilter(self, expression: str) -> None:
        from trailview.stream.filters import Filter

        self._change_view(Filter(expression) if expression else None, self._background)

    def _change_view(self, chosen: Filter | None, background: bool) -> None:
        def done(view: View) -> None:
            self._filter, self._background, self.events.view = chosen, background, view
            event = view.closest(self.event or 0)
            self.events.centre_on(event)
            event = event or self.event  # Where nothing passes, the cursor keeps its place for later.
            self.scrolled_to(event, self.candidate if event == self.event else None)
            self.activate(self.events)

        self.when_read(
            lambda: self.jobs.run(
                "view", lambda job: View.of(self.core.index(), chosen, background, job), done, "Filtering (Esc cancels)"
            )
        )

    def _events_footnote(self) -> str:
        following = "" if "follow" not in self.jobs else "following" if self._is_at_the_end() else "paused; G resumes"
        zone = self.clock.label(self.timeline.cursor)
        return " · ".join(filter(None, (following, zone, f"filter: {self._filter.expression}" if self._filter else "")))

    # Following

    def action_follow(self) -> None:
        from trailview.following import Follower

        def follow(job: Job, follower: Follower) -> None:
            try:
                while True:
                    if core := follower.poll():
                        shown_as = self._filter, self._background
                        job.post(self._grew, core, View.of(core.index(job), *shown_as, job), shown_as)
                        job.post(self.take_summary, core.full_summary(job))
                        job.post(self._failures_changed, core.failures(job))
                    job.wait(_POLL_SECONDS)
            finally:
                follower.close()

        def start() -> None:
            try:
                follower = Follower(self.core)
            except TrailviewError as error:
                self.warn(str(error))
                return
            self.jobs.run("follow", lambda job: follow(job, follower))
            self.activate(self.events)
            self.action_edge(1)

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

    def _grew(self, core: Core, view: View, shown_as: tuple[Filter | None, bool]) -> None:
        self.core, keeps_up = core, self._is_at_the_end() and not self.has_class("-zoomed")
        if shown_as != (self._filter, self._background):
            self._change_view(self._filter, self._background)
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
        self.redraw_header()
        if isinstance(front := self.app.screen, BaseScreen):
            front.bundle_grew()

    # Other screens, and ways out

    async def action_show(self, name: str) -> None:
        from trailview.tui.pages import show

        await show(self, name)

    def outbox(self, screen: BaseScreen) -> Outbox:
        from trailview.tui.outbox import Outbox

        return Outbox(screen, self.core)

    def _selection(self) -> Offer | None:
        selected = self.pane.selected
        if selected is not None and self.detail.active and (selected.path or selected.value is not None):
            value = selected.value
            return Offer("the value", value if isinstance(value, str) else inert_json(jsonio.dumps(value, indent=True)))
        return (
            Offer("the line", " ".join(selected.text.split()))
            if selected is not None and selected.text.strip()
            else None
        )

    def action_copy(self) -> None:
        if offer := self._selection():
            self.outbox(self).copy(offer)

    async def action_copy_menu(self) -> None:
        from trailview.tui.outbox import REPORT

        stored = self.index.event(self.event).stored if self.index and self.event else None
        as_json = (
            Offer("the event's JSON", inert_json(jsonio.dumps(stored, indent=True)) + "\n", f"event-{self.event}.json")
            if stored
            else None
        )
        await self.outbox(self).menu(
            [*filter(None, (self._selection(), as_json)), REPORT, *self.core.reader.offers(self.event)]
        )

    async def action_save(self) -> None:
        from trailview.tui.outbox import REPORT

        await self.outbox(self).save(
            next((offer for offer in self.core.reader.offers(self.event) if offer.file_name), REPORT)
        )


def _term(field: str, value: str) -> str:
    from trailview.stream.filters import quoted

    return f"{field}:{quoted(value)}"
