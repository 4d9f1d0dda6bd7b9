"""What a box's style says about its place. No pixel is ever worked out: these are hints."""

from __future__ import annotations

import re

from trailview.model.page import Box

_NUMBER = re.compile(r"-?(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})")
_SPAN = re.compile(r"span\s+(\d{1,3})")
_REPEAT = re.compile(r"repeat\(\s*(\d{1,3})\s*,")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST_VALUE = 500
_FULL_HEIGHTS = ("100%", "100vh", "100dvh")
_FULL_WIDTHS = ("100%", "100vw")
_PLACE_IN_SHORTHAND = {"top": (0, 0, 0, 0), "right": (0, 1, 1, 1), "bottom": (0, 0, 2, 2), "left": (0, 1, 1, 3)}
_FAR_RIGHT = 1e9
MIDDLE = _FAR_RIGHT / 2
WHOLE = 100.0  # Per cent.


def _number(value: str) -> float | None:
    match = _NUMBER.match(value)
    return float(match[0]) if match else None


def _side(shorthand: str, side: str) -> str:
    values = _BRACKETED.sub("", shorthand[:_LONGEST_VALUE]).split()[:4]
    if not values:
        return ""
    return values[_PLACE_IN_SHORTHAND[side][len(values) - 1]]


def has_room_at(box: Box, side: str) -> bool:
    """Whether a margin or padding keeps it apart from its neighbour on that side."""
    for name in ("margin", "padding"):
        value = box.style.get(f"{name}-{side}") or _side(box.style.get(name, ""), side)
        if value.startswith(("calc", "var")) or (_number(value) or 0) > 0:
            return True
    return False


def _offset(box: Box, side: str) -> float | None:
    value = box.style.get(side) or _side(box.style.get("inset", ""), side)
    return 0 if value.startswith(("calc", "var")) else _number(value)


def panel_place(box: Box) -> float | None:
    """Orders side panels from left to right. None for a box that is not one."""
    if box.style.get("position") not in ("absolute", "fixed") or not _is_full_height(box):
        return None
    left = _offset(box, "left")
    right = _offset(box, "right")
    if box.style.get("width") in _FULL_WIDTHS or left == right == 0:
        return None
    if left is not None:
        return left
    if right is not None:
        return _FAR_RIGHT - right
    return 0 if "width" in box.style else None


def is_pushed_down(box: Box) -> bool:
    """Whether it fills its parent but for a strip at the top, where its siblings then stand."""
    if box.style.get("position") != "absolute" or not _is_full_height(box):
        return False
    return _offset(box, "top") not in (None, 0)


def anchors_its_content(box: Box) -> bool:
    """Whether what is placed absolutely in it belongs to one spot of the page, rather than to the window."""
    if box.style.get("position", "static") == "static" or box.tag in ("html", "body"):
        return False
    return not _is_full_height(box) or panel_place(box) is not None


def is_pinned(box: Box) -> bool:
    """Whether it is placed absolutely at the top or the bottom, without reaching from one to the other."""
    if box.style.get("position") != "absolute" or _is_full_height(box):
        return False
    return _offset(box, "top") is not None or _offset(box, "bottom") is not None


def _is_full_height(box: Box) -> bool:
    if box.style.get("height") in _FULL_HEIGHTS:
        return True
    return _offset(box, "top") is not None and _offset(box, "bottom") is not None


def percent_width(box: Box) -> float:
    """0 where the width is not given in per cent."""
    for name in ("flex-basis", "width"):
        value = box.style.get(name, "")
        if value.endswith("%"):
            return _number(value) or 0
    return 0


def grid_columns(box: Box) -> int | None:
    """None where there are as many as fit."""
    template = box.style.get("grid-template-columns", "")[:_LONGEST_VALUE]
    if "auto-fi" in template:
        return None
    repeats = sum(int(count) - 1 for count in _REPEAT.findall(template))
    while _BRACKETED.search(template):
        template = _BRACKETED.sub("", template)
    return max(len(template.split()) + repeats, 1)


def grid_span(box: Box, columns: int) -> int:
    place = box.style.get("grid-column", "")
    if span := _SPAN.search(place):
        return max(1, min(int(span[1]), columns))
    return columns if place.endswith("-1") else 1


def count_in(box: Box, attribute: str, *, most: int) -> int:
    """A number such as `colspan`. 1 where it is missing or makes no sense."""
    count = _number(box.attributes.get(attribute, "").strip()) or 1
    return max(1, min(int(count), most))
