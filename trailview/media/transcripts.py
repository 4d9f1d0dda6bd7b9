"""All the text of a picture, an animation or a video."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.files.images import Decoded, decode, frames_in
from trailview.media.changes import changes_in
from trailview.media.reading import PictureReader
from trailview.media.video import VideoFrame, frames_of
from trailview.model.pictures import PictureText
from trailview.model.progress import Progress
from trailview.optional import MissingExtraError


class Motion(Enum):
    """Each with the words for it."""

    STILL = "a picture"
    ANIMATION = "a GIF or an animation"
    VIDEO = "video"


class FrameText(NamedTuple):
    number: int
    ms: float
    text: PictureText


class Transcript(NamedTuple):
    motion: Motion
    frames: tuple[FrameText, ...]  # Those that were read.
    frame_count: int = 1
    has_metadata: bool = False
    damage: str = ""  # Why the reading stopped early, if it did.


def transcribe_image(data: bytes, reader: PictureReader, progress: Progress) -> Transcript:
    """Raises TrailviewError for one that cannot be decoded."""
    first = decode(data)
    if not _is_still(first):
        frames = (VideoFrame(number, ms, image.copy) for number, (ms, image) in enumerate(frames_in(data)))
        return _Reading(Motion.ANIMATION, reader).transcribe(frames, lambda count: progress(count / first.frames))
    text = reader.read(first.image, progress)
    return Transcript(Motion.STILL, (FrameText(0, 0, text),), has_metadata=first.has_metadata)


def transcribe_video(data: bytes, reader: PictureReader, progress: Progress) -> Transcript:
    """A recording states no duration, so the progress is that through its bytes."""
    file = io.BytesIO(data)
    return _Reading(Motion.VIDEO, reader).transcribe(frames_of(file), lambda _count: progress(file.tell() / len(data)))


def _is_still(decoded: Decoded) -> bool:
    """A GIF of one frame is none: painting could not keep to its palette."""
    return decoded.frames == 1 and decoded.format != "GIF"


class _Reading:
    """Only the part of a frame that changed is read. The rest of its text is that of the frame before."""

    def __init__(self, motion: Motion, reader: PictureReader) -> None:
        self._motion = motion
        self._reader = reader
        self._frame_count = 0
        self._damage = ""

    def transcribe(self, frames: Iterator[VideoFrame], report: Callable[[int], None]) -> Transcript:
        """`report` is told how many frames have been decoded."""
        read = []
        text: PictureText = ()
        for frame, image, top, bottom in changes_in(self._as_far_as_they_go(frames, report)):
            unchanged = [run for run in text if not top <= run.box.middle < bottom and run.box.top < image.height]
            changed = self._reader.read_between(image, top, bottom, lambda _share: report(self._frame_count))
            text = (*unchanged, *changed)
            read.append(FrameText(frame.number, frame.ms, text))
        return Transcript(self._motion, tuple(read), frame_count=self._frame_count, damage=self._damage)

    def _as_far_as_they_go(self, frames: Iterator[VideoFrame], report: Callable[[int], None]) -> Iterator[VideoFrame]:
        try:
            for frame in frames:
                report(self._frame_count)
                self._frame_count += 1
                yield frame
        except MissingExtraError:
            raise
        except TrailviewError as error:
            if self._frame_count == 0:
                raise
            self._damage = str(error)
