"""`trailview remains`: each value that would stay in a scrubbed copy."""

from __future__ import annotations

from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.cli.rules import extra_options, field_options, rules_options
from trailview.model.notices import Notice
from trailview.model.progress import progress_within
from trailview.privacy.rules import Rules

_AUDITING = 0.5  # Its share of the progress.


@command("remains")
@bundle_argument
@rules_options
@extra_options
@field_options
def run(call: Invocation, *, path: str, rules: Rules) -> ExitCode:
    """List each value that would stay in a scrubbed copy."""
    # Deferred: compiling the rules would slow `trailview --help`.
    from trailview.export.remains import remains_json
    from trailview.privacy.audit import Auditor
    from trailview.privacy.remains import remains
    from trailview.render.remains import remains_lines

    bundle = call.open(path)
    with progress_bar("Reading") as progress:
        auditor = Auditor(bundle.privacy_subject, rules)
        auditor.run(progress_within(progress, 0, _AUDITING))
        left = remains(auditor, progress_within(progress, _AUDITING, 1 - _AUDITING))
    notices = [Notice(notice.kind, auditor.mask(str(notice))) for notice in bundle.notices]
    call.reply([*notices, *left.notices], json=lambda: remains_json(left), lines=lambda: remains_lines(left))
    return ExitCode.DONE
