"""Writing a copy of a bundle without what the audit finds. It appears only once it has passed an audit of its own."""

from __future__ import annotations

import shutil
import stat
import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

from trailview.errors import TrailviewError
from trailview.files.notes import NOTES, notes_beside, notes_text
from trailview.files.saving import check_destination, save, staged, write_private
from trailview.files.source import Folder, Source
from trailview.model.marks import Mark, Placed
from trailview.model.notices import Notice
from trailview.model.privacy import RECEIPT
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.privacy.audit import Auditor
from trailview.privacy.copier import Copier
from trailview.privacy.kept_pictures import KeptPictures
from trailview.privacy.receipt import receipt_of
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.remarks import advice_on, masked_marks
from trailview.privacy.report import Scrubbed
from trailview.privacy.rules import Rules
from trailview.privacy.subject import Subject
from trailview.privacy.verification import Verified, verify
from trailview.text import jsonio

# The share of the progress that each stage takes.
_AUDITING = 0.45
_COPYING = 0.25
_VERIFYING = 0.3
_BEFORE_PAINTING = 0.5  # Of the auditing, where pictures are painted and read again.

_PRIVATE_FOLDER = 0o700
_PRIVATE_ZIP_ENTRY = (stat.S_IFREG | 0o600) << 16


def scrub(
    subject: Subject,
    dest: Path,
    rules: Rules,
    *,
    keep_media: bool = False,
    keep_files: Collection[str] = (),
    marks: Sequence[Placed] = (),
    recognisers: Recognisers | None = None,
    progress: Progress = no_progress,
) -> Scrubbed:
    """`keep_media` keeps all that is unchecked, and all pictures. `keep_files` keeps some, by name or by key."""
    source = subject.source
    check_destination(dest, source.path)
    notes_file = notes_beside(dest) if marks and source.lone_file else None
    if notes_file:
        check_destination(notes_file)
    auditor = Auditor(subject, rules, recognisers=recognisers)
    for marked in marks:
        if marked.is_senders:
            auditor.placeholders.reserve(marked.mark.remark.encode("utf-8", "replace"))
    auditing = progress_within(progress, 0, _AUDITING)
    paints = rules.reads_pictures and (keep_media or bool(keep_files))
    audit = auditor.run(progress_within(auditing, 0, _BEFORE_PAINTING) if paints else auditing)
    wanted = [still for still in audit.stills if keep_media or still.key in keep_files]
    pictures = KeptPictures(auditor, wanted, progress_within(auditing, _BEFORE_PAINTING, 1 - _BEFORE_PAINTING))
    copier = Copier(auditor, audit, pictures, keep_media=keep_media, keep_files=keep_files)
    rewritten = [NOTES] if marks and not source.lone_file else []
    as_zip = dest.suffix.lower() == ".zip"
    with staged(dest, source.path) as draft:
        folder = draft.with_name("unzipped") if as_zip or source.lone_file else draft
        folder.mkdir(_PRIVATE_FOLDER)
        copier.copy_all(folder, progress_within(progress, _AUDITING, _COPYING), but=rewritten)
        if copier.changed:
            subject.repair(folder)
        copy = _opened(folder, source, label=str(dest))
        verifying = progress_within(progress, _AUDITING + _COPYING, _VERIFYING)
        verified = verify(copy, auditor, verifying, keep_media=keep_media)
        masked = masked_marks(marks, copy, auditor, copier)
        scrubbed = _summed_up(dest, auditor, copier, verified, masked)
        scrubbed = scrubbed._replace(pictures=pictures.summary(), notes_file=notes_file)
        scrubbed = scrubbed._replace(receipt=receipt_of(scrubbed, rules, auditor.mask, keep_media=keep_media))
        if scrubbed.holds_receipt:
            _write_receipt(folder, scrubbed)
        if rewritten:
            write_private(folder / NOTES, [notes_text(masked).encode()])
        if as_zip:
            _zip(Folder(folder, source.limits), draft)
        elif copy.lone_file:
            (folder / copy.lone_file).rename(draft)
    if notes_file:
        save(notes_file, notes_text(masked).encode())
    return scrubbed


def _summed_up(dest: Path, auditor: Auditor, copier: Copier, verified: Verified, marks: tuple[Mark, ...]) -> Scrubbed:
    source = auditor.subject.source
    masked_notices = [Notice(notice.kind, auditor.mask(str(notice))) for notice in source.notices]
    return Scrubbed(
        out=dest,
        replaced=copier.replacements(),
        omitted=tuple(copier.omitted),
        kept_unchecked=verified.unchecked,
        notices=(*masked_notices, *copier.notices(), *advice_on(marks, auditor.rules)),
        kept=verified.kept,
        holds_receipt=not source.lone_file,
        marks=marks,
    )


def _write_receipt(folder: Path, scrubbed: Scrubbed) -> None:
    """It takes the place of an earlier scrub's."""
    (folder / RECEIPT).unlink(missing_ok=True)
    text = jsonio.dumps(dict(scrubbed.receipt), indent=True) + "\n"
    write_private(folder / RECEIPT, [text.encode("utf-8", "replace")])


def _opened(folder: Path, original: Source, *, label: str) -> Source:
    """The copy in `folder`, which is a lone file if the original is."""
    copy = Folder(folder, original.limits, label)
    if not original.lone_file:
        return copy
    names = copy.names()
    if not names:
        raise TrailviewError(f"{original.label}: cannot be read as text, so there is nothing to copy")
    return copy.alone(names[0])


def _zip(folder: Source, path: Path) -> None:
    write_private(path, ())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in folder.names():
            entry = zipfile.ZipInfo(name.encode("utf-8", "replace").decode())
            entry.compress_type = zipfile.ZIP_DEFLATED
            entry.external_attr = _PRIVATE_ZIP_ENTRY
            entry.file_size = folder.size(name) or 0
            with folder.open(name) as file, archive.open(entry, "w") as packed:
                shutil.copyfileobj(file, packed)
