"""`trailview diff`: where two runs part."""

from __future__ import annotations

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import ANY_PATH
from trailview.cli.progress import progress_bar
from trailview.export.triage import diff_json
from trailview.model.notices import Notice
from trailview.render.triage import difference_lines


@command("diff")
@click.argument("a", type=ANY_PATH)
@click.argument("b", type=ANY_PATH)
def run(call: Invocation, *, a: str, b: str) -> ExitCode:
    """Show where two runs part."""
    first = call.open(a)
    second = call.open(b)
    with progress_bar("Comparing") as progress:
        differences = first.differences_from(second, progress)
    call.reply(
        _notices_of("A", first) + _notices_of("B", second),
        json=lambda: diff_json(differences),
        lines=lambda: difference_lines(differences, a, b),
    )
    return ExitCode.NEGATIVE if differences else ExitCode.DONE


def _notices_of(side: str, bundle: Bundle) -> list[Notice]:
    return [Notice(notice.kind, f"{side}: {notice}") for notice in bundle.notices]
