"""Which frames of a moving picture are worth reading, and which part of each."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageChops

from trailview.media.video import VideoFrame

_MS_BETWEEN_LOOKS = 500
_LEAST_CHANGE = 48  # Of 255. Compression makes still pixels flicker by less.
_CHANGED = [0] * _LEAST_CHANGE + [255] * (256 - _LEAST_CHANGE)
_REACH = 16  # Pixels. A change may touch only the top or the tail of a line.


class Change(NamedTuple):
    frame: VideoFrame
    image: Image.Image
    top: int  # Nothing has changed above this,
    bottom: int  # nor below this.


def changes_in(frames: Iterable[VideoFrame]) -> Iterator[Change]:
    """The first frame, and then each look that differs from the last one given."""
    last_given: Image.Image | None = None
    for frame in _looks(frames):
        image = frame.image()
        grey = image.convert("L")
        if rows := _changed_rows(last_given, grey):
            last_given = grey
            yield Change(frame, image, top=rows.start, bottom=rows.stop)


def _looks(frames: Iterable[VideoFrame]) -> Iterator[VideoFrame]:
    """The frame on show at each half second, and the last. So whatever stayed for that long is looked at."""
    on_show: VideoFrame | None = None
    next_look = 0.0
    for frame in frames:
        if on_show is not None and frame.ms > next_look:
            yield on_show
            next_look = math.ceil(frame.ms / _MS_BETWEEN_LOOKS) * _MS_BETWEEN_LOOKS
        on_show = frame
    if on_show is not None:
        yield on_show


def _changed_rows(before: Image.Image | None, after: Image.Image) -> range:
    if before is None or before.size != after.size:
        return range(after.height)
    changed = ImageChops.difference(before, after).point(_CHANGED).getbbox()
    if changed is None:
        return range(0)
    _left, top, _right, bottom = changed
    return range(max(top - _REACH, 0), min(bottom + _REACH, after.height))
