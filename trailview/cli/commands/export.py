"""`trailview export`: a document for a ticket or another tool."""

from __future__ import annotations

from pathlib import Path

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import ANY_PATH, bundle_argument, notes_option
from trailview.cli.output import print_document, print_notices
from trailview.cli.progress import progress_bar
from trailview.errors import TrailviewError
from trailview.export.documents import DocumentFormat, export
from trailview.files.notes import read_notes
from trailview.files.saving import check_destination, save

_ROWS = "jsonl"  # The one format that is of many bundles.


@command("export")
@bundle_argument
@click.option(
    "--format",
    "format_name",
    required=True,
    type=click.Choice([*(known.value for known in DocumentFormat), _ROWS]),
    help="A ticket's report, HTTP requests, MCEC's calls, or a row for each session and failure.",
)
@click.option("--out", type=ANY_PATH, metavar="FILE", help="Write a new file, not standard output.")
@click.option("--reveal", is_flag=True, help="Do not mask what the audit finds.")
@notes_option
def run(
    call: Invocation, *, path: str, format_name: str, out: str | None, reveal: bool, notes: Path | None
) -> ExitCode:
    """Write a Markdown report, a HAR file, JSON-RPC requests, or the failures under a folder as JSON Lines."""
    if notes and format_name != DocumentFormat.MARKDOWN:
        raise TrailviewError(f"--notes: {format_name} has no place for marks; use --format md")
    marks = read_notes(notes) if notes else ()
    destination = None if out is None or out == "-" else Path(out)
    if format_name == _ROWS:
        from trailview.cli.export_rows import export_rows  # Deferred: compiling the rules would slow `--help`.

        export_rows(call, path, destination, reveal=reveal)
        return ExitCode.DONE
    bundle = call.open(path)
    if destination is not None:
        check_destination(destination, bundle.source.path)  # Before the work, which may be long.
    with progress_bar("Exporting") as progress:
        clock = bundle.clock(call.clock, progress)
        document = export(bundle, DocumentFormat(format_name), clock, reveal=reveal, marks=marks, progress=progress)
    if destination is None:
        print_document(document)
    else:
        save(destination, document.encode(), bundle.source.path)
    print_notices(bundle.notices)
    return ExitCode.DONE
