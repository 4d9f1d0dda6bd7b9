"""`trailview latest`: the summary of the bundle that failed last."""

from __future__ import annotations

from trailview.catalog.entries import entries, latest_failing
from trailview.cli.choosing import damage_notices, judged, opener_of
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
    listed = judged(call, list(entries(call.locate(root), lenient=call.lenient)), reads=False)
    notices = damage_notices(listed)
    latest = latest_failing(listed)
    if latest is None:
        notices.append(Notice(NoticeKind.ADVICE, f"none of the {counted(len(listed), 'bundle')} has failed"))
        call.reply(notices, json=none_failing_json, lines=lambda: ())
        return ExitCode.NEGATIVE

    bundle = opener_of(call).open(latest.found)
    for notice in notices:
        bundle.notices.keep(notice)
    bundle.notices.add(NoticeKind.LOCATION, f"the latest failing bundle is {latest.path}")
    print_summary(call, bundle)
    return ExitCode.DONE
