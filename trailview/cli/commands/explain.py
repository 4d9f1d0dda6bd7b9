"""`trailview explain`: trailview's own reading of what failed."""

from __future__ import annotations

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.export.triage import explain_json
from trailview.model.notices import NoticeKind
from trailview.render.failures import explanation_lines


@command("explain")
@bundle_argument
def run(call: Invocation, *, path: str) -> ExitCode:
    """Say what broke, where, and what set it off."""
    bundle = call.open(path)
    with progress_bar("Reading events") as progress:
        assessment = bundle.assessment(progress)
    sources = bundle.sources()
    if advice := sources.advice(failure.frame for failure in assessment.failures):
        bundle.notices.add(NoticeKind.ADVICE, advice)
    call.reply(
        bundle.notices,
        json=lambda: explain_json(assessment),
        lines=lambda: explanation_lines(bundle.overview(), assessment, sources, call.clock),
    )
    return ExitCode.DONE
