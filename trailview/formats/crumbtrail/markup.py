"""HTML strings as trees of the nodes that Crumbtrail's replay recorder would keep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID_TAGS = frozenset("area base br col embed hr img input link meta source track wbr".split())
_UNRECORDED_TAGS = frozenset(("script", "noscript", "base"))
_UNRECORDED_ATTRIBUTES = frozenset(("value", "checked", "srcdoc", "integrity", "nonce"))


@dataclass(slots=True, eq=False)
class Text:
    text: str
    id: int = 0  # 0 until the recorder has met it.


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | Text] = field(default_factory=list)
    id: int = 0


Node = Element | Text


def parse_fragment(html: str) -> list[Node]:
    """Unlike a browser, this supplies no tags that were left out, such as `</li>` or `<tbody>`."""
    builder = _TreeBuilder()
    builder.feed(html)
    builder.close()
    return builder.root.children


def parse_page(html: str) -> Element:
    """The `html` element. It, and a `body`, are put around what lacks them."""
    nodes = parse_fragment(html)
    elements = {node.tag: node for node in nodes if isinstance(node, Element)}
    if "html" in elements:
        return elements["html"]
    if "body" in elements:
        return Element("html", children=nodes)
    return Element("html", children=[Element("head"), Element("body", children=nodes)])


def with_parents(node: Node, parent: Element) -> Iterator[tuple[Node, Element]]:
    """The node and all under it, in document order."""
    pending = [(node, parent)]
    while pending:
        node, parent = pending.pop()
        yield node, parent
        if isinstance(node, Element):
            pending.extend((child, node) for child in reversed(node.children))


def _is_recorded(attribute: str) -> bool:
    return attribute not in _UNRECORDED_ATTRIBUTES and not attribute.startswith("on")


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.root = Element("")
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs if _is_recorded(name)})
        if tag not in _UNRECORDED_TAGS:
            self._open[-1].children.append(element)
        if tag not in _VOID_TAGS:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in reversed(range(len(self._open))):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(Text(data))
