"""The commands that start the explorer. Textual is loaded only once it is certain to be needed."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.invocation import ANY_PATH, Invocation, command
from trailview.cli.output import needs_ascii
from trailview.files.source import Member, Members, Source
from trailview.formats.locate import nothing_in
from trailview.formats.registry import FORMATS, format_named
from trailview.formats.walking import Found, walk
from trailview.render.lines import line

theme_option = click.option(
    "--theme",
    type=click.Choice(["dark", "light", "terminal"]),
    envvar="TRAILVIEW_THEME",
    help="The colours. `terminal` uses the terminal's own.",
)


@command("open")
@click.argument("path", type=ANY_PATH, required=False)
@click.option("--at", metavar="REF|TIME", help="Open on a candidate, signature, request, @N or time.")
@click.option("--follow", is_flag=True, help="Keep up with a bundle that is still being written.")
@theme_option
def open_(call: Invocation, path: str | None, at: str | None, follow: bool, theme: str | None) -> int:
    """Explore a bundle, or pick one from a folder. `trailview PATH` is short for this."""
    place = call.locate(path)
    if isinstance(place, Source) and next(walk(place), None) is None:
        raise nothing_in(place)
    return _explore(call, place, theme, at, follow)


@command("demo")
@click.option(
    "--format",
    "format_",
    type=click.Choice([one.name for one in FORMATS]),
    default=FORMATS[0].name,
    help="Which producer's sample.",
)
@click.option("--passing", is_flag=True, help="The same run without its failure, to compare with.")
@click.option("--out", type=ANY_PATH, metavar="DIR", help="Write it to a new folder, and do not open it.")
@theme_option
def demo(call: Invocation, format_: str, passing: bool, out: str | None, theme: str | None) -> int:
    """Open, or write, an invented sample."""
    files = format_named(format_).demo(passing=passing)
    if out is None:
        return _explore(
            call,
            next(
                walk(Members("demo", call.limits, {name: Member.holding(data) for name, data in files.items()}, None))
            ),
            theme,
        )
    from trailview.files.saving import save_folder

    save_folder(Path(out), files)
    call.reply((), lambda: {"out": out, "format": format_}, lambda: [line(f"Wrote a {format_} sample to {out}")])
    return 0


def _explore(
    call: Invocation, place: Found | Source, theme: str | None, at: str | None = None, follow: bool = False
) -> int:
    subject = Bundle(place.open(lenient=call.lenient)) if isinstance(place, Found) else place
    if call.as_json or not _has_a_terminal():
        from trailview.cli.read import print_list, print_summary

        if isinstance(subject, Bundle):
            print_summary(call, subject)
        else:
            print_list(call, subject)
        return 0
    if isinstance(subject, Bundle):
        subject.first_look()  # Here, so that a refusal is a plain line and not a screen.
    os.environ.setdefault("TEXTUAL_ANIMATIONS", "none")
    from trailview.tui.app import Settings, explore

    return explore(
        subject,
        Settings(
            call.clock,
            call.ascii_only or needs_ascii(sys.stdout),
            theme or "",
            call.lenient,
            call.no_limits,
            at,
            follow,
        ),
    )


def _has_a_terminal() -> bool:
    """Where standard input carried the bundle, it is swapped for the keyboard."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if not os.isatty(0):
        try:
            keyboard = os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR)
        except OSError:
            return False
        os.dup2(keyboard, 0)
        os.close(keyboard)
    if not os.isatty(2):
        os.dup2(1, 2)  # Textual draws on standard error.
    return True
