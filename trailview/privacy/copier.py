"""Copying the files of an audited bundle, with placeholders for what was found."""

from __future__ import annotations

import codecs
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from trailview.errors import UnreadableError
from trailview.files.compression import DamageError, blocks_of, compressed, peeked
from trailview.files.lines import TextFile
from trailview.files.saving import write_private
from trailview.files.source import is_litter
from trailview.model.notices import Notice
from trailview.model.privacy import Kind
from trailview.model.progress import Progress, progress_within
from trailview.privacy.audit import Auditor
from trailview.privacy.decoding.packings import base64_like
from trailview.privacy.fields.files import FieldFile, in_reading_order, masked_blocks, role_of
from trailview.privacy.fields.treatment import Treatment
from trailview.privacy.hits import Hit, replaced
from trailview.privacy.kept_pictures import KeptPictures
from trailview.privacy.report import Audit, Replacement, Unchecked, key_of


class Copier:
    def __init__(
        self, auditor: Auditor, audit: Audit, pictures: KeptPictures, *, keep_media: bool, keep_files: Collection[str]
    ) -> None:
        self._pictures = pictures
        self._auditor = auditor
        self._source = auditor.subject.source
        self._keep_media = keep_media
        self._keep_files = keep_files
        self._kinds = {group.name: group.kind for group in audit.groups}
        self._unreadable = {entry.stored_file: entry for entry in audit.unchecked if entry.is_whole_file}
        self._to_rewrite = _files_to_rewrite(audit)
        self._times = _findings_in_file_names(audit)
        self._treatment = Treatment(auditor.rules, auditor.placeholders)
        self.omitted = _beside_the_bundle(audit)
        self.changed: dict[str, str | None] = {}  # New names by old ones, with None for a file that is left out.

    def replacements(self) -> tuple[Replacement, ...]:
        """Without the findings that went together with the text around them."""
        swallowed = self._treatment.swallowed
        counted = [(name, kind, times - swallowed[name]) for (name, kind), times in self._times.items()]
        counted += [(name, kind, times) for (name, kind), times in self._treatment.times.items()]
        return tuple(Replacement(f"[{name}]", kind, times) for name, kind, times in counted if times > 0)

    def notices(self) -> tuple[Notice, ...]:
        return self._treatment.notices()

    def masked_remark(self, remark: str) -> str:
        return replaced(remark, self._auditor.hits_in_prose(remark), self._placeholder)

    def treated_remark(self, remark: str) -> str:
        return self._treatment.treated_text("remark", remark)

    def copy_all(self, folder: Path, progress: Progress, *, but: Collection[str] = ()) -> None:
        names = [name for name in in_reading_order(self._source, self._auditor.layout) if name not in but]
        for position, name in enumerate(names):
            self._copy(name, folder, progress_within(progress, position / len(names), 1 / len(names)))

    def _copy(self, name: str, folder: Path, progress: Progress) -> None:
        new_name = self._auditor.mask_file_name(name)
        if omission := self._omission(name, new_name):
            self.omitted.append(omission)
            self.changed[name] = None
            return
        self._write(name, folder / new_name, progress)
        if name in self._to_rewrite or new_name != name:
            self.changed[name] = new_name

    def _write(self, name: str, path: Path, progress: Progress) -> None:
        """Whether a field changes in a file is known only once it is written. If none did, it keeps its bytes."""
        if picture := self._pictures.painted(name):
            write_private(path, [picture.data])
            self._count(picture.hits)
            self._to_rewrite.add(name)
            return
        may_change = self._treatment.is_wanted and name not in self._unreadable
        if may_change or name in self._to_rewrite:
            write_private(path, self._rewritten(TextFile(self._source, name, progress)))
        if name not in self._to_rewrite:
            path.unlink(missing_ok=True)
            write_private(path, self._as_stored(name))

    def _omission(self, name: str, new_name: str) -> Unchecked | None:
        if self._auditor.gallery.has_still(name):
            reason = self._pictures.left_out_because(name)
            return Unchecked(new_name, reason, stored_file=name) if reason else None
        if self._is_left_out(name):
            return self._unreadable.get(name) or Unchecked(new_name, "macOS metadata")
        if name in self._unreadable:
            return None
        reason = self._treatment.leaves_out_because(role_of(self._source, self._auditor.layout, name))
        return Unchecked(new_name, reason) if reason else None

    def _is_left_out(self, name: str) -> bool:
        if is_litter(name):
            return True
        if name not in self._unreadable:
            return False
        if self._auditor.gallery.has_failed_on(name):
            return True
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
        if not self._treatment.is_wanted:
            yield from masked_blocks(self._auditor.reader.contents_of(file), self._placeholder)
            return
        by_field = FieldFile(file, self._auditor.reader, self._auditor.layout)
        for block in by_field.masked(self._placeholder):
            treated = self._treatment.treated(by_field, block)
            if treated != block:
                self._to_rewrite.add(file.name)
            yield treated.encode("utf-8", "surrogateescape")

    def _placeholder(self, hit: Hit) -> str | None:
        if self._auditor.gallery.has_still_in(hit):
            if picture := self._pictures.painted(key_of(hit.value)):
                self._count(picture.hits)
                return base64_like(hit.value, picture.data)
        elif hit.kind.is_opaque and self._keep_media and not self._auditor.gallery.has_failed_on(key_of(hit.value)):
            return None
        self._count([hit])
        return self._auditor.placeholders.text(hit)

    def _count(self, hits: Iterable[Hit]) -> None:
        for hit in hits:
            name = self._auditor.placeholders.name(hit)
            self._times[name, self._kinds.get(name, hit.kind)] += 1


def _files_to_rewrite(audit: Audit) -> set[str]:
    """Those with findings, with pictures inside them, and with a part that could not be checked."""
    names = {finding.stored_file for finding in audit.findings if finding.line is not None}
    names.update(picture.stored_file for picture in audit.stills if not picture.is_whole_file)
    for entry in audit.unchecked:
        if entry.stored_file and not entry.is_whole_file:
            names.add(entry.stored_file)
    return names


def _findings_in_file_names(audit: Audit) -> Counter[tuple[str, Kind]]:
    in_names = [finding for finding in audit.findings if finding.line is None and finding.picture is None]
    return Counter((finding.group, finding.kind) for finding in in_names)


def _beside_the_bundle(audit: Audit) -> list[Unchecked]:
    return [entry for entry in audit.unchecked if entry.is_whole_file and entry.stored_file is None]


def _encoded(file: TextFile, utf8_blocks: Iterator[bytes]) -> Iterator[bytes]:
    yield file.bom
    if file.encoding == "utf-8":
        yield from utf8_blocks
        return
    for text in codecs.iterdecode(utf8_blocks, "utf-8", "replace"):
        yield text.encode(file.encoding)
