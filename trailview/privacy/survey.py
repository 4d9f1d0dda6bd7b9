"""One reading of every file of a bundle: its name, its text and its compression header."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trailview.errors import LimitError, UnreadableError
from trailview.files.lines import TextFile
from trailview.files.source import Source, is_litter
from trailview.model.privacy import Kind
from trailview.model.progress import Progress, progress_within
from trailview.privacy.contents.file_names import is_named_as_compressed
from trailview.privacy.contents.pieces import Piece
from trailview.privacy.contents.reader import ContentReader, unreadable_because
from trailview.privacy.decoding.packings import IMAGE
from trailview.privacy.hits import Hit, leaves
from trailview.privacy.pictures.gallery import Gallery
from trailview.privacy.placeholders import Placeholders
from trailview.privacy.report import InPicture, Unchecked
from trailview.privacy.scanner import Scanner
from trailview.text.words import counted

_USUAL_COMPRESSION_RATIO = 20
_LONGEST_EXTENSION = 5


class Sighting(NamedTuple):
    file: str
    line: int | None  # None for a hit in the file's name, or in a file that is a picture.
    hit: Hit  # Without its place in the text, which nothing needs any more.
    picture: InPicture | None = None
    may_spread: bool = True  # Whether its value is worth looking for elsewhere.


class _File(NamedTuple):
    source: Source
    name: str

    def weight(self) -> int:
        """The work of reading it, which is never none."""
        size = self.source.size(self.name) or 0
        if is_named_as_compressed(self.name):
            size *= _USUAL_COMPRESSION_RATIO
        return size + 1


class Survey:
    """Collects what is seen and what cannot be checked. Nothing in it is masked yet."""

    def __init__(
        self, reader: ContentReader, placeholders: Placeholders, gallery: Gallery, *, passes_limits: bool = False
    ) -> None:
        """With `passes_limits`, a file that is too large is unchecked, rather than a reason to refuse."""
        self._passes_limits = passes_limits
        self.sightings: list[Sighting] = []
        self.unchecked: list[Unchecked] = []
        self._reader = reader
        self._gallery = gallery
        self._placeholders = placeholders

    def read_all(self, source: Source, progress: Progress) -> None:
        files = [_File(source, name) for name in source.names()]
        for notice in source.damage:
            self.unchecked.append(Unchecked(source.name, notice.text, is_whole_file=False))
        for file in _beside(source):
            if is_litter(file.name):
                files.append(file)
            else:
                reason = "lies beside the bundle, not in it, and was not read"
                self.unchecked.append(Unchecked(f"../{file.name}", reason))
        self._read_files(files, progress)
        self._note_opaque_data()
        for name, doubt in self._gallery.metadata_doubts().items():
            self._doubt(name, doubt)

    def _read_files(self, files: list[_File], progress: Progress) -> None:
        weights = [file.weight() for file in files]
        total = sum(weights)
        done = 0
        for file, weight in zip(files, weights, strict=True):
            try:
                self._read_file(file, progress_within(progress, done / total, weight / total))
            except LimitError:
                if not self._passes_limits:
                    raise
                self._doubt(file.name, "past the size limit, and not read to its end")
            done += weight

    def _read_file(self, file: _File, progress: Progress) -> None:
        for hit in leaves(file_name_hits(self._reader.scanner, file.name)):
            self.sightings.append(Sighting(file.name, None, hit._replace(path=("file name",))))
        if self._gallery.has_still(file.name):
            return
        try:
            reason = self._gallery.shortfall(file.name) or unreadable_because(file.source, file.name)
        except UnreadableError as error:
            reason = error.cause
        if reason:
            self.unchecked.append(Unchecked(file.name, reason, stored_file=file.name))
        else:
            self._read_text(TextFile(file.source, file.name, progress))

    def _read_text(self, file: TextFile) -> None:
        contents = self._reader.contents_of(file)
        for chunk in contents.chunks():
            self._placeholders.reserve(chunk.data)
            for piece in chunk.pieces:
                self.sightings += _sightings_in(piece, file.name)
        self._read_compression_header(file)
        for doubt in contents.doubts():
            self._doubt(file.name, doubt)

    def _read_compression_header(self, file: TextFile) -> None:
        scanner = self._reader.scanner
        text = re.sub(rb"[^ -~]+", b" ", b" ".join(file.layers.asides)).decode()
        hits = scanner.scan(text) or file_name_hits(scanner, text.strip())
        for hit in leaves(hits):
            self.sightings.append(Sighting(file.name, 1, hit._replace(path=("compression header",))))

    def _note_opaque_data(self) -> None:
        opaque = [each for each in self.sightings if each.hit.kind.is_opaque]
        counts = Counter((each.file, each.hit.kind) for each in opaque if not self._gallery.has_still_in(each.hit))
        for (name, kind), count in counts.items():
            self._doubt(name, f"holds {_opaque_data(kind, count)}, which no text rule can check")

    def _doubt(self, name: str, reason: str) -> None:
        self.unchecked.append(Unchecked(name, reason, stored_file=name, is_whole_file=False))


def file_name_hits(scanner: Scanner, name: str) -> tuple[Hit, ...]:
    """Also tried without its extension, which would make `ada@corp.com.png` look like no address."""
    stem, dot, extension = name.rpartition(".")
    if not dot or len(extension) > _LONGEST_EXTENSION:
        return scanner.scan_value(name)
    return max(scanner.scan_value(stem), scanner.scan_value(name), key=len)


def _sightings_in(piece: Piece, file: str) -> Iterator[Sighting]:
    line = piece.line
    counted_up_to = 0
    for hit in leaves(piece.hits):
        line += piece.text.count("\n", counted_up_to, hit.start)
        counted_up_to = hit.start
        yield Sighting(file, line, hit._replace(start=0, end=0, encoders=()))


def _opaque_data(kind: Kind, count: int) -> str:
    if kind == IMAGE:
        return counted(count, "embedded image")
    return f"{counted(count, 'stretch', 'stretches')} of encoded binary data"


def _beside(source: Source) -> Iterator[_File]:
    """The files that came in the same archive or folder as the bundle, without being part of it."""
    container = source.container
    if container is None:
        return
    bundle_label = f"{source.label}/"
    for name in container.names():
        label = f"{container.label.rstrip('/')}/{name}/"
        is_in_the_bundle = label.startswith(bundle_label)
        holds_the_bundle = bundle_label.startswith(label)
        if not is_in_the_bundle and not holds_the_bundle:
            yield _File(container, name)
