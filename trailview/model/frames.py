"""One frame of a stack."""

from __future__ import annotations

from typing import NamedTuple


class Frame(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None
    function: str = ""
    origin: str = ""  # The scheme and host that served the file, where the stack names them.

    @property
    def place(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def __str__(self) -> str:
        return f"{self.function} {self.place}".strip()


Stack = tuple[Frame, ...]
"""Innermost first."""
