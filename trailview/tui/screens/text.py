"""A screen that is one long text."""

from __future__ import annotations

from collections.abc import Sequence

from textual.app import ComposeResult

from trailview.render.lines import Line
from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.widgets.pane import Pane


class TextScreen(BaseScreen):
    place = Place.TEXT

    def __init__(self, title: str, lines: Sequence[Line] = ()) -> None:
        super().__init__()
        self._first_lines = lines
        self.pane = Pane("text", title, wraps=True, empty="Reading…", moved=self.moved, footnote=self.footnote)
        self.add_panes(self.pane)

    def compose(self) -> ComposeResult:
        self.pane.show(self._first_lines)
        yield self.pane
        yield self.footer

    def moved(self) -> None:
        """Called when the user has moved the cursor."""

    def footnote(self) -> str:
        return ""

    def unhinted_actions(self) -> set[str]:
        return {"enter", "search", "page", "story", "review", "report", "files", "copy"}

    def action_search(self) -> None:
        self.ask_what_to_find()

    def action_hit(self, step: int) -> None:
        self.find_next(step)
