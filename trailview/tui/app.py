"""The Textual app: its look, its first screen, the order of keys, and how it ends.

Every use of a private Textual name is in this file: `_handle_exception`, `_close_messages_no_wait` and `_driver`.
Screens are imported where they are first shown, so that the first screen does not wait for the others.
"""

from __future__ import annotations

import base64
import gc
import os
import select
import sys
import threading
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from textual import events
from textual.app import App, SuspendNotSupported
from textual.screen import Screen
from textual.widget import AwaitMount

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.files.source import Source
from trailview.text.times import Clock
from trailview.tui.host import Question, Unsaved, whether_to_discard
from trailview.tui.look import Look, Theme, default_theme, textual_theme
from trailview.tui.screens.base import BaseScreen, name_of
from trailview.tui.settings import Arrival, Settings
from trailview.tui.turns import Turn, Turns

__all__ = ["Settings", "Trailview", "explore"]

T = TypeVar("T")

_INTERRUPTED = 130
_HUNG_UP = 129
_QUIT_WAITS_SECONDS = 0.3  # For the keys before it.
_THREAD_SWITCH_SECONDS = 0.001  # So that keys are answered while a thread is indexing.


class Trailview(App[None], inherit_bindings=False):
    """Keys go through `turns` rather than Textual's bindings, which let a key overtake the work of the one before."""

    ENABLE_COMMAND_PALETTE = False  # Ours is fed by the table of keys, and its cursor does not blink.
    CSS = """
    Screen { overflow: hidden hidden; }
    Input, Input:focus, Input:ansi { height: 1; border: none; padding: 0 2; background-tint: transparent; }
    Input > .input--cursor { color: $foreground; background: $background; text-style: reverse; }
    Input > .input--selection { color: $foreground; background: $background; text-style: underline; }
    """

    def __init__(self, subject: Bundle | Source, settings: Settings) -> None:
        # Without `ansi_color`, Textual answers NO_COLOR by turning the terminal's own colours into black on black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._subject = subject
        self._mounting: AwaitMount | None = None
        self._is_interrupted = False  # The last key was Ctrl+C.
        self.settings = settings
        self.turns = Turns(partial(self.call_later, self._take_turns))
        self.crash: Exception | None = None
        self._use_theme(Theme(settings.theme or default_theme()))

    def _use_theme(self, theme: Theme) -> None:
        self.look = Look(theme, self.settings.ascii_only)
        colours = textual_theme(theme)
        self.register_theme(colours)
        self.theme = colours.name

    def remember_clock(self, clock: Clock) -> None:
        self.settings = self.settings._replace(clock=clock)

    def remember_notes(self, file: Path | None) -> None:
        self.settings = self.settings._replace(notes=file)

    # Screens

    def get_default_screen(self) -> Screen[None]:
        if isinstance(self._subject, Bundle):
            from trailview.tui.explorer.screen import ExplorerScreen

            return ExplorerScreen(self._subject, self.settings)
        from trailview.tui.picker.loader import Loader
        from trailview.tui.picker.sessions import SessionsScreen

        return SessionsScreen(Loader(self._subject, self.settings))

    @property
    def front(self) -> BaseScreen:
        return cast(BaseScreen, self.screen)

    def show_screen(self, screen: Screen[None]) -> None:
        self._mounting = self.push_screen(screen)

    def ask(self, question: Question[T]) -> None:
        from trailview.tui.screens.prompt import Prompt

        self.show_screen(Prompt(question))

    def explore(self, bundle: Bundle, arrival: Arrival | None, *, follow: bool) -> None:
        from trailview.tui.explorer.screen import ExplorerScreen

        at = self.settings.at if isinstance(self._subject, Source) and arrival is None else None
        self.show_screen(ExplorerScreen(bundle, self.settings._replace(at=at, follow=follow), arrival))

    def show_who_else(self, bundle: Bundle, fingerprint: str) -> None:
        from trailview.tui.picker.base import RootScreen
        from trailview.tui.picker.who_else import show_who_else

        loaders = [screen.loader for screen in self.screen_stack if isinstance(screen, RootScreen)]
        show_who_else(self, loaders[-1] if loaders else None, bundle.source, fingerprint)

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.app_focus = True
            self._key_pressed(event)
        elif isinstance(event, events.Paste):
            self.turns.add(Turn(lambda: self.front.take_paste(event.text)))
        else:
            await super().on_event(event)
            return
        await self._take_turns()

    def _key_pressed(self, event: events.Key) -> None:
        """A key joins the line. Only those that are a way out of a long wait do not stay in it."""
        turn = Turn(lambda: self.front.take_key(event), name_of(event))
        was_interrupted = self._is_interrupted
        self._is_interrupted = turn.key == "ctrl+c"
        if self._is_interrupted:
            self._interrupt(insists=was_interrupted)
        elif turn.key == "ctrl+z":
            self.action_suspend()
        elif turn.key == "escape" and self._is_stuck() and not self._is_text_next():
            self.turns.clear()
            self.front.give_up()
        else:
            if turn.key == "q" and not self._is_text_next():
                self.set_timer(_QUIT_WAITS_SECONDS, partial(self._leave_if_still_waiting, turn))
            self.turns.add(turn)

    def _interrupt(self, *, insists: bool) -> None:
        leave = partial(self.exit, return_code=_INTERRUPTED)
        unsaved = self._unsaved()
        if insists or not unsaved:
            leave()
        else:
            self.turns.clear()
            self.ask(whether_to_discard(unsaved, leave))

    def _is_stuck(self) -> bool:
        is_waiting = bool(self.turns or self.front.jobs.holding_keys)
        return is_waiting and self.front.can_give_up

    def _is_text_next(self) -> bool:
        return self.turns.ends_in_a_field(starts_in_one=self.front.is_typing)

    def _leave_if_still_waiting(self, turn: Turn) -> None:
        if turn in self.turns and not self._unsaved():
            self.exit()

    async def _take_turns(self) -> None:
        while self.turns:
            await self._until_mounted()
            if self.front.jobs.holding_keys or not self._take_turn():
                return

    async def _until_mounted(self) -> None:
        while self._mounting is not None:
            mounting = self._mounting
            self._mounting = None
            await mounting

    def _take_turn(self) -> bool:
        try:
            return self.turns.take_next()
        except TrailviewError as error:
            self.front.warn(str(error))
            return True

    # What works on every screen

    def _unsaved(self) -> list[Unsaved]:
        screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]
        return sorted({each for screen in screens for each in screen.unsaved})

    def action_leave(self) -> None:
        if unsaved := self._unsaved():
            self.ask(whether_to_discard(unsaved, self._leave))
        else:
            self._leave()

    def _leave(self) -> None:
        self.turns.clear()
        self.exit()

    def action_suspend(self) -> None:
        if sys.platform == "win32":
            self.front.warn("Windows cannot suspend a program.")
            return
        from trailview.tui.suspending import stop_until_in_front

        try:
            with self.suspend():
                stop_until_in_front()
        except SuspendNotSupported:
            self.front.warn("This terminal cannot be handed back to a shell.")

    def action_next_theme(self) -> None:
        self._use_theme(self.look.theme.next)
        self.front.redraw_all()

    def action_help(self) -> None:
        from trailview.tui.screens.help import HelpScreen

        if not isinstance(self.front, HelpScreen):
            self.show_screen(HelpScreen(self.front.place, self.front.keys_in_use()))

    def action_palette(self) -> None:
        from trailview.tui.screens.palette import Palette

        self.show_screen(Palette(self.front.keys_in_use(), self.front.perform))

    # Where Textual's own way will not do

    def copy_to_clipboard(self, text: str) -> None:
        """Under tmux also as a passthrough, since tmux ignores a program's own OSC 52 by default."""
        super().copy_to_clipboard(text)
        if "TMUX" in os.environ and self._driver is not None:
            encoded = base64.b64encode(text.encode()).decode()
            self._driver.write(f"\x1bPtmux;\x1b\x1b]52;c;{encoded}\a\x1b\\")

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints local variables, which here are evidence."""
        if self.crash is None:
            self.crash = error
        self._close_messages_no_wait()


def explore(subject: Bundle | Source, settings: Settings) -> int:
    """Runs the explorer on a bundle, or the picker on a folder of them. Returns the exit code."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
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
    os._exit(_HUNG_UP)
