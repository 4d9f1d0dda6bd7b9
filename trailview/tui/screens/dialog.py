"""A small screen at the bottom of a larger one, which stays in view."""

from __future__ import annotations

from textual import events
from textual.app import ComposeResult

from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.widgets.field import Field
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.pane import Pane


class Dialog(BaseScreen):
    """A pane over a line to type in."""

    place = Place.DIALOG
    DEFAULT_CSS = """
    Dialog, Dialog:ansi { background: transparent; align-vertical: bottom; }
    Dialog > Pane { max-height: 80%; }
    Dialog > Input, Dialog > Input:focus { background: $background; }
    """

    def __init__(self, pane: Pane, *, height: int | str, value: str = "") -> None:
        super().__init__()
        self.pane = pane
        self.field = Field(value, self.edited)
        self.add_panes(pane)
        pane.styles.height = height

    def compose(self) -> ComposeResult:
        yield self.pane
        yield self.field
        yield self.footer

    def on_mount(self) -> None:
        self.field.begin()

    def hints(self) -> list[Hint]:
        return [Hint("Enter", "accept"), Hint("Esc", "back")]

    @property
    def is_typing(self) -> bool:
        """Not after Enter, while its job runs."""
        return not self.jobs.holding_keys

    def take_key(self, event: events.Key) -> None:
        if event.is_printable or self.key_for(event) is None:
            self.footer.clear_message()
            self.field.take_key(event)
        else:
            super().take_key(event)

    def take_paste(self, text: str) -> None:
        self.field.take_text(text)

    def edited(self) -> None:
        """Called when the text in the field has changed."""
