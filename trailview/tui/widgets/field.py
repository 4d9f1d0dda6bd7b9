"""A line to type in."""

from __future__ import annotations

from collections.abc import Callable

from textual import actions, events
from textual.binding import Binding
from textual.widgets import Input

_NOT_EDITING = ("submit", "copy")
_EDITING_ACTIONS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action not in _NOT_EDITING
}


class Field(Input):
    """Its screen hands it each key, and hears of a change at once.

    Through Textual's messages, both would come after the keys that a slow link sent in the same burst.
    """

    def __init__(self, value: str, edited: Callable[[], object]) -> None:
        super().__init__(value, select_on_focus=False)
        self.cursor_blink = False  # A blink is bytes on a slow link.
        self._edited = edited

    @property
    def text(self) -> str:
        return self.value.strip()

    def begin(self) -> None:
        """Show the cursor, and let the first letter replace what is there."""
        self.can_focus = True
        self.screen.set_focus(self)
        self.select_all()

    def end(self) -> None:
        self.screen.set_focus(None)
        self.can_focus = False  # Or a click would show a cursor that no key reaches.

    def take_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            self.take_text(event.character)
        elif event.key in _EDITING_ACTIONS:
            self._edit(_EDITING_ACTIONS[event.key])

    def take_text(self, text: str) -> None:
        """Of several lines, the first."""
        if text:
            self.replace(text.splitlines()[0], *self.selection)
            self._edited()

    def _edit(self, action: str) -> None:
        before = self.value
        _namespace, name, arguments = actions.parse(action)
        getattr(self, f"action_{name}")(*arguments)
        if self.value != before:
            self._edited()
