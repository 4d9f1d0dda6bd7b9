"""Auditing many bundles on all cores. One that cannot be read is unchecked, and stops none of the others."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from trailview.catalog.workers import Task, Trouble, in_order
from trailview.cores import core_count
from trailview.files.source import Folder
from trailview.formats.walking import Found
from trailview.model.privacy import Confidence
from trailview.model.progress import Progress
from trailview.privacy.audit import Auditor
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.report import Audit, AuditVerdict, InPicture, Unchecked
from trailview.privacy.rules import Rules


class Place(NamedTuple):
    """A finding without its value, which so never leaves the process that found it."""

    file: str
    line: int | None
    path: str
    kind: str
    confidence: Confidence
    group: str
    preview: str
    picture: InPicture | None = None


class Gated(NamedTuple):
    path: str
    verdict: AuditVerdict
    findings: tuple[Place, ...]
    unchecked: tuple[Unchecked, ...]
    is_one_file: bool = False

    @classmethod
    def of(cls, found: Found, audit: Audit) -> Gated:
        places = [
            Place(
                each.file,
                each.line,
                each.path,
                each.kind.name,
                each.confidence,
                each.group,
                each.preview(),
                each.picture,
            )
            for each in audit.findings
        ]
        is_one_file = not isinstance(found.source, Folder) or found.source.lone_file is not None
        return cls(found.source.label, audit.verdict, tuple(places), audit.unchecked, is_one_file=is_one_file)


def verdict_of(bundles: Sequence[Gated]) -> AuditVerdict:
    verdicts = {bundle.verdict for bundle in bundles}
    if AuditVerdict.LEAKS in verdicts:
        return AuditVerdict.LEAKS
    return AuditVerdict.UNCHECKED if AuditVerdict.UNCHECKED in verdicts else AuditVerdict.NONE_FOUND


def audit_all(bundles: Sequence[Found], rules: Rules, progress: Progress, *, lenient: bool) -> list[Gated]:
    """In the order of their paths."""
    rules = rules._replace(entries=())
    processes = core_count()
    recognisers = None
    if rules.reads_pictures or rules.finds_names:  # A model takes all cores by itself, and is slow to load.
        processes = 0
        recognisers = _loaded(rules)
    work = partial(_audit, rules=rules, lenient=lenient, recognisers=recognisers)
    gated: list[Gated] = []
    tasks = (Task(found, work) for found in bundles)
    for number, answer in in_order(tasks, len(bundles), processes, progress):
        label = bundles[number].source.label
        gated.append(_unreadable(label, answer) if isinstance(answer, Trouble) else answer._replace(path=label))
    return sorted(gated, key=lambda each: each.path)


def _loaded(rules: Rules) -> Recognisers:
    """A missing model is the fault of no bundle, and stops them all."""
    recognisers = Recognisers()
    if rules.finds_names:
        recognisers.names(rules.names_model)
    return recognisers


def _audit(found: Found, progress: Progress, *, rules: Rules, lenient: bool, recognisers: Recognisers | None) -> Gated:
    return Gated.of(found, Auditor(found.open(lenient=lenient), rules, recognisers=recognisers).run(progress))


def _unreadable(label: str, trouble: Trouble) -> Gated:
    return Gated(label, AuditVerdict.UNCHECKED, (), (Unchecked(Path(label).name, trouble.cause),), is_one_file=True)
