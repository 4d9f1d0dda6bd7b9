"""What every screen has: keys from the table, panes with one of them active, a footer, and jobs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import actions, events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.host import Host, Question, Unsaved, as_typed, host_of
from trailview.tui.jobs import Jobs
from trailview.tui.keys import Key, Place, keys_of
from trailview.tui.turns import Turn
from trailview.tui.widgets.canvas import Canvas, without_overhang
from trailview.tui.widgets.footer import Footer, Hint
from trailview.tui.widgets.pane import Pane

_NARROW_BELOW = 100


def name_of(event: events.Key) -> str:
    """As the table of keys spells it: "/" where Textual says "slash"."""
    has_modifier = "+" in event.key
    if event.character and event.is_printable and event.key != "space" and not has_modifier:
        return event.character
    return event.key


class BaseScreen(Screen[None], inherit_bindings=False):
    place: ClassVar[Place]
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.footer = Footer(self.hints, self._status)
        self.panes: list[Pane] = []

    @property
    def host(self) -> Host:
        return host_of(self)

    @property
    def is_narrow(self) -> bool:
        return self.app.size.width < _NARROW_BELOW

    def close(self) -> None:
        if self.app.screen is self:
            self.jobs.cancel_all()
            self.app.pop_screen()

    def redraw_all(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        """These are the rows of the screen behind, where that shows through."""
        return [without_overhang(strip) for strip in super().render_lines(crop)]

    def on_screen_resume(self) -> None:
        self.redraw_all()

    def on_unmount(self) -> None:
        self.jobs.cancel_all()

    # Keys

    def keys_in_use(self) -> list[Key]:
        return keys_of(self.place)

    def handlers(self) -> Sequence[object]:
        """Those who have the `action_` methods, in the order in which they are asked."""
        active = [pane for pane in self.panes if pane.is_active]
        return [*active, self, self.app]

    def key_for(self, event: events.Key) -> Key | None:
        name = name_of(event)
        for key in self.keys_in_use():
            if name in key.names.split():
                return key
        return None

    def take_key(self, event: events.Key) -> None:
        self.footer.clear_message()
        key = self.key_for(event)
        if key is not None:
            self.perform(key.action)

    def take_paste(self, text: str) -> None:
        """Only a screen with a field has a use for it."""

    def perform(self, action: str) -> None:
        _namespace, name, arguments = actions.parse(action)
        for handler in self.handlers():
            method = getattr(handler, f"action_{name}", None)
            if method is not None:
                method(*arguments)
                return

    @property
    def is_typing(self) -> bool:
        """Whether letters are text here, rather than commands."""
        return False

    @property
    def can_give_up(self) -> bool:
        """Whether Esc should end the wait that the keys are in, rather than join it."""
        return bool(self.jobs.slow)

    @property
    def unsaved(self) -> list[Unsaved]:
        return []

    def give_up(self) -> None:
        self.close()

    def action_back(self) -> None:
        self.close()

    # Panes

    def add_panes(self, *panes: Pane) -> None:
        self.panes += panes
        self.panes[0].set_active(True)

    @property
    def active_pane(self) -> Pane:
        (active,) = [pane for pane in self.panes if pane.is_active]
        return active

    def activate(self, chosen: Pane) -> None:
        for pane in self.panes:
            pane.set_active(pane is chosen)

    def action_pane(self, step: int) -> None:
        position = self.panes.index(self.active_pane) + step
        self.activate(self.panes[position % len(self.panes)])

    def on_pane_clicked(self, click: Pane.Clicked) -> None:
        self.host.turns.add(Turn(partial(self._take_click, click)))

    def _take_click(self, click: Pane.Clicked) -> None:
        if self.app.screen is not self or click.pane not in self.panes:
            return
        self.activate(click.pane)
        if click.position is None:
            return
        click.pane.step(click.position - click.pane.cursor)
        if click.is_double:
            self.host.turns.add_first(partial(self.perform, "enter"))

    def ask_what_to_find(self) -> None:
        self.host.ask(Question("Find in this pane", as_typed, self._find, hint="n and N step through the matches"))

    def _find(self, text: str) -> None:
        if not self.active_pane.find(text):
            self.warn(f"Not found: {text}")

    def find_next(self, step: int) -> None:
        pane = self.active_pane
        if pane.sought and not pane.find_next(step):
            self.warn(f"Not found: {pane.sought}")

    # The footer

    def say(self, text: str) -> None:
        """A message in the footer, until the next key."""
        self.footer.show_message(text, Style.BOLD)

    def warn(self, text: str) -> None:
        self.footer.show_message(text, Style.ALARM)

    def hints(self) -> list[Hint]:
        unhinted = self.unhinted_actions()
        return [Hint(key.labels[0], key.hint) for key in self.keys_in_use() if key.hint and key.action not in unhinted]

    def unhinted_actions(self) -> set[str]:
        """Those that are not worth their room in the footer just now."""
        return set()

    def _status(self) -> str:
        status = self.jobs.status
        waiting = self.host.turns.key_count
        if status and waiting:
            return f"{status} · {counted(waiting, 'key')} waiting"
        return status

    def status_changed(self) -> None:
        self.footer.redraw()

    def job_ended(self) -> None:
        self.host.turns.try_again()
