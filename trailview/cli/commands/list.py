"""`trailview list`: the bundles under a folder."""

from __future__ import annotations

import click

from trailview.cli.choosing import Choice, choice_options, choose, damage_notices, judged
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import root_argument
from trailview.export.listing import list_json
from trailview.files.source import Source
from trailview.formats.walking import Found
from trailview.model.notices import Notice, NoticeKind
from trailview.render.listing import list_lines


@command("list")
@root_argument
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Show the newest N only.")
@choice_options
def run(call: Invocation, *, root: str | None, limit: int | None, choice: Choice) -> ExitCode:
    """List the bundles under ROOT, newest first."""
    print_list(call, call.locate(root), choice, limit)
    return ExitCode.DONE


def print_list(call: Invocation, place: Found | Source, choice: Choice, limit: int | None = None) -> None:
    matching, notices = choose(call, place, choice)
    shown = matching[:limit]
    if not choice.only_failing:
        shown = judged(call, shown, reads=choice.reads)
    # A printed row tells of its problem itself, unless it has a failure to show.
    notices += damage_notices(entry for entry in shown if call.as_json or entry.failure is not None)
    if choice.only_failing and not choice.reads and not call.as_json:
        notices.append(Notice(NoticeKind.ADVICE, "these are the recorders' verdicts; --read finds what they miss"))
    call.reply(
        notices,
        json=lambda: list_json(shown, len(matching)),
        lines=lambda: list_lines(shown, len(matching), call.clock, are_read=choice.reads),
    )
