"""Getting text out: to the clipboard, to a file, or bare on the terminal for selecting."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.export.opening import opening_command
from trailview.files.saving import save
from trailview.model.attachments import Offer
from trailview.model.marks import Mark
from trailview.model.progress import Progress
from trailview.text.inert import inert_block
from trailview.text.times import Clock
from trailview.text.words import byte_size, counted
from trailview.tui.clipboard import copy_locally
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import ExplorerState
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.menu import OfferMenu, Verb

REPORT = Offer("the report", "", "report.md")  # Its text is written when it is chosen.
NEW_FILE_HINT = "A new file; nothing is overwritten"

_WRITING_THE_REPORT = "Writing the report"
_LONGEST_LINE = 4096  # That a terminal hands over at once.


class Outbox:
    def __init__(self, screen: BaseScreen, state: ExplorerState) -> None:
        self._screen = screen
        self._state = state

    def show_menu(self, offers: Sequence[Offer]) -> None:
        verbs = [
            Verb("Enter", "copy", self.copy),
            Verb("w", "write to a file", self.save),
            Verb("b", "show bare", partial(self._with_text, then=self._show_bare)),
        ]
        self._screen.host.show_screen(OfferMenu("Copy", offers, verbs))

    def opening(self, event: EventRef | None) -> list[Offer]:
        """The command that opens the bundle there, if there is one."""
        settings = self._screen.host.settings
        switches = {"--lenient": settings.lenient, "--no-limits": settings.no_limits}
        options = [option for option, is_on in switches.items() if is_on]
        command = opening_command(self._state.bundle.source, event.number if event else None, options)
        return [Offer("the command that opens this place", command)] if command else []

    def copy(self, offer: Offer) -> None:
        self._with_text(offer, then=self._copy)

    def save(self, offer: Offer) -> None:
        question = Question(
            f"Write {offer.title} to",
            partial(_write_offer, self._state.bundle, self._state.clock, self._state.marks.own, offer),
            self._screen.say,
            hint=NEW_FILE_HINT,
            value=offer.file_name or "copied.txt",
            label=_WRITING_THE_REPORT,
            is_path=True,
        )
        self._screen.host.ask(question)

    def _with_text(self, offer: Offer, *, then: Callable[[Offer], object]) -> None:
        if offer is REPORT:
            work = partial(written_report, self._state.bundle, self._state.clock, self._state.marks.own)
            self._screen.jobs.run("report", work, then, label=_WRITING_THE_REPORT, holds_keys=True)
        else:
            then(offer)

    def _copy(self, offer: Offer) -> None:
        screen = self._screen
        bundle = self._state.bundle
        text = inert_block(offer.text)
        has_terminal = not screen.app.is_headless
        copied = f"Copied {offer.title}, {counted(len(text), 'character')}."

        def check(job: Job) -> Sequence[str]:
            if has_terminal:
                copy_locally(text)
            return bundle.auditor(job).kinds_in([offer.text])

        def checked(kinds: Sequence[str]) -> None:
            if kinds:
                screen.warn(f"{copied} It is not masked, and holds: {', '.join(kinds)}.")

        screen.app.copy_to_clipboard(text)
        screen.say(f"{copied} Nothing to paste? Y saves it or shows it.")
        screen.jobs.run("copy", check, checked)

    def _show_bare(self, offer: Offer) -> None:
        text = inert_block(offer.text, ascii_only=self._screen.host.settings.ascii_only)
        terminal = sys.__stdout__ or sys.stdout
        try:
            with self._screen.app.suspend():
                terminal.write(f"\n{text}\n\n-- Select the text above, then press Enter --")
                terminal.flush()
                os.read(0, _LONGEST_LINE)
        except SuspendNotSupported:
            self._screen.warn("This terminal cannot be handed over; write the text to a file instead.")


def written_report(bundle: Bundle, clock: Clock, marks: Sequence[Mark], progress: Progress) -> Offer:
    from trailview.export.documents import DocumentFormat, export  # Deferred: the first screen needs no exporter.

    return REPORT._replace(text=export(bundle, DocumentFormat.MARKDOWN, clock, marks=marks, progress=progress))


def _write_offer(bundle: Bundle, clock: Clock, marks: Sequence[Mark], offer: Offer, name: str, job: Job) -> str:
    if offer is REPORT:
        offer = written_report(bundle, clock, marks, job)
    is_inert_already = offer.file_name.endswith(".json")
    text = offer.text if is_inert_already else inert_block(offer.text)
    return write_file(bundle, name, text.encode())


def write_file(bundle: Bundle, name: str, data: bytes) -> str:
    """Returns what to tell the user."""
    if not name:
        raise TrailviewError("give a file name")
    save(Path(os.path.expanduser(name)), data, bundle.source.path)
    return f"Wrote {name}, {byte_size(len(data))}."
