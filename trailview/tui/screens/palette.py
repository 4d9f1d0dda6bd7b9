"""The command palette: the keys of a screen, found by what they do."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from trailview.render.lines import Line, highlighted, line, padded
from trailview.render.styles import Style
from trailview.search.texts import TextIndex
from trailview.tui.keys import Key
from trailview.tui.screens.dialog import Dialog
from trailview.tui.widgets.pane import Pane

_HEIGHT = 14
_LABEL_WIDTH = 10


class Palette(Dialog):
    def __init__(self, keys: Sequence[Key], perform: Callable[[str], object]) -> None:
        super().__init__(Pane("palette", "Commands", empty="No such command"), height=_HEIGHT)
        self._commands = [key for key in keys if key.in_palette]
        self._index = TextIndex(f"{key.help} {key.hint}" for key in self._commands)
        self._perform_below = perform

    def on_mount(self) -> None:
        self.edited()

    def edited(self) -> None:
        if not self.field.text:
            self.pane.show([_command_line(key, terms=()) for key in self._commands])
            return
        found = self._index.search(self.field.text, len(self._commands))
        self.pane.show([_command_line(self._commands[match.position], found.terms) for match in found.matches])

    def action_enter(self) -> None:
        key = self.pane.target
        self.close()
        if isinstance(key, Key):
            self.host.turns.add_first(partial(self._perform_below, key.action))


def _command_line(key: Key, terms: Collection[str]) -> Line:
    label = padded(key.label, _LABEL_WIDTH)
    return line((label, Style.HOTKEY), *highlighted([(key.help, Style.PLAIN)], terms), target=key)
