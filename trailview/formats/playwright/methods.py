"""The calls that act on a page, and their words."""

from __future__ import annotations

from typing import NamedTuple

from trailview.formats.playwright.calls import Call
from trailview.formats.playwright.names import Kind


class Verb(NamedTuple):
    label: str
    told: str


_CLICK = Verb("click", "Clicked")
_TAP = Verb("tap", "Tapped")
_PRESS = Verb("press", "Pressed")

ON_AN_ELEMENT = {
    "click": _CLICK,
    "mouseClick": _CLICK,
    "dblclick": Verb("click", "Double-clicked"),
    "tap": _TAP,
    "touchscreenTap": _TAP,
    "check": Verb("tick", "Ticked"),
    "uncheck": Verb("untick", "Unticked"),
    "hover": Verb("hover", "Hovered over"),
    "dragAndDrop": Verb("drag", "Dragged"),
    "dispatchEvent": Verb("fire", "Fired an event at"),
}
ON_THE_PAGE = {
    "goto": Verb("go to", "Went to"),
    "reload": Verb("reload", "Reloaded"),
    "goBack": Verb("back", "Went back from"),
    "goForward": Verb("forward", "Went forward from"),
    "setContent": Verb("set", "Set the content of"),
    "fetch": Verb("send", "Sent"),
    "press": _PRESS,
    "keyboardPress": _PRESS,
}
TYPING = ("fill", "type", "keyboardType", "keyboardInsertText")
CHOOSING = ("selectOption", "setInputFiles", "setInputFilePaths")

_SETTING_UP = ("newPage", "newContext", "launch", "close", "dispose")
_BY_CATEGORY = {
    "expect": Kind.CHECK,
    "test.step": Kind.STEP,
    "hook": Kind.HOOK,
    "fixture": Kind.HOOK,
    "attach": Kind.HOOK,
    "test.attach": Kind.HOOK,
}


def kind_of(call: Call) -> Kind:
    """What a hook or a fixture does to the page, such as signing in, is no background."""
    if kind := _BY_CATEGORY.get(call.category):
        return kind
    if call.method in TYPING or call.method in CHOOSING:
        return Kind.INPUT
    if call.method in ON_AN_ELEMENT or call.method in ON_THE_PAGE:
        return Kind.ACTION
    is_in_a_hook = call.parent is not None and call.parent.category in ("hook", "fixture")
    return Kind.HOOK if is_in_a_hook or call.method in _SETTING_UP else Kind.CALL
