"""One frame of a stack."""

from __future__ import annotations

from typing import NamedTuple


class Frame(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None
    function: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{self.function} {place}".strip()
