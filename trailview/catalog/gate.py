"""Auditing many bundles on all cores. One that cannot be read is unchecked, and stops none of the others."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from trailview.errors import PlacedError, TrailviewError
from trailview.files.limits import Limits
from trailview.files.source import Folder
from trailview.formats.locate import locate, only_bundle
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
    audited = _audited_in_turn if rules.reads_pictures or rules.finds_names else _audited
    done = []
    for gated in audited(bundles, rules, lenient=lenient):
        done.append(gated)
        progress(len(done) / len(bundles))
    return sorted(done, key=lambda gated: gated.path)


def _audited_in_turn(bundles: Sequence[Found], rules: Rules, *, lenient: bool) -> Iterator[Gated]:
    """A model takes all cores by itself, and is slow to load."""
    recognisers = Recognisers()
    if rules.finds_names:
        recognisers.names(rules.names_model)  # A missing model is the fault of no bundle, and stops them all.
    for found in bundles:
        yield _audit(found, rules, lenient=lenient, recognisers=recognisers)


def _audited(bundles: Sequence[Found], rules: Rules, *, lenient: bool) -> Iterator[Gated]:
    """Another process opens a bundle anew by its path, which one inside an archive does not have."""
    on_disk = [found for found in bundles if found.format is not None and Path(found.source.label).exists()]
    labels = [found.source.label for found in on_disk]
    elsewhere = set(labels)
    audit_at = partial(_audit_at, rules=rules, limits=bundles[0].source.limits, lenient=lenient)
    pool = ProcessPoolExecutor(max(min(os.cpu_count() or 1, len(labels)), 1))
    try:
        pending = pool.map(audit_at, labels)
        yield from (_audit(found, rules, lenient=lenient) for found in bundles if found.source.label not in elsewhere)
        yield from pending
    finally:
        pool.shutdown(cancel_futures=True)


def _audit_at(label: str, *, rules: Rules, limits: Limits, lenient: bool) -> Gated:
    try:
        found = only_bundle(locate(label, limits))
    except TrailviewError as error:
        return _unreadable(label, error)
    return _audit(found, rules, lenient=lenient)._replace(path=label)


def _audit(found: Found, rules: Rules, *, lenient: bool, recognisers: Recognisers | None = None) -> Gated:
    try:
        return Gated.of(found, Auditor(found.open(lenient=lenient), rules, recognisers=recognisers).run())
    except TrailviewError as error:
        return _unreadable(found.source.label, error)


def _unreadable(label: str, error: TrailviewError) -> Gated:
    reason = error.cause if isinstance(error, PlacedError) else str(error)
    return Gated(label, AuditVerdict.UNCHECKED, (), (Unchecked(Path(label).name, reason),), is_one_file=True)
