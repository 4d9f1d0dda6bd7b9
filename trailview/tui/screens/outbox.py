"""Getting text out: to the clipboard, to a file, or bare on the terminal for selecting."""

from __future__ import annotations

import base64
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.export.documents import DocumentFormat, export
from trailview.files.saving import save
from trailview.model.attachments import Offer
from trailview.model.progress import Progress
from trailview.render.lines import line
from trailview.text.inert import inert_block
from trailview.text.words import byte_size, counted, one_line
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.dialogs import Menu

REPORT = Offer("the report", "", "report.md")  # Its text is made when it is chosen.


class Outbox:
    def __init__(self, screen: BaseScreen, core: Bundle) -> None:
        self._screen, self._core = screen, core

    def copy(self, offer: Offer) -> None:
        self._with_text(offer, self._copy)

    async def menu(self, offers: Sequence[Offer]) -> None:
        lines = [
            line(
                (offer.title[0].upper() + offer.title[1:], "bold"),
                (f"  {one_line(offer.text, 200)}", "dim"),
                target=offer,
            )
            for offer in offers
        ]
        verbs: dict[str, tuple[str, Callable[..., object]]] = {
            "enter": ("copy", self.copy),
            "w": ("write to a file", partial(self._screen.call_later, self.save)),
            "b": ("show bare", partial(self._with_text, then=self._show_bare)),
        }
        await self._screen.app.push_screen(Menu("Copy", lines, verbs))

    async def save(self, offer: Offer) -> None:
        def write(name: str, chosen: Offer) -> None:
            text = chosen.text if chosen.file_name.endswith(".json") else inert_block(chosen.text)
            self._screen.jobs.run("save", lambda _job: write_file(self._core, name, text.encode()), self._screen.say)

        await self._screen.ask(
            f"Write {offer.title} to",
            lambda name: self._with_text(offer, partial(write, name)),
            offer.file_name or "copied.txt",
            "A new file; nothing is overwritten",
        )

    def _with_text(self, offer: Offer, then: Callable[[Offer], object]) -> None:
        if offer is not REPORT:
            then(offer)
            return
        clock = self._screen.clock
        self._screen.jobs.run(
            "report",
            lambda job: offer._replace(text=export(self._core, DocumentFormat.MARKDOWN, clock, progress=job)),
            then,
            "Writing the report",
        )

    def _copy(self, offer: Offer) -> None:
        screen, text = self._screen, inert_block(offer.text)
        screen.app.copy_to_clipboard(text)
        if "TMUX" in os.environ and screen.app._driver is not None:
            screen.app._driver.write(f"\x1bPtmux;\x1b\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a\x1b\\")
        told = f"Copied {offer.title}, {counted(len(text), 'character')}."
        screen.say(f"{told} Nothing to paste? Y saves it or shows it.")

        def check(progress: Progress) -> list[str]:
            if not screen.app.is_headless:
                _copy_locally(text)
            return self._core.auditor(progress).kinds_in([offer.text])

        screen.jobs.run(
            "copy",
            check,
            lambda kinds: screen.warn(f"{told} It is not masked, and holds: {', '.join(kinds)}.") if kinds else None,
        )

    def _show_bare(self, offer: Offer) -> None:
        app = self._screen.trailview
        try:
            with app.suspend():
                terminal = sys.__stdout__ or sys.stdout
                terminal.write(
                    f"\n{inert_block(offer.text, ascii_only=app.settings.ascii_only)}\n\n-- Select the text above, "
                    f"then press Enter --"
                )
                terminal.flush()
                os.read(0, 4096)
        except SuspendNotSupported:
            self._screen.warn("This terminal cannot be handed over; write the text to a file instead.")


def write_file(core: Bundle, name: str, data: bytes) -> str:
    """Returns what to tell the user."""
    if not name:
        raise TrailviewError("give a file name")
    save(Path(os.path.expanduser(name)), data, core.source.path)
    return f"Wrote {name}, {byte_size(len(data))}."


def _copy_locally(text: str) -> None:
    """Beside OSC 52, which a terminal may ignore, and which tmux ignores from programs by default.

    Where a route is missing there is nothing to report: the message already says what to do if no text arrives.
    """
    import pyperclip

    routes: list[Callable[[], object]] = []
    if "TMUX" in os.environ:
        routes.append(
            partial(
                subprocess.run, ["tmux", "load-buffer", "-w", "-"], input=text.encode(), capture_output=True, timeout=5
            )
        )
    if "SSH_CONNECTION" not in os.environ or "DISPLAY" in os.environ:
        routes.append(partial(pyperclip.copy, text))
    for route in routes:
        try:
            route()
        except (OSError, subprocess.SubprocessError, pyperclip.PyperclipException):
            continue
