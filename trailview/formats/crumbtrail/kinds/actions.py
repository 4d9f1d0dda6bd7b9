"""What the user did."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.covering import covered_by_a_click
from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.wording import (
    LONGEST_TYPED_VALUE,
    Payload,
    after,
    element_key,
    element_name,
    first_of,
    is_masked,
    joined,
    spoken,
    words,
)
from trailview.formats.secret_fields import names_a_secret
from trailview.model.events import Role, Trait
from trailview.model.facts import Aim, Echo, Fact, FieldChange, Typing, Wording
from trailview.model.json import Json
from trailview.model.page import Control, Purpose
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import origin_of, route, without_origin
from trailview.text.words import one_line

_ACTION = Reading(Role.ACTION)
_BY_SCRIPT = Reading(Role.OTHER)
_TYPING = Reading(Role.INPUT)
_BY_THE_PAGE = Reading(Role.NOTE)
_NO_TAP = ("move", "cancel")
_END_OF_A_TAP = ("end", "up", "release", "pressOut")
_CHOSEN_NOT_TYPED = ("checkbox", "radio", "range")
_CLICKED_NOT_TYPED = ("checkbox", "radio", "button", "submit", "reset", "image", "file")
_TAKING_INPUT = (Purpose.FIELD, Purpose.SELECT)
_CONTROLS = (*_TAKING_INPUT, Purpose.BUTTON, Purpose.LINK, Purpose.CHECKBOX, Purpose.RADIO)
_LONGEST_SHOWN_VALUE = 200


def read_click(d: Payload) -> Reading:
    """A script's click is at no place and on nothing that has a size. A key's is at no place, but on something."""
    box = as_dict(d.get("box"))
    is_scripted = d.get("pos") == [0, 0] and not (box.get("w") or box.get("h"))
    return _BY_SCRIPT if is_scripted else _ACTION


def click(entry: Entry, control: Control | None = None) -> Fact:
    element = _clicked_element(entry.d)
    name = _name_of(element, control)
    if entry.shape.role is not Role.ACTION:
        return Fact(Wording("script", f"clicks {name}"), subject=name, key=f"script {element_key(element)}")
    aim = _aim_of_a_click(entry.d, element, control)
    if aim.covers is not None and not aim.text:  # The nearest words are not its own.
        name = aim.covers.by
    return Fact(Wording("click", name, f"Clicked {name}"), subject=name, key=f"click {element_key(element)}", aim=aim)


def _aim_of_a_click(d: Payload, element: Json, control: Control | None) -> Aim:
    is_on_a_control = control is not None and control.purpose in _CONTROLS
    return _aim_at(element, control)._replace(
        lacks_pointer=d.get("pos") == [0, 0],
        covers=None if is_on_a_control else covered_by_a_click(d),
        promises_effect=control is not None and control.promises_effect,
    )


def _clicked_element(d: Payload) -> Json:
    """A web component gets the click, and `deep` is what was hit inside it. The replay knows only the former."""
    host = as_dict(d.get("el"))
    deep = as_dict(d.get("deep"))
    if not deep:
        return d.get("el")
    has_a_name = element_name(deep) != words(deep, "tag").lower()
    has_words = element_name(deep).startswith('"') or not element_name(host).startswith('"')
    described = deep if has_a_name and has_words else host
    return described | {"tag": host.get("tag"), "path": joined(element_key(host), element_key(deep))}


def read_touch(d: Payload) -> Reading:
    return Reading(Role.OTHER) if d.get("phase") in _NO_TAP else _ACTION


def touch(entry: Entry) -> Fact:
    d = entry.d
    element = as_dict(d.get("el"))
    point = f"{words(d, 'x')}, {words(d, 'y')}" if "x" in d else ""
    name = element_name(element) if element else joined("the screen", after("at", point))
    if entry.shape.role is not Role.ACTION:
        return Fact(Wording("touch", joined(words(d, "phase"), name)), subject=name)
    place = joined(element_key(element), words(element, "ancestryHash")) if element else point
    is_held = "long" in words(d, "phase").lower()
    return Fact(
        Wording("hold", name, f"Pressed and held {name}") if is_held else Wording("tap", name, f"Tapped {name}"),
        subject=name,
        key=f"tap {element_key(element)}",
        detail=Echo() if d.get("phase") in _END_OF_A_TAP else None,
        aim=Aim("", place, text=words(element, "label")),
    )


def read_input(d: Payload) -> Reading:
    if d.get("ev") == "state":
        return _BY_THE_PAGE
    return _ACTION if d.get("ev") == "submit" else _TYPING


def input_(entry: Entry, control: Control | None = None) -> Fact:
    element = entry.d.get("el")
    name = _name_of(element, control)
    if entry.shape.role is Role.ACTION:
        form = "a form" if name == "form" else f"form {name}"
        wording = Wording("submit", form, f"Submitted {form}")
        return Fact(wording, subject=name, key=f"submit {element_key(element)}", detail=Echo())
    value = as_text(entry.d.get("val"))[:LONGEST_TYPED_VALUE]
    if entry.shape.role is Role.NOTE:
        return _changed_by_the_page(entry.d, name, value)
    choice = None if control is None else _choice_wording(control, name)
    is_hidden = choice is None and (is_masked(value) or "valSummary" in entry.d)
    return Fact(
        choice or _input_wording(as_dict(element), name, value),
        subject=name,
        key=f"type {element_key(element)}",
        detail=Typing(choice.label if choice else value, is_masked=is_hidden),
        aim=_aim_at(element, control),
    )


def _changed_by_the_page(d: Payload, name: str, value: str) -> Fact:
    field = element_key(d.get("el"))
    is_hidden = bool(value) and (is_masked(value) or "valSummary" in d)
    text = f'sets {name} to "{one_line(value, _LONGEST_SHOWN_VALUE)}"' if value else f"clears {name}"
    change = FieldChange(f"type {field}", value, is_masked=is_hidden)
    return Fact(Wording("page", text), subject=name, key=f"page sets {field}", detail=change)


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
    is_secret = is_a_secret_field(described)
    if control is not None:
        return Aim(tag, control.place, takes_input=control.purpose in _TAKING_INPUT, text=text, is_secret=is_secret)
    is_a_field = tag in ("input", "textarea", "select") and words(described, "type") not in _CLICKED_NOT_TYPED
    return Aim(tag, element_key(element), takes_input=is_a_field, text=text, is_secret=is_secret)


def is_a_secret_field(element: Payload) -> bool:
    """A password that the user chose to see is of the type `text`, so the field's names count too."""
    if words(element, "tag").lower() not in ("input", "") or words(element, "type") in _CLICKED_NOT_TYPED:
        return False
    return names_a_secret(words(element, "type", "name", "id", "autocomplete", "testID"))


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
    target = first_of(entry.d, "to", "name", "path", "screen", "route", "url")
    is_deep_link = "://" in target and "to" not in entry.d and not target.startswith("http")  # Its host is a screen.
    page = target if is_deep_link else without_origin(target)
    if not target:
        page = "a screen without a name"
    transition = first_of(entry.d, "tr", "action")
    text = page if transition in ("", "push") else joined(page, f"({transition})")
    fact = Fact(Wording("open", text), subject=page, key=f"open {route(target)}")
    if transition == "remove":  # A screen beneath the one that is shown.
        return fact._replace(wording=Wording("close", page), key=f"close {route(target)}")
    if transition == "replace" and words(entry.d, "from") == target:  # As a router does on starting.
        return fact
    if lead := _navigation_by_the_user(entry.d, transition):
        return fact._replace(wording=Wording("open", text, f"{lead} {page}"))
    return fact._replace(wording=Wording("open", text, f"Opened {page}"), detail=Echo())


def _navigation_by_the_user(d: Payload, transition: str) -> str:
    """How it is told where it does not follow from a click in the app."""
    if d.get("navType") == "reload":
        return "Reloaded"
    if transition == "pop":
        return "Went back to"
    if d.get("source") in ("launch-url", "appUrlOpen"):
        return "Opened the app by a link to"
    return ""


def back_button(entry: Entry) -> Fact:
    name = spoken(words(entry.d, "action")) or "back"
    text = f"the {name} button"
    return Fact(Wording("press", text, f"Pressed {text}"), subject=text, key=f"press {name}")
