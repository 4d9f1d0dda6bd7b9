"""Whether a click on an element ought to change the page or send something. Many rightly do neither."""

from __future__ import annotations

import re
from itertools import islice

from trailview.model.page import Purpose
from trailview.page.dom import Document, Element

_CLICKABLE_CLASS = re.compile(r"(?:^|[-_])(?:btn|button|clickable|pointer)$", re.IGNORECASE)
_SETTLED_CLASS = re.compile(r"(?:^|[-_])(?:active|selected|current|disabled)$", re.IGNORECASE)
_SETTLED_ATTRIBUTES = ("aria-selected", "aria-current", "aria-disabled", "aria-checked", "aria-pressed")
_HANDLED_BY_THE_BROWSER = ("download", "target", "popovertarget", "commandfor")
_NOT_SEEN_IN_THE_PAGE = re.compile(r"\b(?:copy|copied|print|share|play|pause|mute|zoom|full ?screen)\b", re.IGNORECASE)
_LEADS_ELSEWHERE = ("mailto:", "tel:", "sms:")
_LEVELS_TO_A_POINTER = 3
_MOST_SEARCHED_IN_A_FORM = 500


def promises_effect(element: Element, purpose: Purpose, name: str, document: Document) -> bool:
    if not _looks_clickable(element, purpose) or _is_settled(element):
        return False
    return not _acts_outside_the_page(element, name) and not _is_stopped_by_its_form(element, document)


def _looks_clickable(element: Element, purpose: Purpose) -> bool:
    """Clicks on anything else select text, or are idle."""
    if purpose in (Purpose.BUTTON, Purpose.LINK):
        return True
    if purpose is not Purpose.NONE and purpose is not Purpose.IMAGE:
        return False
    for step in islice(element.lineage(), _LEVELS_TO_A_POINTER):
        has_a_pointer = step.style is not None and step.style.get("cursor") == "pointer"
        if has_a_pointer or any(map(_CLICKABLE_CLASS.search, step.classes)):
            return True
    return False


def _is_settled(element: Element) -> bool:
    """It is switched off, or is the tab or the page that is open already."""
    if any(element.attributes.get(name, "false") != "false" for name in _SETTLED_ATTRIBUTES):
        return True
    classes = [name for step in islice(element.lineage(), 2) for name in step.classes if ":" not in name]
    return "disabled" in element.attributes or any(map(_SETTLED_CLASS.search, classes))


def _acts_outside_the_page(element: Element, name: str) -> bool:
    attributes = element.attributes
    if any(attribute in attributes for attribute in _HANDLED_BY_THE_BROWSER) or attributes.get("type") == "file":
        return True
    return attributes.get("href", "").startswith(_LEADS_ELSEWHERE) or bool(_NOT_SEEN_IN_THE_PAGE.search(name))


def _is_stopped_by_its_form(element: Element, document: Document) -> bool:
    """The browser's own bubble about an empty field is no part of the DOM."""
    if element.tag not in ("button", "input") or element.attributes.get("type", "submit") != "submit":
        return False
    for form in element.lineage():
        if form.tag == "form" and "novalidate" not in form.attributes:
            fields = islice(form.descendants(), _MOST_SEARCHED_IN_A_FORM)
            return any("required" in field.attributes and field.id not in document.entered for field in fields)
    return False
