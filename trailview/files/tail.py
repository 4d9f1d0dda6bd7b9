"""Reading what is appended to a log, through truncation and rotation."""

from __future__ import annotations

import os
from typing import IO, NamedTuple

from trailview.errors import LimitError, UnreadableError
from trailview.files.limits import Limits
from trailview.files.source import Source
from trailview.text import jsonio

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
    may_have_more: bool = False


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
        """The next part of what is new. `source` is where the bundle lies now."""
        data = self._read_on()
        if not data:
            self._reopen(source)
            data = self._read_on()
        if data:
            growth = Growth(self._whole_lines(data, source.limits), may_have_more=len(data) == _MOST_AT_ONCE)
        else:
            growth = self._start_over_if_replaced()
        if os.name == "nt":  # There, an open file would stop its folder from moving.
            self._close()
        return growth

    def _read_on(self) -> bytes:
        """What the open file has past the point where reading stopped."""
        if self._file is None or not self._point.fits(self._file):
            return b""
        data = self._file.read(_MOST_AT_ONCE)
        self._point = ResumePoint.after(self._point.position + len(data), self._point.preceding + data)
        self._bytes_read += len(data)
        return data

    def _whole_lines(self, data: bytes, limits: Limits) -> bytes:
        if self._lacks_newline:
            self._lacks_newline = data == b"\r"
            data = data.removeprefix(b"\r").removeprefix(b"\n")
        whole, newline, self._open_line = (self._open_line + data).rpartition(b"\n")
        if len(self._open_line) > limits.line_bytes or self._bytes_read > limits.stream_bytes:
            raise LimitError(self.name, "a line's length or a stream's size")
        if not isinstance(jsonio.line_value(self._open_line, limits.json_depth), dict):
            return whole + newline
        # A whole record need not wait for its line's end, which may never come.
        last_line = self._open_line + b"\n"
        self._open_line = b""
        self._lacks_newline = True
        return whole + newline + last_line

    def _reopen(self, source: Source) -> None:
        try:
            current = source.open(self.name)
        except UnreadableError:
            return  # It is between two names. The open file may still grow, and the next read looks again.
        is_empty = current.seek(0, os.SEEK_END) == 0
        if is_empty and self._point.position > 0 and self._file is not None and self._point.fits(self._file):
            current.close()  # The log was renamed, and its writer may not have moved on to the new one yet.
            return
        self._close()
        self._file = current

    def _start_over_if_replaced(self) -> Growth:
        if self._file is None or self._point.fits(self._file):
            return Growth()
        last_line = self._open_line + b"\n" if self._open_line else b""
        self._point = ResumePoint(0, b"")
        self._open_line = b""
        self._lacks_newline = False
        return Growth(last_line, is_replaced=True, may_have_more=True)

    def _close(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None
