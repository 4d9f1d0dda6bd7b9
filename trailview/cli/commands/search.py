"""`trailview search`: words, anywhere in a bundle."""

from __future__ import annotations

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.errors import TrailviewError
from trailview.export.search import search_json
from trailview.model.notices import NoticeKind
from trailview.render.search import results_lines


@command("search")
@bundle_argument
@click.argument("query", nargs=-1, required=True)
@click.option("--events", is_flag=True, help="Search whole events too: stacks, bodies and row values.")
@click.option("--limit", type=click.IntRange(1), default=20, metavar="N", help="Show the best N hits (20).")
def run(call: Invocation, *, path: str, query: tuple[str, ...], events: bool, limit: int) -> ExitCode:
    """Find words in any order, forgiving typos."""
    words = " ".join(query).strip()
    if not words:
        raise TrailviewError("the query is empty; give a word to look for")
    bundle = call.open(path)
    with progress_bar("Searching") as progress:
        results = bundle.search(words, limit, events=events, progress=progress)
    if not results.hits:
        hint = "" if events else "; --events also searches stacks, bodies and row values"
        bundle.notices.add(NoticeKind.ADVICE, f"nothing found{hint}")
    call.reply(bundle.notices, json=lambda: search_json(results), lines=lambda: results_lines(results, call.clock))
    return ExitCode.DONE if results.hits else ExitCode.NEGATIVE
