"""`trailview page`: the page as the user saw it."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.cli.terminal import needs_ascii, shows_colour
from trailview.export.page import page_json
from trailview.model.notices import NoticeKind
from trailview.model.page import Page
from trailview.model.progress import Progress
from trailview.render.lines import BLANK, Line
from trailview.render.page import address_line, marked_page_lines, page_lines
from trailview.text.times import Clock

_PIPED_WIDTH = 100


@command("page")
@bundle_argument
@click.option("--at", metavar="REF|TIME", help="At this event or time. Else at the worst failure, else at the end.")
def run(call: Invocation, *, path: str, at: str | None) -> ExitCode:
    """Show the page as the user saw it."""
    bundle = call.open(path)
    with progress_bar("Playing the replay") as progress:
        page = _page_at(at, bundle, call.clock, progress)
    if call.as_json and page.caveat:  # People read it above the page.
        bundle.notices.add(NoticeKind.ADVICE, page.caveat)
    call.reply(bundle.notices, json=lambda: page_json(page), lines=lambda: _lines(page, call))
    return ExitCode.DONE


def _page_at(at: str | None, bundle: Bundle, clock: Clock, progress: Progress) -> Page:
    if at is None:
        return bundle.page_at_failure(progress)
    t = bundle.clock(clock, progress).parse(at)
    if t is not None:
        return bundle.page_at(t, progress)
    number = bundle.find(at, clock, progress)
    if number is None:
        return Page(t=None, caveat="The page is not known: this bundle has no events.")
    return bundle.page_of_event(number, progress)


def _lines(page: Page, call: Invocation) -> Iterator[Line]:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    lines_of = page_lines if shows_colour() else marked_page_lines
    yield address_line(page, call.clock)
    yield BLANK
    yield from lines_of(page, width, ascii_only=call.ascii_only or needs_ascii(sys.stdout))
