"""What every screen has: panes with one of them active, a footer, jobs, and the keys for moving."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual.screen import Screen

from trailview.render.lines import Line, Span, cell_width, line
from trailview.text.times import Clock
from trailview.tui.jobs import Jobs
from trailview.tui.keys import bindings_of, keys_of
from trailview.tui.widgets.canvas import Bar, Canvas
from trailview.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from trailview.tui.app import Trailview

NARROW_BELOW = 100


class BaseScreen(Screen[None], inherit_bindings=False):
    place: ClassVar[str]
    hidden_hints: tuple[str, ...] = ()
    AUTO_FOCUS = ""

    def __init_subclass__(cls, place: str = "") -> None:
        if place:
            cls.place, cls.BINDINGS = place, bindings_of(place)
        super().__init_subclass__(inherit_bindings=not place)

    def __init__(self) -> None:
        super().__init__()
        self.panes: list[Pane] = []
        self.footer = Bar(self._footer_lines, "footer")
        self.jobs = Jobs(self.call_later, self.footer.redraw, self.warn)
        self._message: Line | None = None

    @property
    def trailview(self) -> Trailview:
        return cast("Trailview", self.app)

    @property
    def clock(self) -> Clock:
        return self.trailview.settings.clock

    @property
    def pane(self) -> Pane:
        return next(pane for pane in self.panes if pane.active)

    def add_panes(self, *panes: Pane) -> None:
        self.panes += panes
        for pane in panes:
            pane.clicked = lambda pane, twice: (
                self.call_later(self.run_action, "enter") if twice else self.activate(pane)
            )
        panes[0].active = True

    def activate(self, chosen: Pane) -> None:
        for pane in self.panes:
            if pane.active != (pane is chosen):
                pane.active = pane is chosen
                pane.redraw()

    def say(self, text: str, style: str = "bold") -> None:
        """A message in the footer, until the next key. It takes as many rows as it needs."""
        self._message = line((text, style)) if text else None
        self.footer.styles.height = len(self._message_rows(self.app.size.width - 2)) or 1
        self.footer.redraw()

    def warn(self, text: str) -> None:
        self.say(text, "alarm")

    def forget_message(self) -> None:
        if self._message is not None:
            self.say("")

    def redraw_all(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def _message_rows(self, width: int) -> list[Line]:
        return [line(*row) for row in self.footer.rows_of(self._message, width, wrap=True)[:4]] if self._message else []

    def hints(self) -> list[tuple[str, str]]:
        return [
            (key.label.split()[0], key.hint)
            for key in keys_of(self.place)
            if key.hint and key.hint not in self.hidden_hints
        ]

    def _footer_lines(self, width: int) -> list[tuple[Line, str]]:
        if self._message:
            return [(row, "bar") for row in self._message_rows(width)]
        status, hints = self.jobs.status, self.hints()
        while len(hints) > 2 and sum(cell_width(key + name) + 3 for key, name in hints) - 2 > width - len(status):
            del hints[-3]  # Help and quit stay.
        spans: list[Span] = [span for key, name in hints for span in ((key, "hotkey"), (f" {name}  ", ""))]
        spans[-1:] = [(text.rstrip(), style) for text, style in spans[-1:]]
        return [(line(*spans, right=[(status, "accent")] if status else []), "bar")]

    def bundle_grew(self) -> None:
        """Called on the screen in front while a bundle is being followed."""

    def on_unmount(self) -> None:
        self.jobs.cancel_all()

    def on_screen_resume(self) -> None:
        self.redraw_all()

    def action_step(self, count: int) -> None:
        self.pane.step(count)

    def action_page(self, count: int) -> None:
        self.pane.step(count * self.pane.page_size)

    def action_edge(self, direction: int) -> None:
        self.pane.show(self.pane.lines, len(self.pane.lines) * (direction > 0))
        self.pane.moved()

    def action_pane(self, step: int) -> None:
        self.activate(self.panes[(self.panes.index(self.pane) + step) % len(self.panes)])

    def action_back(self) -> None:
        self.close()

    def close(self) -> None:
        if self.app.screen is self:
            self.jobs.cancel_all()
            self.app.pop_screen()

    async def ask(self, title: str, accept: Callable[[str], object], value: str = "", hint: str = "") -> None:
        """Prompt for a line. If `accept` raises TrailviewError, the prompt stays and shows why."""
        from trailview.tui.screens.dialogs import Prompt

        await self.app.push_screen(Prompt(title, accept, value, hint))

    async def find_in(self, pane: Pane) -> None:
        def accept(text: str) -> None:
            pane.sought = text
            if not pane.find(1, from_here=True):
                self.warn(f"Not found: {text}")

        await self.ask("Find in this pane", accept, hint="n and N step through the matches")

    async def action_help(self) -> None:
        from trailview.tui.screens.help import HelpScreen

        if not isinstance(self, HelpScreen):
            await self.app.push_screen(HelpScreen(self.place))

    async def action_palette(self) -> None:
        from trailview.tui.screens.dialogs import Palette

        await self.app.push_screen(Palette(keys_of(self.place), partial(self.call_later, self.run_action)))
