"""Keeping up with a bundle that is still being written."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import NamedTuple

from trailview.bundle.revision import FileReading, Revision
from trailview.errors import PlacedError
from trailview.events.builder import EventBuilder
from trailview.files.lines import Chunk
from trailview.files.source import Folder, Source
from trailview.files.tail import Tail
from trailview.formats.abilities import Followable
from trailview.formats.opened import Opened
from trailview.model.notices import Notice, NoticeKind
from trailview.model.progress import Progress

_REPLACED = "was truncated or rotated; its earlier events stay on screen, but are no longer in the file"
_GONE = Notice(NoticeKind.CONDITION, "the bundle is gone from where it lay; what was read of it stays on screen")


class _Stamp(NamedTuple):
    size: int
    modified: int


class _FileState(NamedTuple):
    """Changes whenever the files need reading anew. The log's growth is no such change."""

    label: str
    stamps: Mapping[str, _Stamp | None]


class _Log(NamedTuple):
    builder: EventBuilder
    tail: Tail

    def read_on(self, source: Source) -> bool:
        """Take in all that is new. Returns whether there was anything."""
        has_changed = False
        while True:
            growth = self.tail.read(source)
            if growth.lines:
                self.builder.add(Chunk(self.builder.line_count + 1, growth.lines.count(b"\n"), growth.lines))
                has_changed = True
            if growth.is_replaced:
                self.builder.begin_new_file()
                source.notices.add(NoticeKind.CONDITION, _REPLACED, file=self.builder.name)
                has_changed = True
            if not growth.may_have_more:
                return has_changed


class Follower:
    """Whoever holds `lock` is the one writer of the followed log's index."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._state: _FileState | None = None  # None until following begins.
        self._log: _Log | None = None
        self._is_gone = False

    def next_revision(self, revision: Revision, progress: Progress) -> Revision:
        """`revision` itself where nothing has changed."""
        files = revision.files
        was_gone = self._is_gone
        present = _present_source(files.opened)
        self._note_whether_gone(files.opened.source, is_gone=present is None)
        if present is not None:
            files = self._read_anew_if_changed(revision, present, progress)
        has_grown = self._log is not None and self._log.read_on(files.opened.source)
        if not has_grown and files is revision.files and self._is_gone == was_gone:
            return revision
        followed = self._log.builder.snapshot() if self._log else None
        return Revision(revision.number + 1, files, followed)

    def _note_whether_gone(self, source: Source, *, is_gone: bool) -> None:
        if is_gone and self._state is None:
            raise PlacedError(source.label, "is gone, so there is nothing to follow")
        self._is_gone = is_gone
        if is_gone:
            source.notices.keep(_GONE)
        else:
            source.notices.withdraw(lambda notice: notice == _GONE)

    def _read_anew_if_changed(self, revision: Revision, present: Source, progress: Progress) -> FileReading:
        files = revision.files
        state = self._state_of(files.opened, present)
        if state == self._state:
            return files
        revision.events.get(progress)  # Its reading must be over before the log goes on, and its notices go.
        present.notices = files.opened.source.notices
        # The new reading adds its notices as it goes, so the old one's must make way first.
        with present.notices.withdrawing(lambda notice: self._is_outdated(notice, files.opened, state)):
            opened = files.opened.reopened(present)
            if self._log is None:
                self._log = _log_of(opened, files.builder.get(progress), progress)
        self._state = state
        return FileReading(opened, files.config, files.closed, self._log.builder if self._log else None)

    def _state_of(self, opened: Opened, present: Source) -> _FileState:
        log = self._log_name(opened)
        stamps = {name: None if name == log else _stamp_of(present, name) for name in present.names()}
        return _FileState(present.label, stamps)

    def _log_name(self, opened: Opened) -> str | None:
        if self._log is not None:
            return self._log.builder.name
        return opened.reader.log_name() if isinstance(opened.reader, Followable) else None

    def _is_outdated(self, notice: Notice, opened: Opened, state: _FileState) -> bool:
        """Whether reading the files anew will say it again if it still holds."""
        if notice.kind.is_local:
            return False
        if not isinstance(opened.reader, Followable):
            return True
        if notice.file == self._log_name(opened):
            return False
        if notice.kind not in (NoticeKind.DAMAGE, NoticeKind.LIMIT):
            return True
        return self._state is not None and self._state.stamps.get(notice.file) != state.stamps.get(notice.file)


def _stamp_of(source: Source, name: str) -> _Stamp | None:
    """None for a file that went while the folder was being listed."""
    path = source.path / name if isinstance(source, Folder) else source.path
    if path is None:
        return None
    try:
        status = path.lstat()
    except OSError:
        return None
    return _Stamp(status.st_size, status.st_mtime_ns)


def _present_source(opened: Opened) -> Source | None:
    """A fresh view of the bundle where it lies now. None while it is nowhere to be found."""
    source = opened.source
    if isinstance(source, Folder):
        if source.path.exists():
            return Folder(source.path, source.limits, source.label)
        return opened.reader.moved_to() if isinstance(opened.reader, Followable) else None
    if source.path is None or source.path.name != source.lone_file:
        raise PlacedError(
            source.label, "an archive or standard input cannot grow; follow the folder that is being written"
        )
    if not source.path.exists():
        return None
    file = Folder(source.path.parent, source.limits).alone(source.path.name)
    file.label = source.label
    return file


def _log_of(opened: Opened, builder: EventBuilder, progress: Progress) -> _Log | None:
    """Goes on with `builder` where that read the log itself, and not a compressed copy of it."""
    reader = opened.reader
    if not isinstance(reader, Followable) or (name := reader.log_name()) is None:
        return None
    if builder.name != name:
        builder = reader.read_log(progress)
    if builder.resume_point is None:
        raise PlacedError(name, "only a plain UTF-8 log can be followed")
    return _Log(builder, Tail(name, builder.resume_point))
