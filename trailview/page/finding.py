"""Finding a control on a page by the little that a masked event says of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trailview.model.facts import Covered
from trailview.model.page import Box, Purpose
from trailview.page.words import shortened, text_of

_LONGEST_NAME = 60


class _Control(NamedTuple):
    label: str
    id: str
    position: int  # Among its displayed siblings with the same tag.


def label_of(root: Box, covered: Covered) -> str:
    """By its id, or else by the lengths of its words and its position. Empty unless only one label fits."""
    controls = list(_controls_in(root))
    by_id = [control for control in controls if covered.id and control.id == covered.id]
    by_words = [control for control in controls if _lengths(control.label) == _lengths(covered.text)]
    by_position = [control for control in by_words if control.position == covered.position]
    for fitting in (by_id, by_words, by_position):
        labels = {control.label for control in fitting}
        if len(labels) == 1:
            return shortened(labels.pop(), _LONGEST_NAME)
    return ""


def _controls_in(parent: Box) -> Iterator[_Control]:
    positions: Counter[str] = Counter()
    for box in parent.children:
        if not isinstance(box, Box):
            continue
        positions[box.tag] += 1
        if box.purpose in (Purpose.BUTTON, Purpose.LINK):
            label = text_of(box) or box.attributes.get("aria-label", "")
            yield _Control(label, box.attributes.get("id", ""), positions[box.tag])
        else:
            yield from _controls_in(box)


def _lengths(text: str) -> list[int]:
    return [len(word) for word in text.split()]
