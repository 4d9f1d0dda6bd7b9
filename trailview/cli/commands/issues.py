"""`trailview issues`: the failures under a folder, each once, with who was hit."""

from __future__ import annotations

import click

from trailview.catalog.issues import tally_of
from trailview.cli.choosing import Choice, choice_options, choose, damage_notices, judged
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import root_argument
from trailview.export.issues import issues_json
from trailview.render.issues import issues_lines


@command("issues")
@root_argument
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Show the N that hit the most sessions.")
@choice_options
def run(call: Invocation, *, root: str | None, limit: int | None, choice: Choice) -> ExitCode:
    """Group the failures under ROOT, and count who is hit."""
    chosen, notices = choose(call, call.locate(root), choice._replace(reads=True))
    tally = tally_of(chosen if choice.only_failing else judged(call, chosen, reads=True))
    call.reply(
        [*notices, *damage_notices(tally.damaged)],
        json=lambda: issues_json(tally, limit),
        lines=lambda: issues_lines(tally, limit, call.clock),
    )
    return ExitCode.DONE
