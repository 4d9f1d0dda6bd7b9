"""The marks of a scrubbed copy, whose remarks go through the same rules as its files."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.errors import TrailviewError
from trailview.events.marks import mark_on
from trailview.files.source import Source
from trailview.model.marks import Mark, Placed
from trailview.model.notices import Notice, NoticeKind
from trailview.model.privacy import SCRUBBED
from trailview.privacy.audit import Auditor
from trailview.privacy.copier import Copier
from trailview.privacy.rules import Rules

_MOST_PASSES = 3  # A placeholder changes the words around it, in which a rule may then find more.


def masked_marks(marks: Sequence[Placed], copy: Source, auditor: Auditor, copier: Copier) -> tuple[Mark, ...]:
    """A scrub keeps the events' numbers. Times and kinds are the copy's, so they hold nothing that it lacks."""
    if not marks:
        return ()
    events = auditor.subject.reopened(copy).read_events()
    masked = [mark_on(events, marked.event, _masked(marked, auditor, copier), session=None) for marked in marks]
    return tuple(dict.fromkeys(masked))


def _masked(marked: Placed, auditor: Auditor, copier: Copier) -> str:
    remark = marked.mark.remark
    for _ in range(_MOST_PASSES):
        remark = copier.masked_remark(remark)
        if not auditor.hits_in_prose(remark):
            return copier.treated_remark(remark)
    raise TrailviewError(
        f"nothing was written, because the remark on @{marked.event} would still hold a finding; reword it"
    )


def advice_on(marks: Sequence[Mark], rules: Rules) -> list[Notice]:
    if rules.is_strict and any(SCRUBBED.fullmatch(mark.remark) for mark in marks):
        return [Notice(NoticeKind.ADVICE, "--strict replaces remarks whole; --keep remark leaves them to the rules")]
    return []
