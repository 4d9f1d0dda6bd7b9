"""The check of a scrubbed copy, and the count of what it still holds on purpose."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.files.source import Source
from trailview.model.privacy import Confidence
from trailview.model.progress import Progress, progress_within
from trailview.privacy.audit import Auditor
from trailview.privacy.contents.shortcuts import Care
from trailview.privacy.report import Audit, Group, Kept, Sparing, Unchecked
from trailview.privacy.subject import Subject

_CHECKING = 0.6  # Its share of the progress, where what was spared is counted too.


class Verified(NamedTuple):
    kept: tuple[Kept, ...]
    unchecked: tuple[Unchecked, ...]


def verify(copy: Source, original: Auditor, progress: Progress, *, keep_media: bool) -> Verified:
    """Open and audit the copy as anyone would, looking also for every value that the original held.

    Raises TrailviewError if one of those is in it, or a sure finding. A mere guess can be new, since placeholders
    change the words around it: that is counted, and does not stop the copy.
    """
    subject = _reopened_whole(original.subject, copy)
    rules = original.rules
    share = _CHECKING if rules.spares_findings else 1
    checker = Auditor(subject, rules, original.known_values, care=Care.EVERY_VALUE, recognisers=original.recognisers)
    audit = checker.run(progress_within(progress, 0, share), look_again=False)
    spared = [(group, _why_it_may_stay(group, original, copy, keep_media=keep_media)) for group in audit.groups]
    if rules.spares_findings:
        unsparing = Auditor(subject, rules.sparing_nothing(), recognisers=original.recognisers)
        everything = unsparing.run(progress_within(progress, share, 1 - share), look_again=False)
        spared += _spared_by_the_rules(everything, audit, rules.min_confidence)
    return Verified(_counted(spared), audit.unchecked)


def _why_it_may_stay(group: Group, original: Auditor, copy: Source, *, keep_media: bool) -> Sparing:
    if keep_media and group.kind == original.image_kind:
        return Sparing.MEDIA
    if all(each.picture and not each.picture.can_be_painted for each in group.findings):
        return Sparing.UNPAINTED
    was_found_before = any(known.value == group.value for known in original.known_values)
    if group.confidence < Confidence.HIGH and not was_found_before:
        return Sparing.NEW_GUESS
    finding = group.findings[0]
    place = finding.file if finding.line is None else f"{finding.file}, line {finding.line}"
    raise TrailviewError(
        f"{copy.label}: nothing was written, because the copy would still hold a finding "
        f"({finding.kind.name} in {place}); name it with --also"
    )


def _spared_by_the_rules(everything: Audit, checked: Audit, least: Confidence) -> Iterator[tuple[Group, Sparing]]:
    counted = {group.value for group in checked.groups}
    for group in everything.groups:
        if group.value not in counted:
            yield group, Sparing.BELOW_CONFIDENCE if group.confidence < least else Sparing.ALLOWED


def _counted(spared: Iterable[tuple[Group, Sparing]]) -> tuple[Kept, ...]:
    values: Counter[tuple[str, Sparing]] = Counter()
    times: Counter[tuple[str, Sparing]] = Counter()
    for group, why in spared:
        values[group.kind.name, why] += 1
        times[group.kind.name, why] += len(group.findings)
    return tuple(Kept(kind, why, values=count, times=times[kind, why]) for (kind, why), count in values.items())


def _reopened_whole(original: Subject, copy: Source) -> Subject:
    """Raises TrailviewError unless the copy opens, and has all of the events."""
    try:
        subject = original.reopened(copy)
        events = _count_of_events(subject)
    except TrailviewError as error:
        raise TrailviewError(
            f"nothing was written, because the copy would not open ({error}); allow the value that broke it"
        ) from None
    wanted = _count_of_events(original)
    if events != wanted:
        raise TrailviewError(
            f"{copy.label}: nothing was written, because the copy would have {events:,} of {wanted:,} events; "
            "check --also"
        )
    return subject


def _count_of_events(subject: Subject) -> int:
    inferred = subject.privacy_hints().inferred_kinds
    return len(subject.read_events().where(lambda shape: shape.kind not in inferred))
