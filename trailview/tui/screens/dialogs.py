"""Small screens at the bottom of a larger one: a prompt, a menu, and the command palette."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from trailview.errors import TrailviewError
from trailview.model.overview import SearchRow
from trailview.render.lines import Line, highlighted, line, padded
from trailview.search.rows import RowIndex
from trailview.tui.keys import Key
from trailview.tui.screens.base import BaseScreen
from trailview.tui.widgets.pane import Pane


class Field(Input):
    def __init__(self, value: str = "") -> None:
        super().__init__(value)
        self.cursor_blink = False  # A blink is bytes on a slow link.

    async def on_key(self, event: events.Key) -> None:
        """Editing keys act in their turn. As bindings, they would act after the letters that came in with them."""
        for binding in self._bindings.key_to_bindings.get(event.key, [])[:1]:
            event.stop()
            await self.run_action(binding.action)


class Dialog(BaseScreen, place="dialog"):
    """A pane over a line to type in. The screen underneath stays in view."""

    DEFAULT_CSS = """
    Dialog, Dialog:ansi { background: transparent; align-vertical: bottom; }
    Dialog > Input, Dialog > Input:focus { background: $background; }
    """

    def __init__(self, pane: Pane, height: int | str, value: str = "") -> None:
        super().__init__()
        self.field = Field(value)
        self.add_panes(pane)
        pane.styles.height, pane.styles.max_height = height, "80%"

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.field, self.footer)

    def on_mount(self) -> None:
        if self.field.is_attached:
            self.set_focus(self.field)

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "accept"), ("Esc", "back")]

    def on_input_submitted(self) -> None:
        self.action_enter()

    def action_enter(self) -> None:
        raise NotImplementedError

    def action_switch(self) -> None:
        """Only search has something to switch."""


class Prompt(Dialog):
    def __init__(self, title: str, accept: Callable[[str], object], value: str, hint: str) -> None:
        super().__init__(Pane("prompt", title, wrap=True, empty=hint), 3 + (len(hint) > 74) + (len(hint) > 148), value)
        self._accept = accept

    def action_enter(self) -> None:
        try:
            self._accept(self.field.value.strip())
        except TrailviewError as error:
            self.warn(str(error))
            self.field.cursor_position = getattr(error, "column", self.field.cursor_position)
        else:
            self.close()


class Palette(Dialog):
    def __init__(self, keys: Sequence[Key], run: Callable[[str], object]) -> None:
        super().__init__(Pane("palette", "Commands", empty="No such command"), 14)
        self._keys, self._run = (
            [key for key in keys if not key.action.startswith(("step", "page", "edge", "palette"))],
            run,
        )
        self._index = RowIndex(
            SearchRow(position, "", f"{key.help} {key.hint}") for position, key in enumerate(self._keys)
        )
        self._list(self._keys, frozenset())

    def _list(self, keys: Sequence[Key], terms: frozenset[str]) -> None:
        self.pane.lines = [
            line((padded(key.label, 10), "hotkey"), *highlighted([(key.help, "")], terms), target=key.action)
            for key in keys
        ]

    def on_input_changed(self) -> None:
        hits, _, terms = self._index.search(self.field.value, len(self._keys))
        self._list([self._keys[int(hit.t or 0)] for hit in hits] if self.field.value.strip() else self._keys, terms)
        self.pane.show(self.pane.lines)

    def action_enter(self) -> None:
        self.close()
        if self.pane.selected:
            self._run(str(self.pane.selected.target))


class Menu(Dialog):
    """Choose a line with the arrows, then one of several things to do with it."""

    def __init__(
        self, title: str, lines: Sequence[Line], verbs: dict[str, tuple[str, Callable[[object], object]]]
    ) -> None:
        super().__init__(Pane("menu", title), len(lines) + 2)
        self.pane.lines, self._verbs = lines, verbs

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.footer)

    def hints(self) -> list[tuple[str, str]]:
        return [*((key.replace("enter", "Enter"), name) for key, (name, _) in self._verbs.items()), ("Esc", "back")]

    def action_enter(self) -> None:
        self._do("enter")

    def on_key(self, event: events.Key) -> None:
        if event.key in self._verbs:
            self._do(event.key)

    def _do(self, key: str) -> None:
        self.close()
        if self.pane.selected:
            self._verbs[key][1](self.pane.selected.target)
