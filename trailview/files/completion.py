"""Completing a path that is being typed, as a shell does."""

from __future__ import annotations

import os
from itertools import takewhile
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.text.inert import inert


class Completion(NamedTuple):
    text: str
    choices: tuple[str, ...] = ()  # The names that it may still become. A folder's ends in a separator.


def complete(typed: str) -> Completion:
    """`typed`, and as much more as all the names that begin so have in common."""
    folder, start = os.path.split(typed)
    if not folder and os.path.expanduser(start) != start:
        return Completion(typed + os.sep)
    names = _names_in(folder, start)
    if not names:
        raise TrailviewError(f"{typed or os.curdir}: no file or folder begins so")
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are names, and letter by letter is meant)
    # A field shows its text as it is, so it gets no character that a terminal could act on.
    added = "".join(takewhile(_is_inert, shared[len(start) :]))
    is_settled = names == [start + added]
    return Completion(typed + added, () if is_settled else tuple(names))


def _names_in(folder: str, start: str) -> list[str]:
    """Hidden ones only where they are asked for."""
    try:
        with os.scandir(os.path.expanduser(folder) or os.curdir) as entries:
            found = [entry for entry in entries if entry.name.startswith(start)]
    except OSError as error:
        raise TrailviewError(f"{folder or os.curdir}: {error.strerror}") from None
    except ValueError:
        raise TrailviewError(f"{folder}: not a folder's name") from None
    shown = [entry for entry in found if start or not entry.name.startswith(".")]
    return sorted(entry.name + os.sep if os.path.isdir(entry) else entry.name for entry in shown)


def _is_inert(character: str) -> bool:
    return inert(character) == character
