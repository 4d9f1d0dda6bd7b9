"""`trailview evidence`: what the small files hold about one reference."""

from __future__ import annotations

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.export.evidence import evidence_json, look_up
from trailview.model.notices import NoticeKind
from trailview.render.evidence import evidence_lines


@command("evidence")
@bundle_argument
@click.argument("ref")
def run(call: Invocation, *, path: str, ref: str) -> ExitCode:
    """Look up a candidate, an element signature or a request id."""
    bundle = call.open(path)
    evidence = look_up(bundle, ref)
    if not evidence.is_found:
        bundle.notices.add(
            NoticeKind.ADVICE,
            f"{ref} is no candidate, signature or candidate's request; "
            f"the stream may have it: try `trailview window PATH --at {ref}`",
        )
    call.reply(bundle.notices, json=lambda: evidence_json(evidence), lines=lambda: evidence_lines(evidence, call.clock))
    return ExitCode.DONE if evidence.is_found else ExitCode.NEGATIVE
