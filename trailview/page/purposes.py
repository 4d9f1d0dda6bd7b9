"""What an element is to a reader. Its ARIA role says so best, then its tag, and then the words in its classes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from trailview.model.page import Purpose


def _table(names_by_purpose: Mapping[Purpose, str]) -> dict[str, Purpose]:
    return {name: purpose for purpose, names in names_by_purpose.items() for name in names.split()}


_BY_ROLE = _table(
    {
        Purpose.HEADING: "heading",
        Purpose.LINK: "link",
        Purpose.BUTTON: "button tab menuitem option",
        Purpose.CHECKBOX: "checkbox switch menuitemcheckbox",
        Purpose.RADIO: "radio menuitemradio",
        Purpose.IMAGE: "img",
        Purpose.DIALOG: "dialog alertdialog",
        Purpose.MESSAGE: "alert status",
    }
)
_BY_TAG = _table(
    {
        Purpose.HEADING: "h1 h2 h3 h4 h5 h6",
        Purpose.LINK: "a",
        Purpose.BUTTON: "button summary",
        Purpose.FIELD: "textarea",
        Purpose.SELECT: "select",
        Purpose.IMAGE: "img",
        Purpose.DIALOG: "dialog",
        Purpose.MESSAGE: "output mat-error",
    }
)
_BY_INPUT_TYPE = _table(
    {Purpose.BUTTON: "button submit reset image file", Purpose.CHECKBOX: "checkbox", Purpose.RADIO: "radio"}
)
_DIALOG_CLASS = re.compile(r"(?<!\S)(?:modal|dialog)(?!\S)")
# A class with a colon is a utility for some state, and `has-error` or `is-error` is on the group around a field.
_MESSAGE_CLASS = re.compile(
    r"(?<!\S)(?!has-|is-)[^\s:]{0,60}?(?<![a-z])"
    r"(?:alert|toast|snack-?bar|notification|flash|error|(?:in)?valid-feedback|validation-message"
    r"|message-notice|message--?(?:success|warning|info)"
    r"|text-(?:danger|destructive|red|rose))s?"
    r"(?:[-_]{0,2}(?:message|msg|text|body|content|box|banner|summary|danger|error|success|warning|info|\d+))?"
    r"(?!\S)",
    re.IGNORECASE,
)
_LONGEST_CLASS_LIST = 1000


def purpose_of(tag: str, attributes: Mapping[str, str]) -> Purpose:
    if tag == "input":
        return _BY_INPUT_TYPE.get(attributes.get("type", "").lower(), Purpose.FIELD)
    stated = _BY_ROLE.get(attributes.get("role", "")) or _BY_TAG.get(tag)
    if stated is not None:
        return stated
    if attributes.get("aria-modal") == "true":
        return Purpose.DIALOG
    if attributes.get("aria-live") in ("polite", "assertive"):
        return Purpose.MESSAGE
    if "class" not in attributes or tag in ("html", "body"):
        return Purpose.NONE
    return _by_classes(attributes["class"][:_LONGEST_CLASS_LIST])


@lru_cache(4096)
def _by_classes(classes: str) -> Purpose:
    if _DIALOG_CLASS.search(classes):
        return Purpose.DIALOG
    return Purpose.MESSAGE if _MESSAGE_CLASS.search(classes) else Purpose.NONE
