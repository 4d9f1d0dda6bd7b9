"""Which changes to a page are something done, and which are only a style library's ripple, focus ring or tooltip."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice

from trailview.model.page import Effect, Purpose
from trailview.model.replay import AttributeChange, ElementNode, Mutation, TextNode
from trailview.page.dom import Document, Element
from trailview.page.purposes import purpose_of

_FEEDBACK = re.compile(r"ripple|wave|(?<![a-z])ink|focus|hover|touch|tooltip|animating|activation", re.IGNORECASE)
_FEEDBACK_ATTRIBUTES = (
    *("tabindex", "title", "aria-describedby"),
    *("data-pressed", "data-active", "data-headlessui-state"),  # For as long as the button is held down.
)
_TOOLTIP_STATES = ("delayed-open", "instant-open")
_UNSEEN_TAGS = ("#comment", "head", "style", "script", "link", "meta")
_PICTURE_TAGS = ("svg", "img", "i", "path", "use")
_MOST_PLACES_AT_ONCE = 16
_LEVELS_LOOKED_UP = 6
_LONGEST_READ = 1000


def effects_of(mutation: Mutation, document: Document) -> list[Effect]:
    """Ask before it is applied."""
    rewritten = [text.id for text in mutation.texts if document.text_of(text.id) != text.text]
    rebuilt = {*_by_additions(mutation, document), *_by_removals(mutation, document), *rewritten}
    altered = {change.id for change in mutation.attributes if _alters_something(change, document)}
    effects = [Effect(mutation.t, place) for place in sorted(rebuilt)]
    effects += [Effect(mutation.t, place, is_an_attribute=True) for place in sorted(altered)]
    return effects[:_MOST_PLACES_AT_ONCE]


def _by_additions(mutation: Mutation, document: Document) -> Iterator[int]:
    for addition in mutation.additions:
        parent = document.element(addition.parent)
        if parent is not None and _matters_in(parent, addition.node):
            yield parent.id


def _by_removals(mutation: Mutation, document: Document) -> Iterator[int]:
    for id_ in mutation.removals:
        element = document.element(id_)
        if element is not None and element.parent is not None and _matters_in(element.parent, element):
            yield element.parent.id


def _matters_in(parent: Element, node: Element | ElementNode | TextNode) -> bool:
    if _is_within_feedback(parent):
        return False
    if isinstance(node, TextNode):
        return bool(node.text.strip())
    if _is_feedback(node.tag, node.attributes):
        return False
    is_an_empty_layer = node.tag not in _PICTURE_TAGS and not _has_content(node)
    return not (is_an_empty_layer and _is_within_a_button(parent))


def _has_content(node: Element | ElementNode) -> bool:
    for child in node.children:
        if not isinstance(child, Element | ElementNode) or not _is_feedback(child.tag, child.attributes):
            return True
    return False


def _alters_something(change: AttributeChange, document: Document) -> bool:
    element = document.element(change.id)
    if element is None:
        return False
    before = element.attributes.get(change.name)
    if change.value == before or _is_within_feedback(element):
        return False
    if change.name == "class":
        came_or_went = set(element.classes) ^ set((change.value or "")[:_LONGEST_READ].split())
        return not all(map(_FEEDBACK.search, came_or_went))
    if change.name == "style":
        return not _is_within_a_button(element)
    is_about_a_tooltip = change.value in _TOOLTIP_STATES or before in _TOOLTIP_STATES
    return not (is_about_a_tooltip or change.name in _FEEDBACK_ATTRIBUTES or _FEEDBACK.search(change.name))


def _is_feedback(tag: str, attributes: Mapping[str, str]) -> bool:
    """Only by its first class: the later ones often give a state, as in `field is-focused`."""
    if tag in _UNSEEN_TAGS or attributes.get("role") == "tooltip":
        return True
    if "class" not in attributes:
        return False
    first_class = attributes["class"][:_LONGEST_READ].partition(" ")[0]
    return _is_a_class_of_feedback(first_class) and purpose_of(tag, attributes) not in (Purpose.BUTTON, Purpose.LINK)


@lru_cache(4096)
def _is_a_class_of_feedback(name: str) -> bool:
    return ":" not in name and _FEEDBACK.search(name) is not None


def _is_within_feedback(element: Element) -> bool:
    return any(_is_feedback(step.tag, step.attributes) for step in islice(element.lineage(), _LEVELS_LOOKED_UP))


def _is_within_a_button(element: Element) -> bool:
    lineage = islice(element.lineage(), _LEVELS_LOOKED_UP)
    return any(purpose_of(step.tag, step.attributes) in (Purpose.BUTTON, Purpose.LINK) for step in lineage)
