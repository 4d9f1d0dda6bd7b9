"""The picture and video files of a bundle, which are read only when they are shown."""

from __future__ import annotations

from trailview.files.lines import TextFile
from trailview.files.source import Source, is_litter
from trailview.model.attachments import Picture

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
_VIDEO_SUFFIXES = (".webm", ".mp4")


def is_picture(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not is_litter(name)


def is_video(name: str) -> bool:
    """By its name. It may turn out to hold only sound."""
    return name.lower().endswith(_VIDEO_SUFFIXES) and not is_litter(name)


def picture_file(source: Source, name: str) -> Picture:
    return Picture(name, TextFile(source, name).read_stored)


def picture_files(source: Source) -> list[Picture]:
    return [picture_file(source, name) for name in source.names() if is_picture(name)]
