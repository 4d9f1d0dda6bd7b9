"""One frame of a stack, and the source that it stands for."""

from __future__ import annotations

import re
from typing import NamedTuple

_SCRIPT_SUFFIXES = (".js", ".mjs", ".cjs")
_BUNDLE_SUFFIXES = (".min.js", ".min.mjs", ".bundle", ".jsbundle", ".hbc")
_WIDEST_WRITTEN_LINE = 300
# Before the suffix: a run of hex digits, or eight characters that have a digit or two capitals, and so are no word.
_BUILD_HASH = r"(?:^|[-./])(?:[0-9a-f]{8,}|(?=[\w-]*(?:\d|[A-Z][\w-]*[A-Z]))[\w-]{8})(?:\.chunk)?\.m?js$"


class Frame(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None
    function: str = ""
    origin: str = ""  # The scheme and host that served the file, where the stack names them.

    @property
    def is_minified(self) -> bool:
        """Whether it lies in a build's output, where a line says little without its column."""
        if not self.column:
            return False
        if self.file.endswith(_BUNDLE_SUFFIXES):
            return True
        if self.column > _WIDEST_WRITTEN_LINE:
            return self.file.endswith(_SCRIPT_SUFFIXES)
        return bool(self.origin and re.search(_BUILD_HASH, self.file))

    @property
    def position(self) -> str:
        """What follows the file's name."""
        if self.line is None:
            return ""
        return f":{self.line}:{self.column}" if self.is_minified else f":{self.line}"

    @property
    def place(self) -> str:
        return self.file + self.position

    def __str__(self) -> str:
        return f"{self.function} {self.place}".strip()


Stack = tuple[Frame, ...]
"""Innermost first."""


class Site(NamedTuple):
    """A frame, after whatever source map there is for it."""

    frame: Frame
    is_own: bool
    minified: Frame | None = None  # As it was recorded. Set where `frame` came through a map.
    is_glue: bool = False  # Its file has a map, by which it is the bundler's own code.


class Excerpt(NamedTuple):
    """The lines of source around a frame. They are as untrusted as a bundle's text."""

    name: str
    language: str  # As pygments and Markdown call it.
    first: int  # The number of the first of `lines`.
    lines: tuple[str, ...]
    marked: int  # The number of the frame's line.
    path: str = ""  # Absolute. Empty where the text is only in a source map.
    note: str = ""
