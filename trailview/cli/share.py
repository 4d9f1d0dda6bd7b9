"""The commands for getting a bundle ready to leave: audit, scrub and export."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from trailview.cli.invocation import ANY_PATH, Invocation, command
from trailview.cli.output import print_document, print_notices, progress_bar
from trailview.errors import TrailviewError
from trailview.files.limits import Limits
from trailview.files.lines import TextFile
from trailview.files.source import Member, lone
from trailview.model.json import Json
from trailview.model.privacy import Confidence
from trailview.privacy.report import AuditVerdict
from trailview.privacy.rules import Rules

_EXIT_CODES = {AuditVerdict.LEAKS: 1, AuditVerdict.UNCHECKED: 3, AuditVerdict.NONE_FOUND: 0}


def _values_in(paths: tuple[str, ...]) -> list[str]:
    values: list[str] = []
    for path in paths:
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise TrailviewError(f"{path}: {error.strerror}; give a file with one value on each line") from None
        text = TextFile(lone(path, Limits(), path, Member.holding(data), None), path).read().decode("utf-8", "replace")
        values += filter(None, (row.strip() for row in text.split("\n")))
    return values


def with_rules(function: Callable[..., int | None]) -> Callable[..., int | None]:
    @click.option("--also", multiple=True, metavar="TEXT", help="One more value to find. May be repeated.")
    @click.option("--also-from", multiple=True, type=ANY_PATH, metavar="FILE", help="More values to find, one a line.")
    @click.option("--allow-from", multiple=True, type=ANY_PATH, metavar="FILE", help="Values to leave, one a line.")
    @click.option(
        "--min-confidence",
        type=click.Choice(["low", "medium", "high"]),
        default="low",
        help="Leave findings below this (low).",
    )
    @functools.wraps(function)
    def invoke(
        call: Invocation,
        also: tuple[str, ...],
        also_from: tuple[str, ...],
        allow_from: tuple[str, ...],
        min_confidence: str,
        **own: Any,
    ) -> int | None:
        return function(
            call,
            Rules((*also, *_values_in(also_from)), tuple(_values_in(allow_from)), Confidence[min_confidence.upper()]),
            **own,
        )

    return invoke


@command("audit")
@click.argument("path", type=ANY_PATH)
@click.option("--reveal", is_flag=True, help="Show the values in full.")
@with_rules
def audit(call: Invocation, rules: Rules, path: str, reveal: bool) -> int:
    """Find the secrets and personal data that are still inside."""
    from trailview.privacy.audit import Auditor
    from trailview.render.privacy import audit_lines

    core = call.open(path)
    with progress_bar("Auditing") as progress:
        auditor = Auditor(core.privacy_subject, rules)
        report = auditor.run(progress)

    def answer() -> dict[str, Json]:
        findings = [
            {
                "file": f.stored_file if reveal else f.file,
                "line": f.line,
                "path": f.stored_path if reveal else f.path,
                "kind": f.kind.name,
                "confidence": f.confidence.word,
                "group": f.group,
                "preview": f.preview(reveal),
            }
            for f in report.findings
        ]
        unchecked = [
            {"file": (reveal and entry.stored_file) or entry.file, "reason": entry.reason} for entry in report.unchecked
        ]
        return {"verdict": report.verdict.value, "findings": findings, "unchecked": unchecked}

    call.reply(
        core.notices if reveal else map(auditor.mask, map(str, core.notices)),
        answer,
        lambda: audit_lines(report, reveal),
    )
    return _EXIT_CODES[report.verdict]


@command("scrub")
@click.argument("path", type=ANY_PATH)
@click.option("--out", required=True, type=ANY_PATH, metavar="DEST", help="The new folder, zip or file.")
@click.option("--keep-media", is_flag=True, help="Keep images, video and other unchecked files.")
@with_rules
def scrub(call: Invocation, rules: Rules, path: str, out: str, keep_media: bool) -> None:
    """Write a copy with placeholders for what the audit finds."""
    from trailview.privacy.scrub import scrub as write_copy
    from trailview.render.privacy import scrub_lines

    core = call.open(path)
    with progress_bar("Scrubbing") as progress:
        done = write_copy(core.privacy_subject, Path(out), rules, keep_media=keep_media, progress=progress)

    def answer() -> dict[str, Json]:
        return {
            "out": out,
            "replaced": [
                {"placeholder": placeholder, "kind": kind.name, "count": count}
                for placeholder, kind, count in done.replaced
            ],
            "omitted": [{"file": entry.file, "reason": entry.reason} for entry in done.omitted],
            "unchecked": [{"file": entry.file, "reason": entry.reason} for entry in done.kept_unchecked],
        }

    call.reply(done.notices, answer, lambda: scrub_lines(done))


@command("export")
@click.argument("path", type=ANY_PATH)
@click.option(
    "--format",
    "format_",
    required=True,
    type=click.Choice(["md", "har", "jsonrpc"]),
    help="A ticket's report, HTTP requests, or MCEC's calls.",
)
@click.option("--out", type=ANY_PATH, metavar="FILE", help="Write a new file, not standard output.")
@click.option("--reveal", is_flag=True, help="Do not mask what the audit finds.")
def export(call: Invocation, path: str, format_: str, out: str | None, reveal: bool) -> None:
    """Write a Markdown report, a HAR file or JSON-RPC requests."""
    from trailview.export import documents
    from trailview.files.saving import check_destination, save

    core = call.open(path)
    dest = Path(out) if out not in (None, "-") else None
    if dest:
        check_destination(dest, core.source.path)
    with progress_bar("Exporting") as progress:
        document = documents.export(core, format_, core.clock(call.clock), reveal=reveal, progress=progress)
    if dest:
        save(dest, document.encode(), core.source.path)
    else:
        print_document(document)
    print_notices(core.notices)
