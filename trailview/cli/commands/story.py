"""`trailview story`: what was done, in plain words."""

from __future__ import annotations

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.export.triage import story_json
from trailview.render.triage import story_lines


@command("story")
@bundle_argument
def run(call: Invocation, *, path: str) -> ExitCode:
    """Tell what was done, one plain line for each action."""
    bundle = call.open(path)
    with progress_bar("Reading events") as progress:
        steps = bundle.story(progress)
        judgement = bundle.assessment(progress).judgement
    call.reply(
        bundle.notices,
        json=lambda: story_json(steps, judgement),
        lines=lambda: story_lines(bundle.quick_overview(), judgement, steps, call.clock),
    )
    return ExitCode.DONE
