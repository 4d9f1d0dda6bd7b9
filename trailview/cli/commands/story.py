"""`trailview story`: what was done, in plain words."""

from __future__ import annotations

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.export.notes import notes_of, senders_notes_json
from trailview.export.story import masked_judgement, masked_steps, warn_of_findings
from trailview.export.triage import story_json
from trailview.render.marks import woven
from trailview.render.triage import story_lines


@command("story")
@bundle_argument
@click.option("--reveal", is_flag=True, help="Do not mask what the audit finds.")
def run(call: Invocation, *, path: str, reveal: bool) -> ExitCode:
    """Tell what was done, one plain line for each action."""
    bundle = call.open(path)
    with progress_bar("Reading events") as progress:
        steps = bundle.story(progress)
        judgement = bundle.assessment(progress).judgement
        notes = notes_of(bundle, (), progress, reveal=reveal or call.as_json)
    if not reveal:
        with progress_bar("Looking for secrets") as progress:
            if call.as_json:
                warn_of_findings(bundle, steps, progress)
            else:
                steps = masked_steps(bundle, steps, progress)
                judgement = masked_judgement(bundle, judgement, progress)
    call.reply(
        bundle.notices,
        json=lambda: story_json(steps, judgement) | senders_notes_json(notes),
        lines=lambda: story_lines(bundle.quick_overview(), judgement, woven(steps, notes), call.clock),
    )
    return ExitCode.DONE
