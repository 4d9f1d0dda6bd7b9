"""`trailview open`: the explorer, or without a terminal what it would have shown first."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import ANY_PATH, notes_option, theme_option
from trailview.cli.terminal import claim_terminal, needs_ascii
from trailview.files.notes import read_notes
from trailview.files.source import Source
from trailview.formats.locate import nothing_in
from trailview.formats.walking import Found, walk


@command("open")
@click.argument("path", type=ANY_PATH, required=False)
@click.option("--at", metavar="REF|TIME", help="Open on a candidate, signature, request, @N or time.")
@click.option("--follow", is_flag=True, help="Keep up with a bundle that is still being written.")
@notes_option
@theme_option
def run(
    call: Invocation, *, path: str | None, at: str | None, follow: bool, notes: Path | None, theme: str | None
) -> int:
    """Explore a bundle, or pick one from a folder. `trailview PATH` is short for this."""
    place = call.locate(path)
    if isinstance(place, Source) and not any(walk(place)):
        raise nothing_in(place)
    if notes is not None:
        _check_notes(notes, place)
    return show(call, place, theme=theme, at=at, follow=follow, notes=notes)


def _check_notes(notes: Path, place: Found | Source) -> None:
    """Here, so that a refusal is a plain line, and comes before any mark is made."""
    from trailview.bundle.notes_saving import check_notes_place  # Deferred: the first screen seldom needs it.

    if isinstance(place, Found):
        check_notes_place(notes, place.source)
    else:
        check_notes_place(notes, place, is_a_bundle=False)
    read_notes(notes, may_be_missing=True)


def show(
    call: Invocation,
    place: Found | Source,
    *,
    theme: str | None,
    at: str | None = None,
    follow: bool = False,
    notes: Path | None = None,
) -> int:
    subject = Bundle(place.open(lenient=call.lenient), call.config) if isinstance(place, Found) else place
    if call.as_json or not claim_terminal():
        _print_instead(call, subject)
        return ExitCode.DONE
    if isinstance(subject, Bundle):
        subject.first_look()  # Here, so that a refusal is a plain line and not a screen.

    # Deferred: Textual is slow to import, and it reads this variable as it loads.
    os.environ.setdefault("TEXTUAL_ANIMATIONS", "none")
    from trailview.tui.app import Settings, explore

    settings = Settings(
        clock=call.clock,
        ascii_only=call.ascii_only or needs_ascii(sys.stdout),
        theme=theme or "",
        lenient=call.lenient,
        no_limits=call.no_limits,
        config=call.config,
        at=at,
        follow=follow,
        notes=notes,
    )
    return explore(subject, settings)


def _print_instead(call: Invocation, subject: Bundle | Source) -> None:
    # Deferred, so that the explorer's first screen does not wait for them.
    from trailview.cli.choosing import Choice
    from trailview.cli.commands.list import print_list
    from trailview.cli.commands.summary import print_summary

    if isinstance(subject, Bundle):
        print_summary(call, subject)
    else:
        print_list(call, subject, Choice())
