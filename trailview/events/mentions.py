"""Telling from a stream's bytes where a word filter can match, so that the rest need only be counted."""

from __future__ import annotations

import re
from collections.abc import Iterable

from trailview.events.fulltext import plain_text
from trailview.files.lines.picking import MAY_HIDE_LETTERS, LinePicker

_SHORTEST_CUE = 3


class Mentions:
    """A cue is a run of letters in a needle. Unlike signs and spaces, letters are stored as they are shown."""

    def __init__(self, cues: list[str]) -> None:
        self._cues = cues
        self._may_be_in = LinePicker(f"(?i:{'|'.join(cues)})|{MAY_HIDE_LETTERS}")

    def are_in(self, data: bytes) -> bool:
        if not self._may_be_in.is_in(data):
            return False
        folded = plain_text(data).casefold()
        return any(cue in folded for cue in self._cues)


def mentions_of(needles: Iterable[str], own_words: str) -> Mentions | None:
    """None unless each needle has a cue. `own_words` are what a response's sentence may add to the stored text."""
    cues = []
    for needle in needles:
        runs = [run for run in re.findall("[a-z]+", needle) if len(run) >= _SHORTEST_CUE and run not in own_words]
        if not runs:
            return None
        cues.append(max(runs, key=len))
    return Mentions(cues)
