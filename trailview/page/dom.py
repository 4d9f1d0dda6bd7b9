"""A DOM that a replay's records change. One thread at a time may use it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from trailview.errors import ReplayError
from trailview.files.limits import Limits
from trailview.model.page import Box, Entered, Words
from trailview.model.replay import Addition, AttributeChange, ElementNode, Mutation, TextNode

_LONGEST_CLASS_LIST = 4000
_WORD_CHARACTER = re.compile(r"\w")
_NAMING_ATTRIBUTES = ("id", "for")
_EMPTY_DOCUMENT = ElementNode(0, "#document", {}, ())


def _classes_in(attributes: Mapping[str, str]) -> list[str]:
    return attributes.get("class", "")[:_LONGEST_CLASS_LIST].split()


class Text:
    __slots__ = ("id", "parent", "words")

    def __init__(self, node: TextNode, parent: Element) -> None:
        self.id = node.id
        self.parent = parent
        self.words = Words(node.id, node.text)


class Element:
    __slots__ = ("attributes", "box", "children", "classes", "depth", "id", "is_changed", "parent", "style", "tag")

    def __init__(self, node: ElementNode, parent: Element | None) -> None:
        self.id = node.id
        self.tag = node.tag
        self.parent = parent
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.children: list[Element | Text] = []
        self.attributes = node.attributes  # Replaced and never changed, since boxes share it.
        self.classes = _classes_in(node.attributes)
        # What the viewer last made of it, and whether anything in it has changed since.
        self.style: Mapping[str, str] | None = None
        self.box: Box | None = None
        self.is_changed = True

    def lineage(self) -> Iterator[Element]:
        """Itself, and then its ancestors."""
        element: Element | None = self
        while element is not None:
            yield element
            element = element.parent

    def child_elements(self) -> list[Element]:
        return [child for child in self.children if isinstance(child, Element)]

    def descendants(self) -> Iterator[Element]:
        waiting = self.child_elements()[::-1]
        while waiting:
            element = waiting.pop()
            yield element
            waiting += reversed(element.child_elements())

    def all_text(self) -> str:
        """Whether visible or not."""
        return "".join(child.words.text if isinstance(child, Text) else child.all_text() for child in self.children)

    def position(self) -> list[int]:
        """Sorts in document order."""
        return [step.parent.children.index(step) for step in self.lineage() if step.parent][::-1]

    def mark_changed(self) -> None:
        element: Element | None = self
        while element is not None and not element.is_changed:
            element.is_changed = True
            element = element.parent


class Alteration(NamedTuple):
    """An attribute that has another value now."""

    element: Element
    name: str
    classes: frozenset[str] = frozenset()  # Those that came or went.


class Document:
    """Without a snapshot it gathers whatever is added, under parents that it makes up."""

    def __init__(self, snapshot: ElementNode | None, limits: Limits, masked_under: str = "") -> None:
        self._limits = limits
        self._masked_under = masked_under
        self._is_makeshift = snapshot is None
        self._nodes: dict[int, Element | Text] = {}
        self._text_length = 0
        self.entered: dict[int, Entered] = {}  # By id, beside the tree: a moved field keeps its value.
        self.style_elements: set[Element] = set()
        # For the viewer, which resets them.
        self.alterations: list[Alteration] = []
        self.have_sheets_changed = True
        self._by_name: dict[tuple[str, str], dict[Element, None]] = {}
        self.root = self._build_element(snapshot or _EMPTY_DOCUMENT, None)

    def element(self, id_: int) -> Element | None:
        node = self._nodes.get(id_)
        return node if isinstance(node, Element) else None

    def text_of(self, id_: int) -> str | None:
        node = self._nodes.get(id_)
        return node.words.text if isinstance(node, Text) else None

    def holds(self, element: Element) -> bool:
        return self._nodes.get(element.id) is element

    def with_attribute(self, name: str, value: str) -> Element | None:
        """For `id` and `for`."""
        return next(iter(self._by_name.get((name, value), ())), None)

    # Changes

    def apply(self, mutation: Mutation) -> None:
        for id_ in mutation.removals:
            self._remove(id_)
        added: set[int] = set()
        for addition in mutation.additions:
            self._add(addition)
            added.add(addition.node.id)
        for change in mutation.attributes:
            element = self.element(change.id)
            # What was added is already in its final state, which a guess at a missing value would spoil.
            if element is not None and not (added and any(step.id in added for step in element.lineage())):
                self._alter(element, change)
        for text in mutation.texts:
            self._rewrite(text)

    def enter_again(self, entered: Mapping[int, Entered]) -> None:
        """What was entered before the snapshot, in the order in which it was."""
        self.entered.update(entered)
        for id_, value in entered.items():
            if element := self.element(id_):
                self.enter(element, value)

    def enter(self, element: Element, entered: Entered) -> None:
        if entered.is_checked and element.attributes.get("type") == "radio":
            self._uncheck_others_of(element, entered)
        self.entered[element.id] = entered
        element.mark_changed()

    def _uncheck_others_of(self, radio: Element, entered: Entered) -> None:
        group = radio.attributes.get("name")
        for other in self.root.descendants():
            if group and other.attributes.get("type") == "radio" and other.attributes.get("name") == group:
                self.entered[other.id] = entered._replace(is_checked=False)
                other.mark_changed()

    def _remove(self, id_: int) -> None:
        node = self._nodes.get(id_)
        if node is not None and node.parent is not None:
            node.parent.children.remove(node)
            self._note_content_of(node.parent)
            self._forget(node)

    def _forget(self, node: Element | Text) -> None:
        if self._nodes.get(node.id) is node:
            del self._nodes[node.id]
        if isinstance(node, Text):
            self._count_text(-len(node.words.text), node.parent)
            return
        self._forget_names_of(node)
        if node in self.style_elements:
            self.style_elements.remove(node)
            self.have_sheets_changed = True
        for child in node.children:
            self._forget(child)

    def _add(self, addition: Addition) -> None:
        self._remove_earlier_copies(addition.node)
        parent = self.element(addition.parent) or self._made_up_parent(addition.parent)
        if parent is None:
            return
        node = self._build(addition.node, parent)
        sibling = None if addition.before is None else self._nodes.get(addition.before)
        if sibling is not None and sibling.parent is parent and sibling is not node:
            parent.children.insert(parent.children.index(sibling), node)
        else:
            parent.children.append(node)
        self._note_content_of(parent)

    def _remove_earlier_copies(self, node: ElementNode | TextNode) -> None:
        self._remove(node.id)
        if isinstance(node, ElementNode):
            for child in node.children:
                self._remove_earlier_copies(child)

    def _made_up_parent(self, id_: int) -> Element | None:
        if not self._is_makeshift or id_ in self._nodes:
            return None
        parent = self._build_element(ElementNode(id_, "div", {}, ()), self.root)
        self.root.children.append(parent)
        self.root.mark_changed()
        return parent

    def _build(self, node: ElementNode | TextNode, parent: Element) -> Element | Text:
        if isinstance(node, ElementNode):
            return self._build_element(node, parent)
        text = Text(node, parent)
        self._register(text)
        self._count_text(len(node.text), parent)
        return text

    def _build_element(self, node: ElementNode, parent: Element | None) -> Element:
        element = Element(node, parent)
        if element.depth > self._limits.page_depth:
            raise ReplayError.past_limit(f"{self._limits.page_depth:,} levels in a page")
        self._register(element)
        self._enter_names_of(element)
        if element.tag == "style":
            self.style_elements.add(element)
            self.have_sheets_changed = True
        element.children = [self._build(child, element) for child in node.children]
        return element

    def _register(self, node: Element | Text) -> None:
        if node.id in self._nodes:
            raise ReplayError("the replay is damaged: two nodes of the page have one id")
        if len(self._nodes) >= self._limits.page_nodes:
            raise ReplayError.past_limit(f"{self._limits.page_nodes:,} nodes in a page")
        self._nodes[node.id] = node

    def _enter_names_of(self, element: Element) -> None:
        for name in _NAMING_ATTRIBUTES:
            if name in element.attributes:
                self._by_name.setdefault((name, element.attributes[name]), {})[element] = None

    def _forget_names_of(self, element: Element) -> None:
        for name in _NAMING_ATTRIBUTES:
            if name in element.attributes:
                self._by_name[name, element.attributes[name]].pop(element, None)

    def _count_text(self, added: int, parent: Element) -> None:
        """A chunk's size is no bound, since any number of nodes can use one of its strings."""
        if parent.tag != "style":
            self._text_length += added
        if self._text_length > self._limits.page_text:
            raise ReplayError.past_limit(f"{self._limits.page_text:,} characters in a page")

    def _alter(self, element: Element, change: AttributeChange) -> None:
        attributes = dict(element.attributes)
        if change.value is not None:
            attributes[change.name] = change.value
        elif change.name in attributes:  # Either removed or set to empty. A page mostly does what changes something.
            del attributes[change.name]
        else:
            attributes[change.name] = ""
        classes = _classes_in(attributes)
        self.alterations.append(Alteration(element, change.name, frozenset(classes) ^ frozenset(element.classes)))
        is_renamed = change.name in _NAMING_ATTRIBUTES
        if is_renamed:
            self._forget_names_of(element)
        element.attributes = attributes
        element.classes = classes
        if is_renamed:
            self._enter_names_of(element)
        self._note_content_of(element)

    def _rewrite(self, change: TextNode) -> None:
        text = self._nodes.get(change.id)
        if isinstance(text, Text) and text.words.text != change.text:
            self._count_text(len(change.text) - len(text.words.text), text.parent)
            is_masked = any(self._masked_under in element.attributes for element in text.parent.lineage())
            text.words = Words(change.id, _WORD_CHARACTER.sub("*", change.text) if is_masked else change.text)
            self._note_content_of(text.parent)

    def _note_content_of(self, element: Element) -> None:
        element.mark_changed()
        if element.tag == "style":
            self.have_sheets_changed = True
