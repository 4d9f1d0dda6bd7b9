"""Reading what is appended to a log, through truncation and rotation."""

from __future__ import annotations

import os
from typing import IO, NamedTuple

from trailview.errors import LimitError, UnreadableError
from trailview.files.source import Source

_MOST_AT_ONCE = 4 << 20
_BYTES_REMEMBERED = 4096


class ResumePoint(NamedTuple):
    """Where reading stopped. A file that no longer has `preceding` just before it is another file."""

    position: int
    preceding: bytes

    @classmethod
    def after(cls, position: int, text: bytes) -> ResumePoint:
        return cls(position, text[-_BYTES_REMEMBERED:])

    def fits(self, file: IO[bytes]) -> bool:
        if file.seek(0, os.SEEK_END) < self.position:
            return False
        file.seek(self.position - len(self.preceding))
        return file.read(len(self.preceding)) == self.preceding


class Growth(NamedTuple):
    lines: bytes = b""  # Whole ones.
    is_replaced: bool = False  # After these lines, the log begins anew.


class Tail:
    """The file stays open between reads, so that what was written just before it was renamed is not lost."""

    def __init__(self, name: str, start: ResumePoint) -> None:
        self.name = name
        self._point = start
        self._file: IO[bytes] | None = None
        self._open_line = b""  # One that has no end yet.
        self._lacks_newline = start.preceding[-1:] not in (b"", b"\n")  # The last line was taken without its end.
        self._bytes_read = start.position

    def __del__(self) -> None:
        self._close()

    def read(self, source: Source) -> Growth:
        """`source` is where the bundle lies now."""
        growth = self._read_open_file(source)
        if growth is None:
            self._reopen(source)
            growth = self._read_open_file(source) or self._start_over_if_replaced()
        if os.name == "nt":  # There, an open file would stop its folder from moving.
            self._close()
        return growth

    def _read_open_file(self, source: Source) -> Growth | None:
        """None where it has nothing more to give."""
        if self._file is None or not self._point.fits(self._file):
            return None
        data = self._file.read(_MOST_AT_ONCE)
        if not data:
            return None
        self._point = ResumePoint.after(self._point.position + len(data), self._point.preceding + data)
        self._bytes_read += len(data)
        if self._lacks_newline:
            data = data.removeprefix(b"\r").removeprefix(b"\n")
            self._lacks_newline = False
        whole, newline, self._open_line = (self._open_line + data).rpartition(b"\n")
        if len(self._open_line) > source.limits.line_bytes or self._bytes_read > source.limits.stream_bytes:
            raise LimitError(self.name, "a line's length or a stream's size")
        return Growth(whole + newline)

    def _reopen(self, source: Source) -> None:
        try:
            current = source.open(self.name)
        except UnreadableError:
            return  # It is between two names. The open file may still grow, and the next read looks again.
        self._close()
        self._file = current

    def _start_over_if_replaced(self) -> Growth:
        if self._file is None or self._point.fits(self._file):
            return Growth()
        last_line = self._open_line + b"\n" if self._open_line else b""
        self._point = ResumePoint(0, b"")
        self._open_line = b""
        self._lacks_newline = False
        return Growth(last_line, is_replaced=True)

    def _close(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None
