"""An audit's findings, picture by picture."""

from __future__ import annotations

from trailview.model.attachments import Picture
from trailview.model.pictures import Outline
from trailview.privacy.report import Audit, Finding, InPicture, ReadPicture


def findings_in(picture: ReadPicture, audit: Audit) -> list[Finding]:
    """Each once, although a transcript may hold the picture several times."""
    by_place: dict[tuple[InPicture, str], Finding] = {}
    for finding in audit.findings:
        if finding.picture is not None and finding.picture.key == picture.key:
            by_place.setdefault((finding.picture, finding.group), finding)
    return list(by_place.values())


def outlined(picture: ReadPicture, audit: Audit, *, first: Finding | None) -> Picture:
    """With the outlines of all its findings, beginning with that of `first`."""
    findings = findings_in(picture, audit)
    places = [finding.picture for finding in findings]
    start = places.index(first.picture) if first and first.picture in places else 0
    outlines = [outline for finding in findings[start:] + findings[:start] for outline in _outlines_of(finding)]
    return picture.picture._replace(outlines=tuple(outlines))


def _outlines_of(finding: Finding) -> list[Outline]:
    if finding.picture is None:
        return []
    return [Outline(box, finding.group, frame=finding.picture.frame) for box in finding.picture.boxes]
