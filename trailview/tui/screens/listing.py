"""A screen that is one long pane: the story, a report, a file, a list of failures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from trailview.model.attachments import Offer
from trailview.render.lines import Line
from trailview.text.times import Clock
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from trailview.tui.explorer.screen import ExplorerScreen


class PageScreen(BaseScreen, place="page"):
    """`make` runs off the UI thread. Enter hands the selected line's target to `choose`."""

    def __init__(
        self,
        title: str,
        make: Callable[[Job], Sequence[Line]],
        explorer: ExplorerScreen | None = None,
        choose: Callable[[object], object] | None = None,
        empty: str = "Nothing here",
    ) -> None:
        super().__init__()
        self._title, self._make, self._explorer, self._choose, self._empty = title, make, explorer, choose, empty
        self.document: Offer | None = None  # Set where the page is one text, to be copied whole.
        self.keeps_up = False  # Whether it is made anew while the bundle is followed.
        self.add_panes(Pane("page", title, wrap=True, empty="Reading…"))
        self.hidden_hints = (
            "search",
            "story",
            "review",
            "files",
            *["open"] * (choose is None),
            *("report", "copy") * (explorer is None),
        )

    @property
    def clock(self) -> Clock:
        return self._explorer.clock if self._explorer else super().clock

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.footer)

    def on_mount(self) -> None:
        self.jobs.run("page", self._make, self._made, "Reading", self._failed)

    def bundle_grew(self) -> None:
        if self.keeps_up and "page" not in self.jobs:
            self.on_mount()

    def _made(self, lines: Sequence[Line]) -> None:
        self.pane.empty = self._empty
        self.pane.show(lines, self.pane.cursor)

    def _failed(self, message: str) -> None:
        self._empty = message
        self._made(())

    def action_enter(self) -> None:
        if self._choose and self.pane.selected and self.pane.selected.target is not None:
            self.call_later(self._choose, self.pane.selected.target)

    async def action_search(self) -> None:
        await self.find_in(self.pane)

    def action_hit(self, step: int) -> None:
        if self.pane.sought and not self.pane.find(step):
            self.warn(f"Not found: {self.pane.sought}")

    async def action_show(self, name: str) -> None:
        if self._explorer:
            self._explorer.come_to_front()
            await self._explorer.action_show(name)

    def action_clock(self) -> None:
        if self._explorer:
            self._explorer.action_clock()
            self.on_mount()

    def _whole(self) -> Offer:
        return self.document or Offer("this page", "".join(f"{row.text}\n" for row in self.pane.lines), "page.txt")

    def action_copy(self) -> None:
        if self._explorer and self.pane.selected:
            self._explorer.outbox(self).copy(self.document or Offer("the line", self.pane.selected.text.strip()))

    async def action_copy_menu(self) -> None:
        if self._explorer and self.pane.selected:
            await self._explorer.outbox(self).menu([self._whole(), Offer("the line", self.pane.selected.text.strip())])

    async def action_save(self) -> None:
        if self._explorer and self.pane.lines:
            await self._explorer.outbox(self).save(self._whole())
