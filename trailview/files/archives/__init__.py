"""Zip and tar archives, read in place."""

from __future__ import annotations

from functools import partial

from trailview.files.archives.entries import Entries
from trailview.files.source import Members, Source

_ZIP_STARTS = (b"PK\3\4", b"PK\5\6")  # An entry, or the end record of an empty zip.
_TAR_MARK = slice(257, 262)


def is_archive(head: bytes) -> bool:
    """Whether a file whose decompressed content begins with `head` is a zip or a tar."""
    return head.startswith(_ZIP_STARTS) or _is_tar(head)


def _is_tar(head: bytes) -> bool:
    return head[_TAR_MARK] == b"ustar"


def open_archive(file: Source, head: bytes) -> Source:
    """The entries of the zip or tar that is the lone file of `file` and begins with `head`."""
    assert file.lone_file is not None
    opener = partial(file.open, file.lone_file)
    entries = Entries(file)
    # zipfile and tarfile add to the start-up, and a bundle needs one of them at most.
    if _is_tar(head):  # Asked first, since a tar begins with a name, which can be anything.
        from trailview.files.archives.tar import list_tar

        list_tar(opener, entries)
    else:
        from trailview.files.archives.zip import list_zip

        list_zip(opener, entries)
    entries.part_files_from_folders()
    return Members(file.label, file.limits, entries.members, file.path, tuple(entries.damage))
