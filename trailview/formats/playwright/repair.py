"""Making a scrubbed trace true to itself: its members are named by hashes, which the scrub has outdated."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from trailview.files.source import Folder
from trailview.formats.exchanges.members import HASH, rename, renamed_by_their_bytes, rewrite, with_new_hashes
from trailview.formats.playwright.calls import calls_of
from trailview.formats.playwright.names import OLD_SOURCES, RECORD_SUFFIXES, SOURCES
from trailview.formats.playwright.sources import hash_of_path, member_of_source
from trailview.formats.playwright.trace import Trace
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_text


def repair(original: Trace, path: Path) -> None:
    copy = Folder(path, original.source.limits)
    by_their_bytes = [name for name in original.source.names() if not name.startswith((SOURCES, OLD_SOURCES))]
    new_hashes = renamed_by_their_bytes(original.source, copy, by_their_bytes)
    _rename_sources(original, Trace(copy), path)
    scrubbed = Trace(copy)
    for name in copy.names():
        if name.endswith(RECORD_SUFFIXES):
            rewrite(copy, name, lambda data: _without_lost_frames(with_new_hashes(data, new_hashes), scrubbed))


def _rename_sources(original: Trace, copy: Trace, path: Path) -> None:
    """A source's name is the hash of its path, which may have held a user's name."""
    for old_path, new_path in dict(zip(_paths_in(original), _paths_in(copy), strict=False)).items():
        name = member_of_source(copy, old_path)
        if name is not None and new_path != old_path and HASH.search(name):
            rename(path, name, hash_of_path(new_path))


def _paths_in(trace: Trace) -> Iterator[str]:
    return (as_text(frame.get("file")) for call in calls_of(trace) for frame in call.stack)


def _without_lost_frames(data: bytes, copy: Trace) -> bytes:
    """A viewer would show each as a broken picture."""

    def is_lost(line: bytes) -> bool:
        record = as_dict(jsonio.line_value(line, jsonio.DEEPEST)) if b'"screencast-frame"' in line else {}
        return record.get("type") == "screencast-frame" and copy.members.named_by(record) is None

    return b"\n".join(line for line in data.split(b"\n") if not is_lost(line))
