"""A story with what the audit finds masked, as in the report."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.bundle.bundle import Bundle
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress, reporting
from trailview.model.story import Step
from trailview.model.verdicts import Judgement


def masked_steps(bundle: Bundle, steps: Sequence[Step], progress: Progress) -> list[Step]:
    mask = bundle.auditor(progress).mask
    return [step._replace(text=mask(step.text)) for step in reporting(steps, progress)]


def masked_judgement(bundle: Bundle, judgement: Judgement, progress: Progress) -> Judgement:
    mask = bundle.auditor(progress).mask
    recorder = judgement.recorder._replace(reason=mask(judgement.recorder.reason))
    return judgement._replace(reason=mask(judgement.reason), recorder=recorder)


def warn_of_findings(bundle: Bundle, steps: Sequence[Step], progress: Progress) -> None:
    """For steps that leave as they are."""
    kinds = ", ".join(bundle.auditor(progress).kinds_in(step.text for step in reporting(steps, progress)))
    if kinds:
        bundle.notices.add(NoticeKind.ADVICE, f"the steps are not masked in JSON, and hold audit findings: {kinds}")
