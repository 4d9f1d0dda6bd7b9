"""A page's own words, with nothing added to show its layout."""

from __future__ import annotations

import string
from collections.abc import Callable

from trailview.model.page import Box, Purpose, Words

_DRAWN_TAGS = ("canvas", "iframe", "video")
_WITHIN_A_LINE = ("inline", "contents", "table-cell", "ruby")


def is_block(box: Box) -> bool:
    return box.tag == "br" or not box.style["display"].startswith(_WITHIN_A_LINE)


def plain_text(root: Box) -> str:
    """One block on a line."""
    pieces: list[str] = []
    _gather(root, pieces, lambda _box: True)
    lines = [" ".join(line.split()) for line in "".join(pieces).split("\n")]
    return "\n".join(filter(None, lines))


def text_of(box: Box | Words, includes: Callable[[Box], bool] = lambda _box: True) -> str:
    """On one line. `includes` is asked about each box inside."""
    if isinstance(box, Words):
        return " ".join(box.text.split())
    pieces: list[str] = []
    _gather(box, pieces, includes)
    return " ".join("".join(pieces).split())


def is_blank(box: Box) -> bool:
    """It has no word, picture or field."""
    if box.purpose in (Purpose.IMAGE, Purpose.FIELD) or box.tag in _DRAWN_TAGS:
        return False
    return all(is_blank(child) if isinstance(child, Box) else not child.text.strip() for child in box.children)


def shortened(text: str, length: int) -> str:
    """It ends on a whole word without digits, since a mask would not know the first half of an address or a number."""
    if len(text) <= length:
        return text
    start = text[:length]
    is_unspaced = " " not in start  # As in Chinese, where only what is in Latin letters needs to stay whole.
    words = [start.rstrip(string.printable)] if is_unspaced else start.split(" ")[:-1]
    while not is_unspaced and words and any(map(str.isdigit, words[-1])):
        words.pop()
    return " ".join(words) + "…"


def is_readable(text: str) -> bool:
    """False for signs alone, and for text that the recorder masked."""
    return any(map(str.isalnum, text))


def _gather(box: Box, pieces: list[str], includes: Callable[[Box], bool]) -> None:
    keeps_lines = box.style.get("white-space", "").startswith("pre")
    for child in box.children:
        if isinstance(child, Words):
            pieces.append(child.text if keeps_lines else child.text.replace("\n", " "))
            continue
        gap = _gap_around(child, box)
        pieces.append(gap)
        if includes(child):
            _gather(child, pieces, includes)
            pieces.append(gap)


def _gap_around(box: Box, parent: Box) -> str:
    if is_block(box):
        return "\n"
    is_an_item = parent.style["display"].endswith(("flex", "grid"))
    is_out_of_flow = box.style.get("position") in ("absolute", "fixed") or box.style.get("float") in ("left", "right")
    is_part_of_the_text = box.style["display"] in ("inline", "contents") and box.purpose is not Purpose.MESSAGE
    return "" if is_part_of_the_text and not is_an_item and not is_out_of_flow else " "
