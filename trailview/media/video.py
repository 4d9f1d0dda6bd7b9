"""Decoding an untrusted video, frame by frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from PIL import Image

from trailview.errors import TrailviewError
from trailview.media import webm
from trailview.optional import MEDIA

# Left to guess, FFmpeg would take a playlist for a video, and open the files and URLs that it names.
_CONTAINERS = {webm.SIGNATURE: "matroska", b"ftyp": "mp4"}
_HEAD = 8
_MOST_PIXELS = 40_000_000
_BROKEN = "This video is broken, or is no WebM or MP4."


class VideoFrame(NamedTuple):
    number: int  # From 0.
    ms: float  # Since the video's first frame.
    image: Callable[[], Image.Image]  # Converting takes longer than decoding, so it is done on demand.


class SizedFrame(NamedTuple):
    frame: VideoFrame
    pixels: int  # What it costs to keep.


def has_video_signature(data: bytes) -> bool:
    return any(signature in data[:_HEAD] for signature in _CONTAINERS)


def frames_of(file: IO[bytes]) -> Iterator[VideoFrame]:
    """From the start, since a browser's recording has one keyframe and no duration, and so cannot be sought in.

    Raises TrailviewError where the video is damaged, after the frames before that.
    """
    for sized in sized_frames_of(file):
        yield sized.frame


def sized_frames_of(file: IO[bytes]) -> Iterator[SizedFrame]:
    with MEDIA.importing("Video"):
        import av

    try:
        with av.open(file, mode="r", format=_container_of(file)) as container:
            if not container.streams.video:
                raise TrailviewError("This recording has sound only.")
            yield from _numbered(container)
    except (av.FFmpegError, ValueError, EOFError):
        raise TrailviewError(_BROKEN) from None


def _container_of(file: IO[bytes]) -> str:
    head = file.read(_HEAD)
    file.seek(0)
    for signature, container in _CONTAINERS.items():
        if signature in head:
            return container
    raise TrailviewError(_BROKEN)


def _numbered(container: Any) -> Iterator[SizedFrame]:
    stream = container.streams.video[0]
    if stream.codec_context is None:
        raise TrailviewError("This video is in an encoding that cannot be decoded.")
    stream.codec_context.options = {"max_pixels": str(_MOST_PIXELS)}
    first_seconds = None
    ms = 0.0
    for number, frame in enumerate(container.decode(stream)):
        if frame.time is not None:
            first_seconds = frame.time if first_seconds is None else first_seconds
            ms = (frame.time - first_seconds) * 1000
        yield SizedFrame(VideoFrame(number, ms, frame.to_image), frame.width * frame.height)
