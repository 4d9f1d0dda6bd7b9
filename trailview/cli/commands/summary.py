"""`trailview summary`: a bundle as its small files tell it."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.bundle.bundle import Bundle
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.export.summary import summary_json
from trailview.render.lines import Line
from trailview.render.overview import command_lines, summary_lines


@command("summary")
@bundle_argument
def run(call: Invocation, *, path: str) -> ExitCode:
    """Show the verdict, candidates, markers and environment."""
    print_summary(call, call.open(path))
    return ExitCode.DONE


def print_summary(call: Invocation, bundle: Bundle) -> None:
    with progress_bar("Reading events") as progress:
        overview = bundle.quick_overview(progress)
        judgement = bundle.quick_judgement(progress)

    def lines() -> Iterator[Line]:
        yield from summary_lines(overview, judgement, call.clock._replace(start=overview.start))
        if len(overview.candidates) == 1:  # With more, it would be unclear which one the commands are for.
            yield from command_lines(bundle.extras.offers(None))

    call.reply(bundle.notices, json=lambda: summary_json(overview, judgement, bundle.source.label), lines=lines)
