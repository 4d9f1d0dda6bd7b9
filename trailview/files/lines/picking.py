"""Picking lines by their bytes, which is many times as quick as parsing them."""

from __future__ import annotations

from collections.abc import Iterator

import re2

MAY_HIDE_LETTERS = r"\\u|[^\x00-\x7f]"
"""In JSON, where a letter may stand that a search for ASCII would not see."""
MAY_BE_DAMAGED = r"(?m:^[^{\r\n]|[^}\r\n]\r?$)"
"""In JSON Lines, a line that does not begin and end as an object does."""


class LinePicker:
    def __init__(self, pattern: str) -> None:
        """An re2 pattern that matches no line break."""
        options = re2.Options()
        options.never_capture = True
        options.log_errors = False
        self._pattern = re2.compile(pattern.encode(), options)

    def is_in(self, data: bytes) -> bool:
        return self._pattern.search(data) is not None

    def lines_in(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Those with a match, each with its position among the lines, and without its line break."""
        position = 0
        row = 0
        while position < len(data) and (match := self._pattern.search(data, position)):
            start = data.rfind(b"\n", 0, match.start()) + 1
            end = data.find(b"\n", match.start())
            if end < 0:
                end = len(data)
            row += data.count(b"\n", position, start)
            yield row, data[start:end]
            row += 1
            position = end + 1
