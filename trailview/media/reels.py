"""Moving through the frames of a picture or a video. All of it is work for a job."""

from __future__ import annotations

import io
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PIL import Image

from trailview.errors import TrailviewError
from trailview.files.images import decode
from trailview.media.video import SizedFrame, VideoFrame, has_video_signature, sized_frames_of
from trailview.media.webm import is_cut_off
from trailview.model.progress import Progress
from trailview.optional import MEDIA

_KEPT_PIXELS = 100_000_000  # For stepping back: about 150 MB, or 100 frames of 720p.
_KEPT_FRAMES = 2000
_FEWEST_KEPT = 2  # A frame, and the next one, which tells until when it is shown.


class Shot(NamedTuple):
    """One frame."""

    image: Image.Image
    number: int
    total: int | None  # None until the end of a video has been seen.
    format: str = "PNG"  # In which it is saved.
    ms: float | None = None  # Since the first frame. Only a video has it.
    damage: str = ""  # Set on the last frame of a video that ends before it should.

    @property
    def is_last(self) -> bool:
        return self.number + 1 == self.total


class ImageReel:
    """A still picture, or an animation, whose frames go round."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def frame(self, number: int, _progress: Progress) -> Shot:
        decoded = decode(self._data, number)
        return Shot(decoded.image, decoded.frame, decoded.frames, decoded.format)


class VideoReel:
    """It decodes on from where it stopped, and starts anew only to go back past the frames that it has kept.

    Asked for a frame beyond either end, it gives the frame at that end.
    """

    def __init__(self, data: bytes) -> None:
        MEDIA.require("Video")
        self._data = data
        self._lock = threading.Lock()  # A cancelled job may still be decoding when the next begins.
        self._count: int | None = None
        self._damage = ""
        self._rewind()

    def frame(self, number: int, progress: Progress) -> Shot:
        return self._last_up_to(number, lambda frame: frame.number, progress)

    def frame_at(self, ms: float, progress: Progress) -> Shot:
        """The one that is on the screen at that time."""
        return self._last_up_to(ms, lambda frame: frame.ms, progress)

    def _rewind(self) -> None:
        self._file = io.BytesIO(self._data)
        self._coming: Iterator[SizedFrame] = sized_frames_of(self._file)
        self._kept: deque[SizedFrame] = deque()
        self._kept_pixels = 0

    def _last_up_to(self, goal: float, place_of: Callable[[VideoFrame], float], progress: Progress) -> Shot:
        goal = max(goal, 0)
        with self._lock:
            if self._kept and place_of(self._kept[0].frame) > goal:
                self._rewind()
            while self._needs_more(goal, place_of) and self._decode_next():
                progress(self._share_of(goal, place_of))
            reached = [kept.frame for kept in self._kept if place_of(kept.frame) <= goal]
            if not reached:
                raise TrailviewError(self._damage or "This video has no frames.")
            return self._shot_of(reached[-1])

    def _needs_more(self, goal: float, place_of: Callable[[VideoFrame], float]) -> bool:
        return not self._kept or place_of(self._kept[-1].frame) <= goal

    def _share_of(self, goal: float, place_of: Callable[[VideoFrame], float]) -> float:
        """The end of the file may come before the goal."""
        of_file = self._file.tell() / len(self._data)
        of_goal = place_of(self._kept[-1].frame) / max(goal, 1)
        return min(max(of_file, of_goal), 1)

    def _decode_next(self) -> bool:
        try:
            self._keep(next(self._coming))
        except StopIteration:
            self._end()
        except TrailviewError as error:
            if not self._kept:
                self._rewind()
                raise
            self._damage = f"{error} What comes after this frame cannot be shown."
            self._end()
        else:
            return True
        return False

    def _keep(self, sized: SizedFrame) -> None:
        self._kept.append(sized)
        self._kept_pixels += sized.pixels
        while len(self._kept) > _FEWEST_KEPT and self._keeps_too_much:
            self._kept_pixels -= self._kept.popleft().pixels

    @property
    def _keeps_too_much(self) -> bool:
        return self._kept_pixels > _KEPT_PIXELS or len(self._kept) > _KEPT_FRAMES

    def _end(self) -> None:
        if self._count is not None:
            return
        self._count = self._kept[-1].frame.number + 1 if self._kept else 0
        if is_cut_off(self._data):
            self._damage = "This video is cut off: the file ends in the middle of it."

    def _shot_of(self, frame: VideoFrame) -> Shot:
        shot = Shot(frame.image(), frame.number, self._count, ms=frame.ms)
        return shot._replace(damage=self._damage) if shot.is_last else shot


Reel = ImageReel | VideoReel


def reel_of(data: bytes, *, is_named_as_video: bool = False) -> Reel:
    """The content decides. The name only says what to call a file that is neither."""
    if has_video_signature(data):
        return VideoReel(data)
    if is_named_as_video and not _is_image(data):
        return VideoReel(data)
    return ImageReel(data)


def _is_image(data: bytes) -> bool:
    try:
        decode(data)
    except TrailviewError:
        return False
    return True
