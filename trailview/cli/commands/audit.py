"""`trailview audit`: what is personal or secret in a bundle."""

from __future__ import annotations

import click

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.cli.rules import rules_options
from trailview.export.privacy import audit_json
from trailview.model.notices import Notice
from trailview.privacy.report import AuditVerdict
from trailview.privacy.rules import Rules
from trailview.render.privacy import audit_lines

_EXIT_CODES = {
    AuditVerdict.NONE_FOUND: ExitCode.DONE,
    AuditVerdict.LEAKS: ExitCode.NEGATIVE,
    AuditVerdict.UNCHECKED: ExitCode.UNCHECKED,
}


@command("audit")
@bundle_argument
@click.option("--reveal", is_flag=True, help="Show the values in full.")
@rules_options
def run(call: Invocation, *, path: str, reveal: bool, rules: Rules) -> ExitCode:
    """Find the secrets and personal data that are still inside."""
    from trailview.privacy.audit import Auditor  # Deferred: compiling the rules would slow `trailview --help`.

    bundle = call.open(path)
    with progress_bar("Auditing") as progress:
        auditor = Auditor(bundle.privacy_subject, rules)
        audit = auditor.run(progress)
    notices = list(bundle.notices)
    if not reveal:
        notices = [Notice(notice.kind, auditor.mask(str(notice))) for notice in notices]
    call.reply(notices, json=lambda: audit_json(audit, reveal=reveal), lines=lambda: audit_lines(audit, reveal=reveal))
    return _EXIT_CODES[audit.verdict]
