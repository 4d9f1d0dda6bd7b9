"""`trailview requests`: the table of a browser's network tab."""

from __future__ import annotations

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.events.filters import Filter
from trailview.export.requests import requests_json
from trailview.model.events import WINDOW_CAP
from trailview.model.requests import Sort
from trailview.render.requests import request_lines
from trailview.triage.requests.table import Arrangement


@command("requests")
@bundle_argument
@click.option("--filter", "expression", metavar="EXPR", help="Only matching requests, such as 'status:>=500 checkout'.")
@click.option(
    "--sort",
    type=click.Choice([sort.value for sort in Sort]),
    default=Sort.TIME.value,
    help="By time, the longest first, or the worst first.",
)
@click.option("--limit", type=click.IntRange(1), default=WINDOW_CAP, metavar="N", help="At most N rows (500).")
def run(call: Invocation, *, path: str, expression: str | None, sort: str, limit: int) -> ExitCode:
    """List the requests, with polling folded."""
    arrangement = Arrangement(Filter(expression) if expression else None, Sort(sort))
    bundle = call.open(path)
    with progress_bar("Reading requests") as progress:
        listing = bundle.requests(progress).arranged(arrangement, progress)
    call.reply(
        bundle.notices,
        json=lambda: requests_json(listing, limit),
        lines=lambda: request_lines(listing, limit, call.clock),
    )
    return ExitCode.DONE
