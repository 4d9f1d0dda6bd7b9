"""`trailview demo`: an invented sample, to explore or to keep."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import click

from trailview.cli.commands.open import show
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import ANY_PATH, theme_option
from trailview.export.demo import demo_json
from trailview.files.limits import Limits
from trailview.files.saving import save_folder
from trailview.files.source import Member, Members
from trailview.formats.registry import FORMATS, format_named
from trailview.formats.walking import Found, walk
from trailview.render.lines import line

_FORMAT_NAMES = [known.name for known in FORMATS]


@command("demo")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMAT_NAMES),
    default=_FORMAT_NAMES[0],
    help="Which producer's sample.",
)
@click.option("--passing", is_flag=True, help="The same run without its failure, to compare with.")
@click.option("--out", type=ANY_PATH, metavar="DIR", help="Write it to a new folder, and do not open it.")
@theme_option
def run(call: Invocation, *, format_name: str, passing: bool, out: str | None, theme: str | None) -> int:
    """Open, or write, an invented sample."""
    files = format_named(format_name).demo(passing=passing)
    if out is None:
        return show(call, _in_memory(files, call.limits), theme=theme)
    save_folder(Path(out), files)
    call.reply(
        (),
        json=lambda: demo_json(out, format_name),
        lines=lambda: [line(f"Wrote a {format_name} sample to {out}")],
    )
    return ExitCode.DONE


def _in_memory(files: Mapping[str, bytes], limits: Limits) -> Found:
    members = {name: Member.holding(data) for name, data in files.items()}
    return next(walk(Members("demo", limits, members, None)))
