"""Telling by its first bytes that data is no text."""

from __future__ import annotations

import re
from enum import Enum


class Media(Enum):
    """Each with the words for it."""

    IMAGE = "an image"
    VIDEO = "video or audio"
    AUDIO = "audio"
    PDF = "a PDF"
    ARCHIVE = "an archive"


_SIGNATURES = {
    Media.IMAGE: re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0", re.DOTALL),
    Media.VIDEO: re.compile(rb"\x1a\x45\xdf\xa3|....ftyp|RIFF....AVI ", re.DOTALL),
    Media.AUDIO: re.compile(rb"OggS|ID3[\x02-\x04]|fLaC|RIFF....WAVE", re.DOTALL),
    Media.PDF: re.compile(rb"%PDF-"),
    Media.ARCHIVE: re.compile(rb"PK\x03\x04|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar", re.DOTALL),
}


def media_of(head: bytes) -> Media | None:
    for media, signature in _SIGNATURES.items():
        if signature.match(head):
            return media
    return None
