"""The Textual app: its look, its first screen, and how it ends."""

from __future__ import annotations

import gc
import os
import select
import sys
import threading
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from trailview.bundle.bundle import Bundle
from trailview.files.source import Source
from trailview.text.times import Clock
from trailview.tui import look
from trailview.tui.screens.base import BaseScreen


class Settings(NamedTuple):
    clock: Clock = Clock()
    ascii_only: bool = False
    theme: str = ""
    lenient: bool = False
    no_limits: bool = False
    at: str | None = None
    follow: bool = False


class Trailview(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # Ours is fed by the table of keys, and its cursor does not blink.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]
    CSS = """
    Screen { overflow: hidden hidden; }
    #footer { dock: bottom; }
    Input, Input:focus, Input:ansi { height: 1; border: none; padding: 0 2; background-tint: transparent; }
    Input > .input--cursor { color: $foreground; background: $background; text-style: reverse; }
    Input > .input--selection { color: $foreground; background: $background; text-style: underline; }
    """

    def __init__(self, subject: Bundle | Source, settings: Settings) -> None:
        # Without `ansi_color`, Textual answers NO_COLOR by turning the terminal's own colours into black on black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._subject = subject
        self.settings = settings
        self.crash: Exception | None = None
        self._use_theme(settings.theme or look.default_theme())

    def _use_theme(self, name: str) -> None:
        self.settings = self.settings._replace(theme=name)
        theme = look.textual_theme(name)
        self.register_theme(theme)
        self.theme = theme.name

    def get_default_screen(self) -> Screen[None]:
        if isinstance(self._subject, Bundle):
            from trailview.tui.explorer.screen import ExplorerScreen

            return ExplorerScreen(self._subject, self.settings.at, self.settings.follow)
        from trailview.tui.screens.picker import PickerScreen

        return PickerScreen(self._subject)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and isinstance(self.screen, BaseScreen):
            self.screen.forget_message()
        await super().on_event(event)

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def action_next_theme(self) -> None:
        self._use_theme(look.THEMES[(look.THEMES.index(self.settings.theme) + 1) % len(look.THEMES)])
        if isinstance(self.screen, BaseScreen):
            self.screen.redraw_all()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints local variables, which here are evidence."""
        self.crash = self.crash or error
        self._close_messages_no_wait()


def explore(subject: Bundle | Source, settings: Settings) -> int:
    sys.setswitchinterval(0.001)  # So that keys are answered while a thread is indexing.
    if hasattr(select, "poll") and sys.platform != "darwin":
        threading.Thread(target=_end_with_the_terminal, daemon=True).start()
    app = Trailview(subject, settings)
    app.run()
    gc.freeze()  # Or Python's last collection would walk the whole index before the prompt comes back.
    if app.crash is not None:
        raise app.crash
    return app.return_code or 0


def _end_with_the_terminal() -> None:
    """A dropped connection usually sends SIGHUP, but not through `nohup` or every wrapper."""
    poller = select.poll()
    poller.register(0, 0)  # Hang-ups and errors are reported without being asked for.
    poller.poll()
    os._exit(129)
