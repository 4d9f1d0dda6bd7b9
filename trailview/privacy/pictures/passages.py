"""A picture's text as the stretches that the rules read, in which each character knows its place."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from trailview.media.rows import are_level, rows_of
from trailview.model.pictures import Box, PictureText, TextRun

# In heights of a line.
_WIDEST_SPACE = 0.8
_WIDEST_LEADING = 0.5


class Passage(NamedTuple):
    text: str
    boxes: tuple[Box | None, ...]  # One for each character. None for a space that joins two runs.

    @property
    def box(self) -> Box:
        return reduce(Box.union, filter(None, self.boxes))

    def boxes_between(self, start: int, end: int) -> tuple[Box, ...]:
        """One for each line."""
        lines: list[Box] = []
        for box in filter(None, self.boxes[start:end]):
            if lines and are_level(lines[-1], box):
                lines[-1] = lines[-1].union(box)
            else:
                lines.append(box)
        return tuple(lines)

    def without(self, pattern: re.Pattern[str]) -> Passage:
        gone = {position for match in pattern.finditer(self.text) for position in range(*match.span())}
        kept = [position for position in range(len(self.text)) if position not in gone]
        return Passage("".join(self.text[position] for position in kept), tuple(self.boxes[each] for each in kept))


def joined(passages: Iterable[Passage], joint: str) -> Passage:
    texts: list[str] = []
    boxes: list[Box | None] = []
    for passage in passages:
        if texts:
            boxes += [None] * len(joint)
        texts.append(passage.text)
        boxes += passage.boxes
    return Passage(joint.join(texts), tuple(boxes))


def phrases_by_row(text: PictureText) -> list[list[Passage]]:
    """OCR often parts a line at a space, so runs that nearly touch are one phrase."""
    return [_phrases_in(row) for row in rows_of(text)]


def _phrases_in(row: list[TextRun]) -> list[Passage]:
    groups: list[list[TextRun]] = []
    for run in row:
        if groups and run.box.left - groups[-1][-1].box.right < _WIDEST_SPACE * run.box.height:
            groups[-1].append(run)
        else:
            groups.append([run])
    return [joined(map(_passage_of, group), " ") for group in groups]


def _passage_of(run: TextRun) -> Passage:
    """A character reaches to the centres of its neighbours, since OCR knows its place only roughly."""
    if not run.centres:
        return Passage(run.text, (run.box,) * len(run.text))
    marks = [run.box.left, *map(round, run.centres), run.box.right]
    boxes = [run.box._replace(left=left, right=right) for left, right in zip(marks, marks[2:], strict=False)]
    return Passage(run.text, tuple(boxes))


def paragraphs_in(rows: list[list[Passage]]) -> list[list[Passage]]:
    """Phrases of several lines, each close under the one before. A value may wrap from one to the next."""
    paragraphs: list[list[Passage]] = []
    ends: list[Box] = []
    for phrase in (phrase for row in rows for phrase in row):
        box = phrase.box
        above = [position for position, end in enumerate(ends) if _continues(end, box)]
        if above:
            paragraphs[above[-1]].append(phrase)
            ends[above[-1]] = box
        else:
            paragraphs.append([phrase])
            ends.append(box)
    return [paragraph for paragraph in paragraphs if len(paragraph) > 1]


def _continues(upper: Box, lower: Box) -> bool:
    is_close = not are_level(upper, lower) and lower.top - upper.bottom < _WIDEST_LEADING * lower.height
    return is_close and lower.left < upper.right and upper.left < lower.right
