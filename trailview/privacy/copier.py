"""Copying the files of an audited bundle, with placeholders for what was found."""

from __future__ import annotations

import codecs
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from trailview.errors import UnreadableError
from trailview.files.compression import DamageError, blocks_of, compressed, peeked
from trailview.files.lines import TextFile
from trailview.files.saving import write_private
from trailview.files.source import is_litter
from trailview.model.privacy import Kind
from trailview.model.progress import Progress, progress_within
from trailview.privacy.audit import Auditor
from trailview.privacy.hits import Hit, replaced
from trailview.privacy.report import Audit, Replacement, Unchecked


class Copier:
    def __init__(self, auditor: Auditor, audit: Audit, *, keep_media: bool, keep_files: Collection[str]) -> None:
        self._auditor = auditor
        self._source = auditor.subject.source
        self._keep_media = keep_media
        self._keep_files = keep_files
        self._kinds = {group.name: group.kind for group in audit.groups}
        self._unreadable = {entry.stored_file: entry for entry in audit.unchecked if entry.is_whole_file}
        self._to_rewrite = _files_to_rewrite(audit)
        self._times = _findings_in_file_names(audit)
        self.omitted = _beside_the_bundle(audit)
        self.changed: dict[str, str | None] = {}  # New names by old ones, with None for a file that is left out.

    def replacements(self) -> tuple[Replacement, ...]:
        return tuple(Replacement(f"[{name}]", kind, times) for (name, kind), times in self._times.items())

    def copy_all(self, folder: Path, progress: Progress) -> None:
        names = self._source.names()
        for position, name in enumerate(names):
            self._copy(name, folder, progress_within(progress, position / len(names), 1 / len(names)))

    def _copy(self, name: str, folder: Path, progress: Progress) -> None:
        new_name = self._auditor.mask_file_name(name)
        if self._is_left_out(name):
            self.omitted.append(self._unreadable.get(name) or Unchecked(new_name, "macOS metadata"))
            self.changed[name] = None
        elif name in self._to_rewrite:
            write_private(folder / new_name, self._rewritten(TextFile(self._source, name, progress)))
            self.changed[name] = new_name
        else:
            write_private(folder / new_name, self._as_stored(name))
            if new_name != name:
                self.changed[name] = new_name

    def _is_left_out(self, name: str) -> bool:
        if is_litter(name):
            return True
        if name not in self._unreadable:
            return False
        is_wanted = self._keep_media or name in self._keep_files
        return not is_wanted or not self._source.has(name)

    def _as_stored(self, name: str) -> Iterator[bytes]:
        try:
            with self._source.open(name) as file:
                yield from blocks_of(file)
        except DamageError as error:
            raise UnreadableError(name, f"{error}; scrub without keeping it") from None

    def _rewritten(self, file: TextFile) -> Iterator[bytes]:
        """In the file's own encoding and compression, which are known once its first bytes are read."""
        _, blocks = peeked(self._scrubbed(file), 1)
        yield from compressed(_encoded(file, blocks), file.layers)

    def _scrubbed(self, file: TextFile) -> Iterator[bytes]:
        for chunk in self._auditor.reader.contents_of(file).chunks():
            position = 0
            for piece in chunk.pieces:
                yield chunk.data[position : piece.start]
                yield replaced(piece.text, piece.hits, self._placeholder).encode("utf-8", "surrogateescape")
                position = piece.end
            yield chunk.data[position:]

    def _placeholder(self, hit: Hit) -> str | None:
        if hit.kind.is_opaque and self._keep_media:
            return None
        name = self._auditor.placeholders.name(hit)
        self._times[name, self._kinds.get(name, hit.kind)] += 1
        return f"[{name}]"


def _files_to_rewrite(audit: Audit) -> set[str]:
    """Those with findings, and those with a part that could not be checked."""
    names = {finding.stored_file for finding in audit.findings if finding.line is not None}
    for entry in audit.unchecked:
        if entry.stored_file and not entry.is_whole_file:
            names.add(entry.stored_file)
    return names


def _findings_in_file_names(audit: Audit) -> Counter[tuple[str, Kind]]:
    return Counter((finding.group, finding.kind) for finding in audit.findings if finding.line is None)


def _beside_the_bundle(audit: Audit) -> list[Unchecked]:
    return [entry for entry in audit.unchecked if entry.is_whole_file and entry.stored_file is None]


def _encoded(file: TextFile, utf8_blocks: Iterator[bytes]) -> Iterator[bytes]:
    yield file.bom
    if file.encoding == "utf-8":
        yield from utf8_blocks
        return
    for text in codecs.iterdecode(utf8_blocks, "utf-8", "replace"):
        yield text.encode(file.encoding)
