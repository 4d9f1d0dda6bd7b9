"""Writing a copy of a bundle without what the audit finds."""

from __future__ import annotations

import codecs
import shutil
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from trailview.errors import TrailviewError, UnreadableError
from trailview.files.compression import DamageError, blocks_of, compressed, peeked
from trailview.files.lines import TextFile
from trailview.files.saving import check_destination, staged, write_private
from trailview.files.source import Folder, Source, is_litter
from trailview.model.privacy import Kind
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.privacy.audit import Auditor
from trailview.privacy.hits import Hit, replaced
from trailview.privacy.report import Audit, Replacement, Scrubbed, Unchecked
from trailview.privacy.rules import Rules
from trailview.privacy.subject import Subject


def scrub(
    subject: Subject,
    dest: Path,
    rules: Rules,
    *,
    keep_media: bool = False,
    keep_files: Collection[str] = (),
    progress: Progress = no_progress,
) -> Scrubbed:
    """`keep_media` keeps all that is unchecked; `keep_files` keeps only those files."""
    source = subject.source
    check_destination(dest, source.path)
    auditor = Auditor(subject, rules)
    audit = auditor.run(progress_within(progress, 0, 0.45))
    copier = _Copier(auditor, audit, keep_media, keep_files)
    with staged(dest, source.path) as draft:
        as_zip = dest.suffix.lower() == ".zip"
        folder = draft.with_name("unzipped") if as_zip or source.lone_file else draft
        folder.mkdir(0o700)
        copier.copy_all(folder, progress_within(progress, 0.45, 0.25))
        subject.repair(folder, copier.changed)
        copy: Source = Folder(folder, source.limits, str(dest))
        lone_name = next(iter(copy.names()), None) if source.lone_file else None
        if source.lone_file and lone_name is None:
            raise TrailviewError(f"{source.label}: cannot be read as text, so there is nothing to copy")
        left = _verify(
            auditor, copy.alone(lone_name) if lone_name else copy, keep_media, progress_within(progress, 0.7, 0.3)
        )
        if as_zip:
            _zip(copy, draft)
        elif lone_name:
            (folder / lone_name).rename(draft)
    counts = (Replacement(placeholder, kind, count) for (placeholder, kind), count in copier.counts.items())
    return Scrubbed(
        dest,
        tuple(counts),
        tuple(copier.omitted),
        left.unchecked,
        tuple(auditor.mask(str(notice)) for notice in source.notices),
    )


class _Copier:
    def __init__(self, auditor: Auditor, audit: Audit, keep_media: bool, keep_files: Collection[str]) -> None:
        self._auditor, self._audit, self._source = auditor, audit, auditor.subject.source
        self._keep_media, self._keep_files = keep_media, keep_files
        self._kinds = {group.name: group.kind for group in audit.groups}
        self.counts: Counter[tuple[str, Kind]] = Counter()
        self.changed: dict[str, str] = {}
        self.omitted = [entry for entry in audit.unchecked if entry.is_whole_file and not entry.stored_file]

    def copy_all(self, folder: Path, progress: Progress) -> None:
        unchecked = {entry.stored_file: entry for entry in self._audit.unchecked if entry.is_whole_file}
        to_rewrite = {finding.stored_file for finding in self._audit.findings if finding.line is not None}
        to_rewrite |= {
            entry.stored_file for entry in self._audit.unchecked if entry.stored_file and not entry.is_whole_file
        }
        for finding in self._audit.findings:
            if finding.line is None:
                self.counts[f"[{finding.group}]", finding.kind] += 1
        names = self._source.names()
        for position, name in enumerate(names):
            new_name = self._auditor.clean_name(name)
            is_kept = (self._keep_media or name in self._keep_files) and self._source.has(name)
            if is_litter(name) or (name in unchecked and not is_kept):
                self.omitted.append(unchecked.get(name) or Unchecked(new_name, "macOS metadata"))
                self.changed[name] = ""
                continue
            if name in to_rewrite or new_name != name:
                self.changed[name] = new_name
            file = TextFile(self._source, name, progress_within(progress, position / len(names), 1 / len(names)))
            write_private(folder / new_name, self._rewritten(file) if name in to_rewrite else self._copied(name))

    def _copied(self, name: str) -> Iterator[bytes]:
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
        for chunk, pieces in self._auditor.contents.read(file):
            position = 0
            for piece in pieces:
                yield chunk.data[position : piece.start]
                yield replaced(piece.text, piece.hits, self._placeholder).encode("utf-8", "surrogateescape")
                position = piece.end
            yield chunk.data[position:]

    def _placeholder(self, hit: Hit) -> str | None:
        if hit.is_opaque and self._keep_media:
            return None
        name = self._auditor.placeholders.name(hit)
        self.counts[f"[{name}]", self._kinds.get(name, Kind(hit.kind, name.rpartition("-")[0]))] += 1
        return f"[{name}]"


def _encoded(file: TextFile, blocks: Iterator[bytes]) -> Iterator[bytes]:
    yield file.bom
    if file.encoding == "utf-8":
        yield from blocks
    else:
        yield from (text.encode(file.encoding) for text in codecs.iterdecode(blocks, "utf-8", "replace"))


def _verify(auditor: Auditor, copy: Source, keep_media: bool, progress: Progress) -> Audit:
    """Open and audit the copy as anyone would, looking also for every value that the original held."""
    original = auditor.subject
    try:
        subject = original.reopened(copy)
        events = subject.count_events()
    except TrailviewError as error:
        raise TrailviewError(
            f"nothing was written, because the copy would not open ({error}); allow the value that broke it"
        ) from None
    if events != (wanted := original.count_events()):
        raise TrailviewError(
            f"{copy.label}: nothing was written, because the copy would have {events:,} of {wanted:,} events; check "
            f"--also"
        )
    audit = Auditor(subject, auditor.rules, auditor.contents.scanner.known.values).run(progress, look_again=False)
    image_kind = original.privacy_hints().image_kind if keep_media and audit.findings else None
    if left := next((finding for finding in audit.findings if finding.kind.name != image_kind), None):
        place = f"{left.file}, line {left.line}"
        raise TrailviewError(
            f"{copy.label}: nothing was written, because the copy would still hold a finding "
            f"({left.kind.name} in {place}); "
            f"name it with --also"
        )
    return audit


def _zip(folder: Source, path: Path) -> None:
    write_private(path, ())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in folder.names():
            entry = zipfile.ZipInfo(name.encode("utf-8", "replace").decode())
            entry.compress_type, entry.external_attr, entry.file_size = (
                zipfile.ZIP_DEFLATED,
                0o100600 << 16,
                folder.size(name) or 0,
            )
            with folder.open(name) as file, archive.open(entry, "w") as packed:
                shutil.copyfileobj(file, packed)
