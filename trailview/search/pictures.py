"""Searching the text that OCR has read in pictures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from trailview.media.neighbours import downwards, joined, runs_below
from trailview.media.rows import rows_of
from trailview.model.attachments import Picture
from trailview.model.notices import Notice
from trailview.model.pictures import Box, Outline, PictureText, TextRun
from trailview.model.progress import Progress
from trailview.search.rows import Hit, Results
from trailview.search.texts import TextIndex

_KIND = "ocr"
_OUTLINE_LABEL = "hit"
_MOST_WRAPPED_LINES = 3
_WIDEST_GAP = 1.5  # In heights of a line. It reaches from a dialog's title to its message.


class ReadFrame(NamedTuple):
    picture: Picture
    frame: int
    text: PictureText


class _Stretch(NamedTuple):
    """Runs that may be read as one text."""

    source: ReadFrame
    runs: tuple[TextRun, ...]


class PictureSearch:
    """`notices` say what could not be searched."""

    def __init__(self, frames: Iterable[ReadFrame], notices: Iterable[Notice] = ()) -> None:
        self._stretches = [_Stretch(frame, runs) for frame in frames for runs in dict.fromkeys(_stretches(frame.text))]
        self._index = TextIndex(joined(stretch.runs) for stretch in self._stretches)
        self._notices = tuple(notices)

    def added_to(self, others: Results, query: str, limit: int, progress: Progress) -> Results:
        """Both kinds of hit, best first. That a text was also on the screen is a hit of its own."""
        own = self.search(query, limit, progress)
        hits = sorted([*others.hits, *own.hits], key=lambda hit: -hit.score)
        return Results(tuple(hits[:limit]), others.total + own.total, others.terms | own.terms, own.notices)

    def search(self, query: str, limit: int, progress: Progress) -> Results:
        """Stretches overlap, so each piece of a picture's text counts only in the best match that has it."""
        found = self._index.search(query, len(self._stretches), progress)
        hits = []
        used: set[tuple[str, str]] = set()
        for match in found.matches:
            stretch = self._stretches[match.position]
            pieces = {(stretch.source.picture.name, run.text) for run in stretch.runs}
            if used.isdisjoint(pieces):
                used |= pieces
                hits.append(_hit(stretch, match.score))
        return Results(tuple(hits[:limit]), len(hits), found.terms, self._notices)


def _stretches(text: PictureText) -> Iterator[tuple[TextRun, ...]]:
    """Each row, and each run both alone and with those that it may wrap into."""
    below = runs_below(text, widest_gap=_WIDEST_GAP)
    for row in rows_of(text):
        yield tuple(row)
        for run in row:
            for count in range(1, _MOST_WRAPPED_LINES + 1):
                yield tuple(downwards(run, below, count))


def _hit(stretch: _Stretch, score: float) -> Hit:
    box = reduce(Box.union, (run.box for run in stretch.runs))
    picture = stretch.source.picture._replace(outlines=(Outline(box, _OUTLINE_LABEL, stretch.source.frame),))
    return Hit(picture.t, _KIND, joined(stretch.runs), repeats=1, score=score, picture=picture)
