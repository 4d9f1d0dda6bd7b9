"""The pictures and videos that the picture view leafs through, and the work of getting a frame from them."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from trailview.files.pictures import is_video
from trailview.media.reels import Reel, Shot, VideoReel, reel_of
from trailview.model.attachments import Picture
from trailview.model.progress import Progress
from trailview.model.timing import Timing
from trailview.tui.widgets.picture import Copies


class Album(NamedTuple):
    pictures: Sequence[Picture]
    timings: Mapping[str, Timing]  # By name.
    cursor: float | None  # The explorer's time.

    def position_of(self, name: str | None) -> int:
        """Without a name, that of the still on screen at the cursor or nearest to it, else the first."""
        names = [picture.name for picture in self.pictures]
        if name in names:
            return names.index(name)
        cursor = self.cursor
        timed = [each for each in names if each in self.timings and not is_video(each)]
        if cursor is None or not timed:
            return 0
        return names.index(min(timed, key=lambda each: _distance(self.timings[each], cursor)))

    def first_of_other_kind(self, picture: Picture) -> int | None:
        """The position of a video for a still, and of a still for a video."""
        if is_video(picture.name):
            position = self.position_of(None)
            return None if is_video(self.pictures[position].name) else position
        return next((position for position, other in enumerate(self.pictures) if is_video(other.name)), None)


def _distance(timing: Timing, t: float) -> float:
    is_on_screen = timing.end is not None and timing.start <= t < timing.end
    return -1 if is_on_screen else abs(timing.start - t)


class Loaded(NamedTuple):
    reel: Reel
    shot: Shot
    copies: Copies

    @classmethod
    def of(cls, reel: Reel, shot: Shot) -> Loaded:
        return cls(reel, shot, Copies.of(shot.image))


def opened(album: Album, picture: Picture, progress: Progress) -> Loaded:
    """At its first outline. A video without any opens at the cursor."""
    reel = reel_of(picture.read(), is_named_as_video=is_video(picture.name))
    timing = album.timings.get(picture.name)
    if picture.outlines:
        shot = reel.frame(picture.outlines[0].frame, progress)
    elif isinstance(reel, VideoReel) and timing is not None and album.cursor is not None:
        shot = reel.frame_at(album.cursor - timing.start, progress)
    else:
        shot = reel.frame(0, progress)
    return Loaded.of(reel, shot)


def skipped(reel: VideoReel, start_ms: float, ms: float, progress: Progress) -> Loaded:
    """Forwards it is at least one frame, since a screen that stands still makes none."""
    shot = reel.frame_at(start_ms + ms, progress)
    if ms > 0 and shot.ms == start_ms:
        shot = reel.frame(shot.number + 1, progress)
    return Loaded.of(reel, shot)


def content_to_save(picture: Picture, shot: Shot | None) -> bytes:
    """The file as it is, but of a video only the frame."""
    if shot is None or shot.ms is None:
        return picture.read()
    file = io.BytesIO()
    shot.image.save(file, shot.format)
    return file.getvalue()


def name_to_save(picture: Picture, shot: Shot | None) -> str:
    """The picture's own name is the bundle's text, so only its plain letters are kept."""
    stem = re.sub(r"\.\w+$", "", picture.name.rpartition("/")[2])
    plain_stem = re.sub(r"[^\w-]+", "-", stem, flags=re.ASCII).strip("-") or "picture"
    if shot is None:
        return f"{plain_stem}.bin"
    if shot.ms is not None:
        plain_stem += f"-frame-{shot.number + 1}"
    return f"{plain_stem}.{shot.format.lower()}"
