"""`trailview list`: the bundles under a folder."""

from __future__ import annotations

from collections.abc import Iterable

import click

from trailview.catalog.entries import Entry, Wanted, entries, newest_first
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import root_argument
from trailview.export.listing import list_json
from trailview.files.source import Source
from trailview.formats.locate import nothing_in
from trailview.formats.walking import Found
from trailview.model.notices import Notice, NoticeKind
from trailview.render.listing import list_lines

_EVERY_BUNDLE = Wanted()


@command("list")
@root_argument
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Show the newest N only.")
@click.option("--app", metavar="A", help="Only this app.")
@click.option("--release", metavar="R", help="Only this release.")
@click.option("--failing", is_flag=True, help="Only bundles that failed.")
def run(
    call: Invocation, *, root: str | None, limit: int | None, app: str | None, release: str | None, failing: bool
) -> ExitCode:
    """List the bundles under ROOT, newest first."""
    print_list(call, call.locate(root), Wanted(app=app, release=release, only_failing=failing, limit=limit))
    return ExitCode.DONE


def print_list(call: Invocation, place: Found | Source, wanted: Wanted = _EVERY_BUNDLE) -> None:
    found = newest_first(entries(place, lenient=call.lenient))
    notices = _notices_about(place, is_empty=not found)
    matching = list(filter(wanted.admits, found))
    if wanted.only_failing:
        examined = examine_all(call, matching)
        notices += unreadable_notices(examined)
        matching = [entry for entry in examined if entry.failure is not None]
        shown = matching[: wanted.limit]
    else:
        shown = examine_all(call, matching[: wanted.limit])
        # A printed row tells of its problem itself, unless it has a failure to show.
        notices += unreadable_notices(entry for entry in shown if call.as_json or entry.failure is not None)
    call.reply(
        notices,
        json=lambda: list_json(shown, len(matching)),
        lines=lambda: list_lines(shown, len(matching), call.clock),
    )


def examine_all(call: Invocation, listed: Iterable[Entry]) -> list[Entry]:
    return [entry.examined(lenient=call.lenient, config=call.config) for entry in listed]


def unreadable_notices(listed: Iterable[Entry]) -> list[Notice]:
    return [Notice(NoticeKind.DAMAGE, f"unreadable: {entry.problem}", entry.path) for entry in listed if entry.problem]


def _notices_about(place: Found | Source, *, is_empty: bool) -> list[Notice]:
    if isinstance(place, Found):
        return []
    notices = list(place.damage)
    if is_empty:
        refusal = nothing_in(place)
        notices.append(Notice(NoticeKind.MISSING, refusal.cause, refusal.where))
    return notices
