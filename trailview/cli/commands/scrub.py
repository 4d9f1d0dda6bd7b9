"""`trailview scrub`: a copy of a bundle without what the audit finds."""

from __future__ import annotations

from pathlib import Path

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import ANY_PATH, bundle_argument
from trailview.cli.progress import progress_bar
from trailview.cli.rules import extra_options, field_options, rules_options
from trailview.export.privacy import scrub_json
from trailview.privacy.rules import Rules
from trailview.render.privacy import scrub_lines


@command("scrub")
@bundle_argument
@click.option("--out", required=True, type=ANY_PATH, metavar="DEST", help="The new folder, zip or file.")
@click.option("--keep-media", is_flag=True, help="Keep images, video and other unchecked files.")
@rules_options
@extra_options
@field_options
def run(call: Invocation, *, path: str, out: str, keep_media: bool, rules: Rules) -> ExitCode:
    """Write a copy with placeholders for what the audit finds."""
    from trailview.privacy.scrub import scrub  # Deferred: compiling the rules would slow `trailview --help`.

    bundle = call.open(path)
    with progress_bar("Scrubbing") as progress:
        scrubbed = scrub(bundle.privacy_subject, Path(out), rules, keep_media=keep_media, progress=progress)
    call.reply(scrubbed.notices, json=lambda: scrub_json(scrubbed, out), lines=lambda: scrub_lines(scrubbed))
    return ExitCode.DONE
