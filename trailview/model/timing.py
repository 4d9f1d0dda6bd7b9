"""How a picture or a video ties to the time of the events."""

from __future__ import annotations

from typing import NamedTuple


class Timing(NamedTuple):
    start: float  # When the picture, or the video's first frame, was taken.
    end: float | None = None  # When the recording stopped, or the next picture took its place, if that is known.
    is_inferred: bool = False
