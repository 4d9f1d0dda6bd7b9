"""What the user did, and the notes that a story tells beside it."""

from __future__ import annotations

import re

from trailview.formats.crumbtrail.kinds.covering import covered_by_a_click
from trailview.formats.crumbtrail.kinds.entry import Entry, Reading, Teller
from trailview.formats.crumbtrail.wording import (
    LONGEST_TYPED_VALUE,
    Payload,
    element_key,
    element_name,
    first_of,
    is_masked,
    joined,
    pairs,
    words,
)
from trailview.model.events import Role, Trait
from trailview.model.facts import Aim, Echo, Fact, Typing, Wording
from trailview.model.json import Json
from trailview.model.page import Control, Purpose
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import origin_of, route, without_origin
from trailview.text.words import one_line

_ACTION = Reading(Role.ACTION)
_BY_SCRIPT = Reading(Role.OTHER)
_TYPING = Reading(Role.INPUT)
_CHOSEN_NOT_TYPED = ("checkbox", "radio", "range")
_CLICKED_NOT_TYPED = ("checkbox", "radio", "button", "submit", "reset", "image", "file")
_TAKING_INPUT = (Purpose.FIELD, Purpose.SELECT)
_CONTROLS = (*_TAKING_INPUT, Purpose.BUTTON, Purpose.LINK, Purpose.CHECKBOX, Purpose.RADIO)
_SECRET_NAMES = (
    r"passw(?:or)?d|pass.?(?:code|phrase)|one.?time|(?:verification|sms|auth|login).?code"
    r"|(?<![a-z])(?:pass|pwd|pw|pin|t?otp|2fa|mfa)(?![a-z])"
)
_LONGEST_SHOWN_VALUE = 200


def read_click(d: Payload) -> Reading:
    """A script's click is at no place and on nothing that has a size. A key's is at no place, but on something."""
    box = as_dict(d.get("box"))
    is_scripted = d.get("pos") == [0, 0] and not (box.get("w") or box.get("h"))
    return _BY_SCRIPT if is_scripted else _ACTION


def click(entry: Entry, control: Control | None = None) -> Fact:
    element = entry.d.get("el")
    name = _name_of(element, control)
    if entry.shape.role is not Role.ACTION:
        return Fact(Wording("script", f"clicks {name}"), subject=name, key=f"script {element_key(element)}")
    return Fact(
        Wording("click", name, f"Clicked {name}"),
        subject=name,
        key=f"click {element_key(element)}",
        aim=_aim_of_a_click(entry.d, element, control),
    )


def _aim_of_a_click(d: Payload, element: Json, control: Control | None) -> Aim:
    is_on_a_control = control is not None and control.purpose in _CONTROLS
    return _aim_at(element, control)._replace(
        lacks_pointer=d.get("pos") == [0, 0],
        covers=None if is_on_a_control else covered_by_a_click(d),
        promises_effect=control is not None and control.promises_effect,
    )


def read_input(d: Payload) -> Reading:
    return _ACTION if d.get("ev") == "submit" else _TYPING


def input_(entry: Entry, control: Control | None = None) -> Fact:
    element = entry.d.get("el")
    name = _name_of(element, control)
    if entry.shape.role is Role.ACTION:
        form = "a form" if name == "form" else f"form {name}"
        wording = Wording("submit", form, f"Submitted {form}")
        return Fact(wording, subject=name, key=f"submit {element_key(element)}", detail=Echo())
    value = as_text(entry.d.get("val"))[:LONGEST_TYPED_VALUE]
    choice = None if control is None else _choice_wording(control, name)
    is_hidden = choice is None and (is_masked(value) or "valSummary" in entry.d)
    return Fact(
        choice or _input_wording(as_dict(element), name, value),
        subject=name,
        key=f"type {element_key(element)}",
        detail=Typing(choice.label if choice else value, is_masked=is_hidden),
        aim=_aim_at(element, control),
    )


def named(entry: Entry, control: Control) -> Fact:
    tell = input_ if entry.shape.role is Role.INPUT else click
    return tell(entry, control)


def _name_of(element: Json, control: Control | None) -> str:
    if control is None:
        return element_name(element)
    name = f'"{control.name}"' if control.name else element_name(element)
    return f'{name} in the row "{control.row}"' if control.row else name


def _aim_at(element: Json, control: Control | None) -> Aim:
    described = as_dict(element)
    tag = words(described, "tag").lower()
    text = words(described, "txt")
    is_secret = _is_secret(described)
    if control is not None:
        return Aim(tag, control.place, takes_input=control.purpose in _TAKING_INPUT, text=text, is_secret=is_secret)
    is_a_field = tag in ("input", "textarea", "select") and words(described, "type") not in _CLICKED_NOT_TYPED
    return Aim(tag, element_key(element), takes_input=is_a_field, text=text, is_secret=is_secret)


def _is_secret(element: Payload) -> bool:
    """A password that the user chose to see is of the type `text`, so the field's names count too."""
    if words(element, "tag").lower() not in ("input", "") or words(element, "type") in _CLICKED_NOT_TYPED:
        return False
    names = words(element, "type", "name", "id", "autocomplete", "testID")
    return re.search(_SECRET_NAMES, re.sub("(?<=[a-z])(?=[A-Z])", " ", names).lower()) is not None


def _choice_wording(control: Control, name: str) -> Wording | None:
    """The event has only a box's value, which is the same on and off."""
    if control.is_checked is None:
        return None
    if control.purpose is Purpose.RADIO:
        return Wording("choose", name, f"Chose {name}")
    if control.is_checked:
        return Wording("tick", name, f"Ticked {name}")
    return Wording("untick", name, f"Unticked {name}")


def _input_wording(element: Payload, name: str, value: str) -> Wording:
    shown = f'"{one_line(value, _LONGEST_SHOWN_VALUE)}"'
    text = f"{shown} in {name}"
    if words(element, "tag") == "SELECT" or words(element, "type") in _CHOSEN_NOT_TYPED:
        return Wording("set", text, f"Set {name} to {shown}")
    if not value:
        return Wording("type", text, f"Cleared {name}")
    return Wording("type", text, f"Typed {shown} into {name}")


def read_navigation(d: Payload) -> Reading:
    is_in_a_frame = as_dict(d.get("frame")).get("top") is False
    if d.get("tr") == "init" and not is_in_a_frame:
        return Reading(Role.NAVIGATION, trait=Trait.PAGE_LOAD)
    return Reading(Role.NAVIGATION)


def navigation(entry: Entry) -> Fact:
    return _visit(entry)._replace(origin=origin_of(first_of(entry.d, "to", "url")))


def _visit(entry: Entry) -> Fact:
    target = first_of(entry.d, "to", "name", "screen", "route", "url")
    page = without_origin(target)
    transition = words(entry.d, "tr")
    text = page if transition in ("", "push") else joined(page, f"({transition})")
    key = f"open {route(target)}"
    if entry.d.get("navType") == "reload":
        return Fact(Wording("open", text, f"Reloaded {page}"), subject=page, key=key)
    if transition == "replace" and words(entry.d, "from") == target:  # As a router does on starting.
        return Fact(Wording("open", text), subject=page, key=key)
    if transition == "pop":
        return Fact(Wording("open", text, f"Went back to {page}"), subject=page, key=key)
    return Fact(Wording("open", text, f"Opened {page}"), subject=page, key=key, detail=Echo())


def flag(entry: Entry) -> Fact:
    note = words(entry.d, "note")
    quoted = f': "{note}"' if note and not is_masked(note) else ""
    return Fact(Wording("report", f"a bug was flagged{quoted}", f"Reported a bug{quoted}"), key="report")


def gap(entry: Entry) -> Fact:
    text = words(entry.d, "surface", "reason", "detail")
    return Fact(Wording("gap", text, f"The recording has a gap here ({text or 'no reason given'})"), key="gap")


def change_of_state(label: str, lead: str) -> Teller:
    def tell(entry: Entry) -> Fact:
        text = first_of(entry.d, "state", "status") or pairs(entry.d)
        return Fact(Wording(label, text, f"{lead}: {text}"), key=f"{label} {text}")

    return tell
