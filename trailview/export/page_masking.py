"""Masking a page before it is laid out, since wrapping and columns would cut a value in two."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto

from trailview.model.page import Box, Purpose, Words
from trailview.page.layout.controls import SHOWN_ATTRIBUTES
from trailview.page.layout.flow import collapsed, seen
from trailview.page.layout.markup import stands_apart
from trailview.privacy.audit import Auditor
from trailview.privacy.hits import Replacement, edited

_WORD = re.compile(r"\S+")


class _Edge(Enum):
    """What lies between two text nodes, besides any white space."""

    NONE = auto()
    MARGIN = auto()
    BLOCK = auto()


# Markup can split a value anywhere, so the words are read in each of the ways that they could belong together.
_READINGS = (
    {_Edge.NONE: "", _Edge.MARGIN: " ", _Edge.BLOCK: "\n"},
    {_Edge.NONE: " ", _Edge.MARGIN: " ", _Edge.BLOCK: " "},
    {_Edge.NONE: "", _Edge.MARGIN: "", _Edge.BLOCK: "\n"},
)


class _Text:
    """A text node, while it is being masked."""

    def __init__(self, text: str, edge_before: _Edge) -> None:
        self.text = text
        self.edge_before = edge_before


def masked_page(root: Box, auditor: Auditor) -> Box:
    texts = list(_texts_in(root))
    for separators in _READINGS:
        _Reading(texts, separators).mask(auditor)
    # Alone too, since a neighbour that looks like the start of JSON changes how the text after it is read.
    masked = (auditor.mask(each.text) for each in texts)
    return _rebuilt(root, masked, auditor.mask)


def _texts_in(root: Box) -> Iterator[_Text]:
    waiting: list[Box | Words | _Edge] = [root]
    edge = _Edge.NONE
    while waiting:
        node = waiting.pop()
        if isinstance(node, Words):
            yield _Text(seen(node.text), edge)
            edge = _Edge.NONE
        elif isinstance(node, Box):
            waiting += [_edge_of(node, "right"), *reversed(node.children), _edge_of(node, "left")]
        elif node.value > edge.value:
            edge = node


def _edge_of(box: Box, side: str) -> _Edge:
    display = box.style["display"]
    if box.tag == "br" or not display.startswith(("inline", "contents")):
        return _Edge.BLOCK
    if display.startswith("inline-") or box.purpose is not Purpose.NONE or stands_apart(box, side):
        return _Edge.MARGIN
    return _Edge.NONE


class _Reading:
    """All the words as one text, with the way back from a place in it to the node that holds it."""

    def __init__(self, texts: list[_Text], separators: Mapping[_Edge, str]) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._starts: list[int] = []
        self._words: list[tuple[_Text, re.Match[str]]] = []
        gap = ""
        for each in texts:
            gap = _wider(gap, separators[each.edge_before])
            for word in _WORD.finditer(each.text):
                self._add(_wider(gap, " ") if word.start() else gap, each, word)
                gap = ""
            if each.text[-1:].isspace():
                gap = _wider(gap, " ")

    def _add(self, gap: str, holder: _Text, word: re.Match[str]) -> None:
        self._starts.append(self._length + len(gap))
        self._words.append((holder, word))
        self._pieces += [gap, word[0]]
        self._length += len(gap) + len(word[0])

    def mask(self, auditor: Auditor) -> None:
        """A placeholder goes where its value began, and the rest of the value is taken out."""
        edits: dict[_Text, list[Replacement]] = {}
        for start, end, placeholder in auditor.replacements("".join(self._pieces)):
            for holder, (first, last) in self._places(start, end).items():
                edits.setdefault(holder, []).append(Replacement(first, last, placeholder))
                placeholder = ""
        for holder, own in edits.items():
            holder.text = edited(holder.text, own)

    def _places(self, start: int, end: int) -> dict[_Text, tuple[int, int]]:
        places: dict[_Text, tuple[int, int]] = {}
        for number in range(max(bisect_right(self._starts, start) - 1, 0), bisect_right(self._starts, end - 1)):
            holder, word = self._words[number]
            shift = word.start() - self._starts[number]
            first = places[holder][0] if holder in places else max(start + shift, word.start())
            places[holder] = (first, min(end + shift, word.end()))
        return places


def _wider(gap: str, other: str) -> str:
    return "\n" if "\n" in (gap, other) else gap or other


def _rebuilt(box: Box, texts: Iterator[str], mask: Callable[[str], str]) -> Box:
    children: list[Box | Words] = []
    for child in box.children:
        if isinstance(child, Words):
            children.append(Words(child.id, next(texts)))
        else:
            children.append(_rebuilt(child, texts, mask))
    shown = {name: mask(collapsed(box.attributes[name])) for name in SHOWN_ATTRIBUTES if name in box.attributes}
    entered = box.entered
    if entered is not None:
        entered = entered._replace(value=mask(collapsed(entered.value)))
    return replace(box, children=tuple(children), attributes={**box.attributes, **shown}, entered=entered)
