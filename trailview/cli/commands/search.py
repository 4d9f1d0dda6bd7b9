"""`trailview search`: words, anywhere in a bundle."""

from __future__ import annotations

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.choosing import Choice, choice_options, is_a_root, opener_of
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.errors import TrailviewError
from trailview.export.search import search_json
from trailview.files.source import Source
from trailview.formats.locate import only_bundle
from trailview.model.notices import NoticeKind
from trailview.optional import MEDIA
from trailview.render.search import results_lines


@command("search")
@bundle_argument
@click.argument("query", nargs=-1, required=True)
@click.option("--events", is_flag=True, help="Search whole events too: stacks, bodies and row values.")
@click.option("--ocr", is_flag=True, help="Search the text in pictures too. Needs the media extra.")
@click.option("--limit", type=click.IntRange(1), default=20, metavar="N", help="Show N hits, or N sessions (20).")
@choice_options
def run(
    call: Invocation, *, path: str, query: tuple[str, ...], events: bool, ocr: bool, limit: int, choice: Choice
) -> ExitCode:
    """Find words in a bundle, or the bundles that hold them.

    In one bundle, typos are forgiven. Across a folder of them, words match as typed, and the options of `list` apply.
    """
    words = " ".join(query).strip()
    if not words:
        raise TrailviewError("the query is empty; give a word to look for")
    place = call.locate(path)
    if isinstance(place, Source) and is_a_root(place):
        if ocr:
            raise TrailviewError("--ocr takes seconds for each picture; name one bundle")
        from trailview.cli.search_root import search_root  # Deferred: its workers would delay a search of one bundle.

        return search_root(call, place, words, choice, limit, in_whole_events=events)
    if ocr:
        MEDIA.require("--ocr")
    found = only_bundle(place)
    bundle = opener_of(call).open(found)
    if choice != Choice():
        bundle.notices.add(NoticeKind.ADVICE, "this is one bundle, so the options that choose among many do not apply")
    with progress_bar("Searching") as progress:
        if events or ocr:
            results = bundle.search(words, limit, events=events, pictures=ocr, progress=progress)
        else:
            results = bundle.search_once(words, limit, progress)
    for notice in results.notices:
        bundle.notices.keep(notice)
    if not results.hits:
        bundle.notices.add(NoticeKind.ADVICE, _nothing_found(bundle, events=events, ocr=ocr))
    call.reply(bundle.notices, json=lambda: search_json(results), lines=lambda: results_lines(results, call.clock))
    return ExitCode.DONE if results.hits else ExitCode.NEGATIVE


def _nothing_found(bundle: Bundle, *, events: bool, ocr: bool) -> str:
    clauses = ["nothing found"]
    if not events:
        clauses.append("--events also searches stacks, bodies and row values")
    if not ocr and bundle.extras.pictures():
        clauses.append("--ocr also searches the text in pictures")
    return "; ".join(clauses)
