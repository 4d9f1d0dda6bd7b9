"""The shell command that opens a bundle at one of its events."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from trailview.files.source import Source
from trailview.text.inert import inert

_PLAIN_BYTES = frozenset(range(ord(" "), ord("~") + 1)) - frozenset(b"\\'!")


def opening_command(source: Source, event: int | None, options: Iterable[str] = ()) -> str | None:
    """None for standard input. The path is absolute, so it cannot be taken for an option."""
    if source.path is None:
        return None
    place = [] if event is None else ["--at", f"@{event}"]
    words = ["trailview", "open", str(Path(source.label).absolute()), *place, *options]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """What a terminal could act on is spelt in octal, as bash, zsh and ksh read it."""
    if inert(word) == word:
        return shlex.quote(word)
    spelt = "".join(chr(byte) if byte in _PLAIN_BYTES else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{spelt}'"
