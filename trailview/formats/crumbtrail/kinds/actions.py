"""What the user did, and the notes that a story tells beside it."""

from __future__ import annotations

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
from trailview.model.events import Role
from trailview.model.facts import Echo, Fact, Typing, Wording
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import route, without_origin
from trailview.text.words import one_line

_SUBMIT = Reading(Role.ACTION)
_TYPING = Reading(Role.INPUT)
_CHOSEN_NOT_TYPED = ("checkbox", "radio", "range")
_LONGEST_SHOWN_VALUE = 200


def click(entry: Entry) -> Fact:
    element = entry.d.get("el")
    name = element_name(element)
    return Fact(Wording("click", name, f"Clicked {name}"), subject=name, key=f"click {element_key(element)}")


def read_input(d: Payload) -> Reading:
    return _SUBMIT if d.get("ev") == "submit" else _TYPING


def input_(entry: Entry) -> Fact:
    element = entry.d.get("el")
    name = element_name(element)
    if entry.shape.role is Role.ACTION:
        wording = Wording("submit", f"form {name}", f"Submitted form {name}")
        return Fact(wording, subject=name, key=f"submit {element_key(element)}", detail=Echo())
    value = as_text(entry.d.get("val"))[:LONGEST_TYPED_VALUE]
    return Fact(
        _input_wording(as_dict(element), name, value),
        subject=name,
        key=f"type {element_key(element)}",
        detail=Typing(value, is_masked=is_masked(value) or "valSummary" in entry.d),
    )


def _input_wording(element: Payload, name: str, value: str) -> Wording:
    shown = f'"{one_line(value, _LONGEST_SHOWN_VALUE)}"'
    text = f"{shown} in {name}"
    if words(element, "tag") == "SELECT" or words(element, "type") in _CHOSEN_NOT_TYPED:
        return Wording("set", text, f"Set {name} to {shown}")
    if not value:
        return Wording("type", text, f"Cleared {name}")
    return Wording("type", text, f"Typed {shown} into {name}")


def navigation(entry: Entry) -> Fact:
    target = first_of(entry.d, "to", "name", "screen", "route", "url")
    page = without_origin(target)
    transition = words(entry.d, "tr")
    text = page if transition in ("", "push") else joined(page, f"({transition})")
    key = f"open {route(target)}"
    if entry.d.get("navType") == "reload":
        return Fact(Wording("open", text, f"Reloaded {page}"), subject=page, key=key)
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
