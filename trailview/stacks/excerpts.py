"""The lines around a frame, cut from its file."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.model.frames import Excerpt, Frame
from trailview.stacks import paths

_LINES_AROUND = 3
_LONGEST_LINE = 2000


def lines_in(text: str) -> Sequence[str]:
    """Not `splitlines`, which also breaks at characters that no compiler counts."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n").split("\n")


def excerpt_of(lines: Sequence[str], frame: Frame, *, name: str, path: str = "", note: str = "") -> Excerpt | None:
    if not frame.line or not 0 < frame.line <= len(lines):
        return None
    first = max(frame.line - _LINES_AROUND, 1)
    around = tuple(line[:_LONGEST_LINE] for line in lines[first - 1 : frame.line + _LINES_AROUND])
    return Excerpt(name, paths.language_of(name), first, lines=around, marked=frame.line, path=path, note=note)
