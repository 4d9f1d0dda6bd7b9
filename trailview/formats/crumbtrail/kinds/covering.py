"""The control that lay beneath the element which got a click."""

from __future__ import annotations

import re

from trailview.formats.crumbtrail.wording import Payload, element_key, element_name, words
from trailview.model.facts import Covered
from trailview.text.jsonio import as_dict, as_dicts

_CONTROL_TAGS = ("button", "a", "input", "select", "textarea", "summary", "label")
_CONTROL_CLASS = re.compile(r"(?<![a-z])(?:btn|button)(?!\S)", re.IGNORECASE)
_LAST_POSITION = re.compile(r":nth-of-type\((\d{1,6})\)$")
_TEXT_TAGS = ("p", "h1", "h2", "h3", "h4", "h5", "h6", "td", "th", "pre", "code", "li", "dd", "dt", "canvas", "video")
_MOST_OF_THE_SCREEN = 50  # Per cent.


def covered_by_a_click(d: Payload) -> Covered | None:
    """Working clicks in menus and dialogs have things beneath them too, but those land on a control or on text."""
    hit = as_dict(d.get("el"))
    if _is_a_control(hit) or words(hit, "tag").lower() in _TEXT_TAGS:
        return None
    for element in as_dicts(d.get("covered")):
        if _is_a_control(element):
            return Covered(
                name=element_name(element),
                key=element_key(element),
                by=_name_of_the_cover(hit),
                id=words(element, "id"),
                text=words(element, "txt"),
                position=_position_of(element),
            )
        if _is_a_backdrop(element) and not _is_a_backdrop(d):  # The click was inside a dialog.
            break
    return None


def _position_of(element: Payload) -> int | None:
    last_step = _LAST_POSITION.search(words(element, "path"))
    return int(last_step[1]) if last_step else None


def _is_a_control(element: Payload) -> bool:
    return words(element, "tag").lower() in _CONTROL_TAGS or bool(_CONTROL_CLASS.search(words(element, "cls")))


def _is_a_backdrop(sized: Payload) -> bool:
    share = as_dict(sized.get("box")).get("viewportPct")
    return isinstance(share, int | float) and share > _MOST_OF_THE_SCREEN


def _name_of_the_cover(element: Payload) -> str:
    """As a selector, since it is mostly invisible and has no words."""
    tag = words(element, "tag").lower() or "something"
    if id_ := words(element, "id"):
        return f"{tag}#{id_}"
    first_class = words(element, "cls").partition(" ")[0]
    return f"{tag}.{first_class}" if first_class else f"a {tag}"
