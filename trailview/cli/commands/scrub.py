"""`trailview scrub`: a copy of a bundle without what the audit finds."""

from __future__ import annotations

from pathlib import Path

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import ANY_PATH, bundle_argument, notes_option
from trailview.cli.progress import progress_bar
from trailview.cli.rules import extra_options, field_options, rules_options
from trailview.export.privacy import scrub_json
from trailview.files.notes import read_notes
from trailview.privacy.rules import Rules
from trailview.render.privacy import scrub_lines


@command("scrub")
@bundle_argument
@click.option("--out", required=True, type=ANY_PATH, metavar="DEST", help="The new folder, zip or file.")
@click.option("--keep-media", is_flag=True, help="Keep images, video and other unchecked files.")
@notes_option
@rules_options
@extra_options
@field_options
def run(call: Invocation, *, path: str, out: str, keep_media: bool, notes: Path | None, rules: Rules) -> ExitCode:
    """Write a copy with placeholders for what the audit finds."""
    from trailview.privacy.scrub import scrub  # Deferred: compiling the rules would slow `trailview --help`.

    own = read_notes(notes) if notes else ()
    bundle = call.open(path)
    with progress_bar("Scrubbing") as progress:
        marks = bundle.marks_for_a_copy(own)
        scrubbed = scrub(
            bundle.privacy_subject, Path(out), rules, keep_media=keep_media, marks=marks, progress=progress
        )
    call.reply(scrubbed.notices, json=lambda: scrub_json(scrubbed, out), lines=lambda: scrub_lines(scrubbed))
    return ExitCode.DONE
