"""`trailview search` for a folder of bundles. Text is printed as it is found."""

from __future__ import annotations

import sys

from trailview.catalog.searching import Query, Searched, search_each
from trailview.cli.choosing import Choice, choose, damage_notices, opener_of
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation
from trailview.cli.output import print_lines
from trailview.cli.progress import ProgressBar, progress_bar
from trailview.export.search import sessions_json
from trailview.files.source import Source
from trailview.model.notices import Notice, NoticeKind
from trailview.render.searched import searched_lines, searched_total


def search_root(
    call: Invocation, root: Source, words: str, choice: Choice, limit: int, *, in_whole_events: bool
) -> ExitCode:
    query = Query(words, in_whole_events=in_whole_events)
    query.check()
    listed, notices = choose(call, root, choice)
    shown: list[Searched] = []
    count = 0
    damaged = 0
    with progress_bar("Searching") as progress:
        for searched in search_each(listed, query, opener_of(call), progress, in_full=limit):
            notices += damage_notices([searched.entry])
            damaged += bool(searched.entry.problem)
            count += bool(searched.finds.hits)
            if searched.finds.hits and len(shown) < limit:
                shown.append(searched)
                _print_at_once(call, searched, query, progress)
    if not count:
        notices.append(Notice(NoticeKind.ADVICE, _nothing_found(query)))
    call.reply(
        notices,
        json=lambda: sessions_json(shown, count, searched=len(listed)),
        lines=lambda: [searched_total(len(shown), count, len(listed), damaged)],
    )
    return ExitCode.DONE if count else ExitCode.NEGATIVE


def _print_at_once(call: Invocation, searched: Searched, query: Query, bar: ProgressBar) -> None:
    if not call.as_json:
        bar.make_way()
        print_lines(searched_lines(searched, query, call.clock), ascii_only=call.ascii_only)
        sys.stdout.flush()


def _nothing_found(query: Query) -> str:
    advice = "nothing found; across bundles, typos are not forgiven, and all the words must be in one event or line"
    if query.in_whole_events:
        return advice
    return f"{advice}; --events also searches stacks, bodies and row values"
