"""The pictures and videos of a bundle, in files and inside text, with what they say."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from trailview.errors import TrailviewError, UnreadableError, cause_of
from trailview.files.compression import DamageError
from trailview.files.pictures import picture_file
from trailview.files.source import Source, is_litter
from trailview.media.transcripts import Motion, Transcript
from trailview.model.attachments import Picture
from trailview.model.progress import Progress, progress_within
from trailview.optional import MissingExtraError
from trailview.privacy.decoding.media import Media, media_of
from trailview.privacy.decoding.packings import IMAGE, decoded_base64
from trailview.privacy.hits import Hit
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.report import key_of
from trailview.text.words import counted

_HEAD = 16
_METADATA = "metadata, which was not checked; scrub --ocr drops it"


class Exhibit(NamedTuple):
    """A picture or a video, at one place in a bundle."""

    key: str  # What it is kept by: a file's name, or the digest of a picture inside text.
    file: str
    picture: Picture
    line: int | None = None  # Set for a picture inside text,
    path: tuple[str, ...] = ()  # as are the keys above it.


class Gallery:
    """It is empty until `read` is called, as it stays for an audit that reads no pictures."""

    def __init__(self) -> None:
        self.exhibits: list[Exhibit] = []  # Those that could be read.
        self._transcripts: dict[str, Transcript] = {}
        self._faults: dict[str, str] = {}

    def read(self, exhibits: list[Exhibit], recognisers: Recognisers, progress: Progress) -> None:
        distinct = {exhibit.key: exhibit.picture for exhibit in exhibits}
        for position, (key, picture) in enumerate(distinct.items()):
            share = progress_within(progress, position / len(distinct), 1 / len(distinct))
            share(0)
            try:
                self._transcripts[key] = recognisers.transcript_of(picture.read(), share)
            except MissingExtraError:
                raise
            except TrailviewError as error:
                self._faults[key] = cause_of(error)
        self.exhibits = [exhibit for exhibit in exhibits if exhibit.key in self._transcripts]

    def transcript(self, exhibit: Exhibit) -> Transcript:
        return self._transcripts[exhibit.key]

    def has_still(self, key: str) -> bool:
        """Whether this is a picture that was read in full, and can be painted."""
        return key in self._transcripts and self._transcripts[key].motion is Motion.STILL

    def has_still_in(self, hit: Hit) -> bool:
        return bool(self._transcripts) and hit.kind == IMAGE and self.has_still(key_of(hit.value))

    def has_failed_on(self, key: str) -> bool:
        """Another program may show what there is of a broken picture, so it cannot go into a painted copy."""
        return key in self._faults

    def shortfall(self, name: str) -> str | None:
        """Why a file is not cleared although pictures were read. None for a still, and for any other file."""
        if name in self._faults:
            return f"its text was not read: {self._faults[name]}"
        if name not in self._transcripts or self.has_still(name):
            return None
        transcript = self._transcripts[name]
        frames = f"{len(transcript.frames):,} of {counted(transcript.frame_count, 'frame')}"
        reason = f"{transcript.motion.value}, not fully checked and never painted: text was read in {frames}"
        return f"{reason}. {transcript.damage}" if transcript.damage else reason

    def metadata_doubts(self) -> dict[str, str]:
        """By file."""
        doubts = {}
        for exhibit in self.exhibits:
            if self.transcript(exhibit).has_metadata:
                is_a_file = exhibit.line is None
                doubts[exhibit.file] = f"holds {_METADATA}" if is_a_file else f"holds a picture with {_METADATA}"
        return doubts


def files_on_show(source: Source) -> Iterator[Exhibit]:
    """Told by their contents, whatever they are called."""
    for name in source.names():
        if not is_litter(name) and _media_in(source, name) in (Media.IMAGE, Media.VIDEO):
            yield Exhibit(name, name, picture_file(source, name))


def _media_in(source: Source, name: str) -> Media | None:
    try:
        with source.open(name) as file:
            return media_of(file.read(_HEAD))
    except (UnreadableError, DamageError):
        return None  # The survey lists it, with the cause.


def embedded_exhibit(file: str, line: int | None, image: Hit) -> Exhibit:
    picture = Picture(f"{file} line {line}", partial(decoded_base64, image.value))
    return Exhibit(key_of(image.value), file, picture, line=line, path=image.path)
