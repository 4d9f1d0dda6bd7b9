"""`trailview latest`: the summary of the bundle that failed last."""

from __future__ import annotations

from trailview.catalog.entries import entries, latest_failing
from trailview.cli.commands.list import examine_all, unreadable_notices
from trailview.cli.commands.summary import print_summary
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import root_argument
from trailview.export.listing import none_failing_json
from trailview.model.notices import Notice, NoticeKind
from trailview.text.words import counted


@command("latest")
@root_argument
def run(call: Invocation, *, root: str | None) -> ExitCode:
    """Summarise the newest failing bundle under ROOT."""
    listed = examine_all(call, entries(call.locate(root), lenient=call.lenient))
    notices = unreadable_notices(listed)
    latest = latest_failing(listed)
    if latest is None:
        notices.append(Notice(NoticeKind.ADVICE, f"none of the {counted(len(listed), 'bundle')} has failed"))
        call.reply(notices, json=none_failing_json, lines=lambda: ())
        return ExitCode.NEGATIVE

    bundle = latest.open(lenient=call.lenient, config=call.config)
    for notice in notices:
        bundle.notices.keep(notice)
    bundle.notices.add(NoticeKind.LOCATION, f"the latest failing bundle is {latest.path}")
    print_summary(call, bundle)
    return ExitCode.DONE
