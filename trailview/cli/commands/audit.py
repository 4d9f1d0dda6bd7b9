"""`trailview audit`: what is personal or secret in a bundle, or in a folder of them."""

from __future__ import annotations

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.output import print_document, print_notices
from trailview.cli.progress import progress_bar
from trailview.cli.rules import extra_options, rules_options
from trailview.errors import TrailviewError
from trailview.export.privacy import audit_json
from trailview.formats.locate import only_bundle
from trailview.formats.walking import Found, walk
from trailview.model.notices import Notice
from trailview.privacy.report import AuditVerdict
from trailview.privacy.rules import Rules
from trailview.render.privacy import audit_lines
from trailview.text import jsonio

_EXIT_CODES = {
    AuditVerdict.NONE_FOUND: ExitCode.DONE,
    AuditVerdict.LEAKS: ExitCode.NEGATIVE,
    AuditVerdict.UNCHECKED: ExitCode.UNCHECKED,
}


@command("audit")
@bundle_argument
@click.option("--reveal", is_flag=True, help="Show the values in full.")
@click.option("--sarif", "as_sarif", is_flag=True, help="Print SARIF 2.1.0, for a code scanning service.")
@rules_options
@extra_options
def run(call: Invocation, *, path: str, reveal: bool, as_sarif: bool, rules: Rules) -> ExitCode:
    """Find secrets and personal data in a bundle, or in many."""
    place = call.locate(path)
    bundles = [place] if isinstance(place, Found) else list(walk(place))
    if reveal and (as_sarif or len(bundles) > 1):
        raise TrailviewError("--reveal is for reading one bundle; name that, and leave out --sarif")
    if len(bundles) > 1:
        return _audit_many(call, bundles, rules, as_sarif=as_sarif)
    return _audit_one(call, only_bundle(place), rules, reveal=reveal, as_sarif=as_sarif)


def _audit_one(call: Invocation, found: Found, rules: Rules, *, reveal: bool, as_sarif: bool) -> ExitCode:
    # Deferred, here and below: compiling the rules would slow `trailview --help`.
    from trailview.catalog.gate import Gated
    from trailview.export.gate import sarif
    from trailview.privacy.audit import Auditor

    bundle = Bundle(found.open(lenient=call.lenient), call.config)
    with progress_bar("Auditing") as progress:
        auditor = Auditor(bundle.privacy_subject, rules)
        audit = auditor.run(progress)
    notices = list(bundle.notices)
    if not reveal:
        notices = [Notice(notice.kind, auditor.mask(str(notice))) for notice in notices]
    if as_sarif:
        print_document(jsonio.dumps(sarif([Gated.of(found, audit)]), indent=True) + "\n")
        print_notices(call.with_settings(notices))
    else:
        call.reply(notices, json=lambda: audit_json(audit, reveal=reveal), lines=lambda: audit_lines(audit, reveal))
    return _EXIT_CODES[audit.verdict]


def _audit_many(call: Invocation, bundles: list[Found], rules: Rules, *, as_sarif: bool) -> ExitCode:
    from trailview.catalog.gate import audit_all, verdict_of
    from trailview.export.gate import gate_json, sarif
    from trailview.render.gate import gate_lines

    with progress_bar("Auditing") as progress:
        gated = audit_all(bundles, rules, progress, lenient=call.lenient)
    if as_sarif:
        print_document(jsonio.dumps(sarif(gated), indent=True) + "\n")
        print_notices(call.with_settings(()))
    else:
        call.reply((), json=lambda: gate_json(gated), lines=lambda: gate_lines(gated))
    return _EXIT_CODES[verdict_of(gated)]
