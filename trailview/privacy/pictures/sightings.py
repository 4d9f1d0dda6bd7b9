"""What the rules find in all of a bundle's pictures."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.media.transcripts import Motion, Transcript
from trailview.model.progress import Progress, reporting
from trailview.privacy.pictures.finder import Finder, Mark
from trailview.privacy.pictures.gallery import Exhibit, Gallery
from trailview.privacy.report import InPicture
from trailview.privacy.survey import Sighting


def sightings_in(gallery: Gallery, finder: Finder, progress: Progress) -> list[Sighting]:
    sightings = []
    for exhibit in reporting(gallery.exhibits, progress, every=1):
        for mark, place in _first_marks(exhibit, gallery.transcript(exhibit), finder):
            hit = mark.hit._replace(path=exhibit.path)
            sightings.append(Sighting(exhibit.file, exhibit.line, hit, place, may_spread=not mark.is_by_position))
    return sightings


def _first_marks(exhibit: Exhibit, transcript: Transcript, finder: Finder) -> Iterator[tuple[Mark, InPicture]]:
    """A value that stays on show counts once, at the frame in which it appears."""
    is_still = transcript.motion is Motion.STILL
    on_show: set[str] = set()
    for frame in transcript.frames:
        marks = finder.marks_in(frame.text)
        for mark in marks:
            if mark.hit.identity not in on_show:
                ms = None if is_still else frame.ms
                yield mark, InPicture(exhibit.key, mark.boxes, frame=frame.number, ms=ms)
        on_show = {mark.hit.identity for mark in marks}
