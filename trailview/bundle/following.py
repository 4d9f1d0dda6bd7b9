"""Keeping up with a bundle that is still being written."""

from __future__ import annotations

import os
from typing import IO

from trailview.bundle.core import Core
from trailview.errors import LimitError, TrailviewError
from trailview.files.lines import Chunk
from trailview.files.source import Folder, Source

_MOST_AT_ONCE = 4 << 20


class Follower:
    """Each `poll` gives a new core if the bundle has changed. Appended events extend the same index."""

    def __init__(self, core: Core) -> None:
        source = core.reader.source
        if source.path is None or not (isinstance(source, Folder) or source.path.name == source.lone_file):
            raise TrailviewError(
                f"{source.label}: an archive or standard input cannot grow; follow the folder that is being written"
            )
        self._core = core
        self._log: IO[bytes] | None = None
        self._rest = b""  # A line that has no end yet.
        self._state = self._state_of(source)

    def close(self) -> None:
        if self._log is not None:
            self._log.close()
            self._log = None

    def poll(self) -> Core | None:
        before = self._core
        self._read_log()
        reader, source = self._core.reader, self._core.reader.source
        if source.path is not None and not source.path.exists():
            source = reader.moved_to() or source
        if source.path is not None and source.path.exists() and (state := self._state_of(source)) != self._state:
            self._state = state
            fresh = (
                Folder(source.path.parent, source.limits).alone(source.lone_file)
                if source.lone_file
                else Folder(source.path, source.limits, source.label)
            )
            index = self._core.index()
            self._core = self._core.renewed(
                type(reader)(fresh, reader.lenient), index if index.name == reader.growing_log() else None
            )
        return None if self._core is before else self._core

    def _state_of(self, source: Source) -> list[tuple[str, int | None]]:
        """The sizes of all files but the log, whose growth needs no new reading of the rest."""
        if source.lone_file and source.path:
            return [("", None if self._core.reader.growing_log() else source.path.stat().st_size)]
        log = self._core.reader.growing_log()
        return [
            (source.label, None),
            *((name, None if name == log else source.size(name)) for name in sorted(source.children()[1])),
        ]

    def _read_log(self) -> None:
        reader = self._core.reader
        if self._log is None:
            if (name := reader.growing_log()) is None:
                return
            if self._core.index().name != name:
                self._core = self._core.renewed(reader, reader.index_of_log())
            if (position := self._core.index().resume_at) is None:
                raise TrailviewError(f"{name}: only a plain UTF-8 log can be followed")
            self._log, self._rest = reader.source.open(name), b""  # An open file follows its folder when that moves.
            self._log.seek(position)
        index, limits = self._core.index(), reader.source.limits
        whole, newline, self._rest = (self._rest + self._log.read(_MOST_AT_ONCE)).rpartition(b"\n")
        if len(self._rest) > limits.line_bytes or self._log.tell() > limits.stream_bytes:
            raise LimitError(index.name, "a line's length or a stream's size")
        index.resume_at = self._log.tell() - len(self._rest)
        if os.name == "nt":  # There, an open file would stop the folder from moving.
            self.close()
        if newline:
            index.add(Chunk(index.line_count + 1, whole.count(b"\n") + 1, whole + newline))
            index.settle()
            self._core = self._core.renewed(reader, index)
