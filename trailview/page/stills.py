"""A page from a copy of its HTML."""

from __future__ import annotations

from html.parser import HTMLParser
from itertools import count

from trailview.errors import ReplayError
from trailview.files.limits import Limits
from trailview.model.page import Box
from trailview.model.replay import ElementNode, TextNode
from trailview.page.css.cascade import Parsers
from trailview.page.dom import Document
from trailview.page.playing import USUAL_VIEWPORT
from trailview.page.visible import Viewer

_VOID_TAGS = frozenset("area base br col embed hr img input link meta param source track wbr".split())


def boxes_of(html: str, parsers: Parsers, limits: Limits) -> Box:
    """Raises ReplayError."""
    builder = _TreeBuilder()
    try:
        builder.feed(html)
        builder.close()
    except AssertionError:  # How html.parser refuses a declaration that it does not know.
        raise ReplayError("the copy of the page is not HTML") from None
    return Viewer(Document(builder.root, limits), USUAL_VIEWPORT, parsers, limits).look()


class _TreeBuilder(HTMLParser):
    """A browser wrote the HTML from its DOM, so no end tag is left out but where it was cut short."""

    def __init__(self) -> None:
        super().__init__()
        self._ids = count(1)
        self._open: list[list[ElementNode | TextNode]] = [[]]  # The children of each element that is open.
        self.root = ElementNode(0, "#document", {}, self._open[0])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        children: list[ElementNode | TextNode] = []
        attributes = {name: value or "" for name, value in attrs}
        self._open[-1].append(ElementNode(next(self._ids), tag, attributes, children))
        if tag not in _VOID_TAGS:
            self._open.append(children)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID_TAGS and len(self._open) > 1:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._open[-1].append(TextNode(next(self._ids), data))
