"""What a bundle's pictures say, for quoting and for search. It is kept in memory, until the files change."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.files.images import decode
from trailview.files.source import is_litter
from trailview.media.quoting import quote_from
from trailview.media.reading import PictureReader
from trailview.model.attachments import Picture
from trailview.model.notices import Notice, NoticeKind
from trailview.model.pictures import PictureText
from trailview.model.progress import Progress, progress_within
from trailview.model.quotes import Quote, Scene
from trailview.model.waiting import holding
from trailview.search.pictures import PictureSearch, ReadFrame
from trailview.text.words import counted

_LAST_FRAME = -1
_MOST_FRAMES_SEARCHED = 8  # Of one animation.
_MOST_NAMES_LISTED = 3
_VIDEO_SUFFIXES = (".webm", ".mp4", ".mov", ".mkv", ".avi", ".wmv")
_OTHER_PICTURE_SUFFIXES = (".tif", ".tiff", ".avif", ".heic")


class _Reading(NamedTuple):
    """Of one frame."""

    text: PictureText = ()
    frame: int = 0
    frames: int = 1
    trouble: str = ""  # Why the picture cannot be decoded.


class PictureTexts:
    """Any thread may ask. Unlike the build of a `Lazy`, a reading stops when its caller cancels."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._readings: dict[tuple[str, int], _Reading] = {}
        self.search: PictureSearch | None = None  # Set once every picture has been read.

    # Quoting

    def quote(self, scene: Scene, reader: PictureReader, progress: Progress) -> Quote:
        pictures = _pictures_of(scene)
        try:
            for position, picture in enumerate(pictures):
                self._read(picture, _LAST_FRAME, reader, _step_of(progress, position, len(pictures)))
        except TrailviewError as error:  # OCR does not start.
            return Quote(trouble=str(error))
        return self._quote(scene)

    def ready_quote(self, scene: Scene) -> Quote | None:
        """None where a picture has yet to be read."""
        if all((picture.name, _LAST_FRAME) in self._readings for picture in _pictures_of(scene)):
            return self._quote(scene)
        return None

    def _quote(self, scene: Scene) -> Quote:
        shown = self._readings[scene.picture.name, _LAST_FRAME]
        if shown.trouble:
            return Quote(trouble=shown.trouble)
        earlier = None if scene.earlier is None else self._readings[scene.earlier.name, _LAST_FRAME]
        known = None if earlier is None or earlier.trouble else earlier.text
        return quote_from(shown.text, known)._replace(frames=shown.frames)

    # Searching

    def read_for_search(
        self, pictures: Sequence[Picture], files: Sequence[str], reader: PictureReader, progress: Progress
    ) -> PictureSearch:
        frames = []
        broken = []
        sampled = []
        for position, picture in enumerate(pictures):
            readings = self._read_frames(picture, reader, _step_of(progress, position, len(pictures)))
            frames += [ReadFrame(picture, reading.frame, reading.text) for reading in readings]
            if any(reading.trouble for reading in readings):
                broken.append(picture.name)
            elif readings[0].frames > len(readings):
                sampled.append(picture.name)
        notices = [
            *_counting(NoticeKind.DAMAGE, broken, "picture", "could not be read"),
            *_counting(NoticeKind.LIMIT, _ending_in(_VIDEO_SUFFIXES, files), "video", "not searched"),
            *_counting(NoticeKind.LIMIT, sampled, "animation", f"searched in only {_MOST_FRAMES_SEARCHED} frames"),
            *_counting(
                NoticeKind.LIMIT, _ending_in(_OTHER_PICTURE_SUFFIXES, files), "picture", "of another type not searched"
            ),
        ]
        self.search = PictureSearch(frames, notices)
        return self.search

    def _read_frames(self, picture: Picture, reader: PictureReader, progress: Progress) -> list[_Reading]:
        """Of an animation, frames at even steps from the first to the last."""
        last = self._read(picture, _LAST_FRAME, reader, progress_within(progress, 0, 1 / _MOST_FRAMES_SEARCHED))
        steps = min(last.frames, _MOST_FRAMES_SEARCHED) - 1
        readings = []
        for step in range(steps):
            frame = step * last.frame // steps
            readings.append(self._read(picture, frame, reader, _step_of(progress, step + 1, steps + 1)))
        return [*readings, last]

    # Reading

    def _read(self, picture: Picture, frame: int, reader: PictureReader, progress: Progress) -> _Reading:
        """One at a time, so that callers who have given up leave the line without having decoded anything."""
        key = (picture.name, frame)
        if key not in self._readings:
            with holding(self._turn, while_waiting=lambda: progress(0)):
                progress(0)
                if key not in self._readings:
                    self._readings[key] = _reading_of(picture, frame, reader, progress)
        return self._readings[key]


def _reading_of(picture: Picture, frame: int, reader: PictureReader, progress: Progress) -> _Reading:
    try:
        decoded = decode(picture.read(), frame)
    except (TrailviewError, OSError) as error:
        return _Reading(trouble=str(error))
    return _Reading(reader.read(decoded.image, progress), decoded.frame, decoded.frames)


def _pictures_of(scene: Scene) -> list[Picture]:
    return [scene.picture] if scene.earlier is None else [scene.picture, scene.earlier]


def _step_of(progress: Progress, position: int, count: int) -> Progress:
    return progress_within(progress, position / count, 1 / count)


def _ending_in(suffixes: tuple[str, ...], files: Sequence[str]) -> list[str]:
    return [name for name in files if name.lower().endswith(suffixes) and not is_litter(name)]


def _counting(kind: NoticeKind, names: Sequence[str], noun: str, what: str) -> list[Notice]:
    """No notice where there is nothing to count."""
    if not names:
        return []
    listed = ", ".join(names[:_MOST_NAMES_LISTED])
    if len(names) > _MOST_NAMES_LISTED:
        listed += ", …"
    return [Notice(kind, f"{counted(len(names), noun)} {what} ({listed})")]
