"""The explorer: the keys that move through a bundle, narrow it down and take things out of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trailview.bundle.bundle import Bundle
from trailview.model.attachments import Offer, Picture
from trailview.text import jsonio
from trailview.text.inert import inert_json
from trailview.tui.explorer.loader import LivePanes
from trailview.tui.screens.base import BaseScreen
from trailview.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from trailview.tui.screens.outbox import Outbox
    from trailview.tui.screens.review import Decisions
    from trailview.tui.screens.search import HitList

_FILTER_HINT = (
    'kind:net.*  level:error  status:>=500  request:ID  d.table:orders  word  "phrase"  /regex/  -negated  '
    "a,b for either. Empty shows all."
)


class ExplorerScreen(LivePanes, place="explorer"):
    def __init__(self, core: Bundle, at: str | None = None, follow: bool = False) -> None:
        super().__init__(core, at, follow)
        self._before_zoom: Pane = self.events
        self._unfolded_at: int | None = None  # How long the history was when a fold was opened.
        self.story_cursor = 0
        self.hits: HitList | None = None
        self.decisions: Decisions | None = None

    def hints(self) -> list[tuple[str, str]]:
        has_way_back = self.has_class("-zoomed") or len(self.app.screen_stack) > 1
        self.hidden_hints = ("open",) * (not self.has_class("-narrow") or self.has_class("-zoomed")) + ("back",) * (
            not has_way_back
        )
        other = [("Tab", "trace")] if self.detail.active and self.has_class("-narrow") else []
        parts = self.index.fact(self.event).parts if self.index and self.event and self.event in self.index else ()
        other += [("v", "screenshot")] * any(isinstance(part, Picture) for part in parts)
        return other + super().hints()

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
        elif self.chosen_filter:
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
            cause = (self.event and self.core.assessment().tracer.cause_of(self.event)) or (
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
                    if not self.chosen_filter or view.shows(number)
                ]
                if found := (view.events.next_of if step > 0 else view.events.previous_of)(errors, self.event or 0):
                    self.jump(found, pane=self.pane if self.has_class("-zoomed") else None)
                else:
                    self.say(
                        f"No {'later' if step > 0 else 'earlier'} error."
                        if errors
                        else "No errors" + " pass the filter" * bool(self.chosen_filter) + "."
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
        await self.ask("Go to", lambda text: self.when_read(lambda: self.go_to(text)), hint=hint)

    async def action_search(self) -> None:
        from trailview.tui.screens.search import SearchScreen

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
        await self.ask(
            "Filter", self._refilter, self.chosen_filter.expression if self.chosen_filter else "", _FILTER_HINT
        )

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
            self._refilter(f"{self.chosen_filter.expression} {term}" if self.chosen_filter else term)

    def action_background(self) -> None:
        self.change_view(self.chosen_filter, not self.shows_background)

    def _toggle(self, expression: str) -> None:
        self._refilter("" if self.chosen_filter and self.chosen_filter.expression == expression else expression)

    def _refilter(self, expression: str) -> None:
        from trailview.events.filters import Filter

        self.change_view(Filter(expression) if expression else None, self.shows_background)

    # Other screens, and ways out

    async def action_show(self, name: str) -> None:
        from trailview.tui.screens.listings import show

        await show(self, name)

    def outbox(self, screen: BaseScreen) -> Outbox:
        from trailview.tui.screens.outbox import Outbox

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
        from trailview.tui.screens.outbox import REPORT

        stored = self.index.event(self.event).stored if self.index and self.event else None
        as_json = (
            Offer("the event's JSON", inert_json(jsonio.dumps(stored, indent=True)) + "\n", f"event-{self.event}.json")
            if stored
            else None
        )
        await self.outbox(self).menu(
            [*filter(None, (self._selection(), as_json)), REPORT, *self.core.extras.offers(self.event)]
        )

    async def action_save(self) -> None:
        from trailview.tui.screens.outbox import REPORT

        await self.outbox(self).save(
            next((offer for offer in self.core.extras.offers(self.event) if offer.file_name), REPORT)
        )


def _term(field: str, value: str) -> str:
    from trailview.events.filters import quoted

    return f"{field}:{quoted(value)}"
