"""`trailview manifest`: the producer's table of contents."""

from __future__ import annotations

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.export.manifest import manifest_of
from trailview.export.replies import without_estimate
from trailview.render.json_tree import json_lines


@command("manifest")
@bundle_argument
def run(call: Invocation, *, path: str) -> ExitCode:
    """Show the manifest, or one built from what there is."""
    bundle = call.open(path)
    manifest = manifest_of(bundle)
    call.reply(bundle.notices, json=lambda: without_estimate(manifest), lines=lambda: json_lines(manifest))
    return ExitCode.DONE
