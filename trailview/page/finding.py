"""Finding a control on a page by the little that a masked event says of it."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.page import Box, Purpose
from trailview.page.words import shortened, text_of

_LONGEST_NAME = 60


def label_of(root: Box, id_: str, masked_text: str) -> str:
    """By its id, or else by the lengths of its words. Empty unless only one label fits."""
    controls = list(_controls_in(root))
    fitting = [box for box in controls if id_ and box.attributes.get("id") == id_]
    if not fitting and masked_text:
        fitting = [box for box in controls if _lengths(text_of(box)) == _lengths(masked_text)]
    labels = {text_of(box) or box.attributes.get("aria-label", "") for box in fitting}
    return shortened(labels.pop(), _LONGEST_NAME) if len(labels) == 1 else ""


def _controls_in(box: Box) -> Iterator[Box]:
    if box.purpose in (Purpose.BUTTON, Purpose.LINK):
        yield box
        return
    for child in box.children:
        if isinstance(child, Box):
            yield from _controls_in(child)


def _lengths(text: str) -> list[int]:
    return [len(word) for word in text.split()]
