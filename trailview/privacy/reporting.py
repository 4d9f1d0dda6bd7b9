"""Turning what a survey saw into findings, grouped by value, with masked places."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Protocol

from trailview.model.privacy import Kind
from trailview.privacy.decoding.packings import IMAGE
from trailview.privacy.hits import Hit
from trailview.privacy.pictures.gallery import Gallery
from trailview.privacy.placeholders import Placeholders
from trailview.privacy.report import Audit, Finding, Group, ReadPicture
from trailview.privacy.rules import Rules
from trailview.privacy.subject import Subject
from trailview.privacy.survey import Sighting, Survey


class Masking(Protocol):
    """What a report needs of its auditor."""

    subject: Subject
    rules: Rules
    placeholders: Placeholders
    gallery: Gallery

    @property
    def image_kind(self) -> Kind | None: ...

    def mask(self, text: str) -> str: ...

    def mask_file_name(self, name: str) -> str: ...


def report_of(survey: Survey, auditor: Masking) -> Audit:
    """It also numbers the placeholders. It uses the sightings up, since they take as much room as the findings."""
    findings = []
    groups: dict[str, _GrowingGroup] = {}
    mask_key = cache(auditor.mask)
    mask_file_name = cache(auditor.mask_file_name)
    survey.sightings.reverse()
    while survey.sightings:
        sighting = survey.sightings.pop()
        kind = _reported_kind(sighting.hit, auditor)
        if kind is None:
            continue
        name = auditor.placeholders.name(sighting.hit)
        if name not in groups:
            groups[name] = _GrowingGroup(name, kind, sighting.hit.whole_value)
        finding = _finding(sighting, groups[name], mask_file_name(sighting.file), mask_key)
        groups[name].findings.append(finding)
        findings.append(finding)
    unchecked = tuple(entry._replace(file=auditor.mask_file_name(entry.file)) for entry in survey.unchecked)
    file_count = len(auditor.subject.source.names())
    return Audit(
        tuple(findings), unchecked, _ranked(groups.values()), file_count=file_count, pictures=_pictures(auditor)
    )


def _reported_kind(hit: Hit, auditor: Masking) -> Kind | None:
    """None for a hit that is no finding. Opaque data is listed as unchecked instead, unless its text was read."""
    if hit.confidence < auditor.rules.min_confidence or auditor.gallery.has_still_in(hit):
        return None
    if hit.kind == IMAGE:
        return auditor.image_kind
    if hit.kind.is_opaque:
        return None
    return hit.kind


def _finding(sighting: Sighting, group: _GrowingGroup, file: str, mask_key: Callable[[str], str]) -> Finding:
    hit = sighting.hit
    stored_path = ".".join(hit.path)
    path = ".".join(map(mask_key, hit.path))
    return Finding(
        file=file,
        line=sighting.line,
        path=stored_path if path == stored_path else path,  # One string in memory.
        kind=group.kind,
        confidence=hit.confidence,
        group=group.name,
        value=hit.value,
        stored_file=sighting.file,
        stored_path=stored_path,
        context=hit.context,
        picture=sighting.picture,
    )


def _pictures(auditor: Masking) -> tuple[ReadPicture, ...]:
    pictures: dict[tuple[str, str], ReadPicture] = {}
    for exhibit in auditor.gallery.exhibits:
        name = auditor.mask_file_name(exhibit.file)
        if exhibit.line is not None:
            name += f" line {exhibit.line}"
        picture = ReadPicture(
            exhibit.key,
            exhibit.picture._replace(name=name),
            stored_file=exhibit.file,
            is_whole_file=exhibit.line is None,
            is_still=auditor.gallery.has_still(exhibit.key),
        )
        pictures.setdefault((exhibit.file, exhibit.key), picture)
    return tuple(pictures.values())


class _GrowingGroup:
    """A value has the kind of its first finding, and the confidence of its surest."""

    def __init__(self, name: str, kind: Kind, value: str) -> None:
        self.name = name
        self.kind = kind
        self.value = value
        self.findings: list[Finding] = []

    def frozen(self) -> Group:
        confidence = max(finding.confidence for finding in self.findings)
        return Group(self.name, self.kind, confidence, value=self.value, findings=tuple(self.findings))


def _ranked(groups: Iterable[_GrowingGroup]) -> tuple[Group, ...]:
    frozen = [group.frozen() for group in groups]
    return tuple(sorted(frozen, key=lambda group: (-group.confidence, group.kind.name)))
