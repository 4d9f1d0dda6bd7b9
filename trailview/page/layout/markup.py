"""What tags, roles and purposes mean for the layout."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.page import Box, Purpose
from trailview.page.layout import geometry
from trailview.page.layout.arranging import is_header_cell
from trailview.page.layout.controls import is_disabled, is_dropdown, starts_with_words
from trailview.page.layout.parts import Indented, Part, Stack, Underlined
from trailview.page.layout.rows import Ink, Row, Run, border, row_of, spaces

_INK_OF_PURPOSE = {
    Purpose.HEADING: Ink.HEADING,
    Purpose.LINK: Ink.LINK,
    Purpose.BUTTON: Ink.CONTROL,
    Purpose.FIELD: Ink.CONTROL,
    Purpose.SELECT: Ink.CONTROL,
    Purpose.CHECKBOX: Ink.CONTROL,
    Purpose.RADIO: Ink.CONTROL,
    Purpose.MESSAGE: Ink.MESSAGE,
}
_STRONG_TAGS = frozenset(("b", "strong", "dt", "legend", "caption", "summary"))
_SPACED_TAGS = frozenset(
    "p pre blockquote table dl figure fieldset form nav header footer main section article".split()
)
_LIST_TAGS = ("ul", "ol", "menu")
_PADDED_WORD_TAGS = ("mark", "code", "kbd")  # Their padding is for a background, and parts no words.
_TABLE_ROLES = ("table", "grid", "treegrid")
UNRECORDED_TAGS = ("canvas", "video", "iframe")
_LANDMARK_TAGS = ("main", "form", "nav", "header", "aside")
_HIGHEST_START = 10**9


class Setting(NamedTuple):
    """What a box takes over from those around it."""

    ascii_only: bool
    ink: Ink = Ink.PLAIN
    depth: int = 0
    is_over_page: bool = False
    is_anchored: bool = False
    is_in_front: bool = False
    is_in_button: bool = False
    is_in_list: bool = False


def setting_in(box: Box, outer: Setting) -> Setting:
    # Applications also fix their bars, or their whole frame, to the window. A message in those is no toast.
    is_over_page = (outer.is_over_page or _lies_over_page(box, outer)) and box.tag not in _LANDMARK_TAGS
    return Setting(
        ascii_only=outer.ascii_only,
        ink=_ink_in(box, outer.ink),
        depth=outer.depth + 1,
        is_over_page=is_over_page,
        is_anchored=outer.is_anchored or geometry.anchors_its_content(box),
        is_in_front=outer.is_in_front or is_in_front(box, outer),
        is_in_button=outer.is_in_button or box.purpose is Purpose.BUTTON,
        is_in_list=outer.is_in_list or box.tag == "li",
    )


def _ink_in(box: Box, outer: Ink) -> Ink:
    if box.purpose is Purpose.DIALOG:
        return Ink.PLAIN
    if outer is Ink.FAINT or is_disabled(box):
        return Ink.FAINT
    if box.purpose is not Purpose.NONE:
        return _INK_OF_PURPOSE.get(box.purpose, outer)
    if outer is Ink.PLAIN and (box.tag in _STRONG_TAGS or is_header_cell(box)):
        return Ink.STRONG
    return outer


def _is_fixed(box: Box) -> bool:
    return box.style.get("position") == "fixed"


def _lies_over_page(box: Box, outer: Setting) -> bool:
    return _is_fixed(box) or (not outer.is_anchored and geometry.is_pinned(box))


def is_in_front(box: Box, outer: Setting) -> bool:
    """A dialog or a toast. One within another is only a piece of it, unless it is placed on its own."""
    if box.purpose is Purpose.DIALOG:
        return not outer.is_in_front or _is_fixed(box) or box.tag == "dialog"
    if box.purpose is Purpose.MESSAGE:
        return _lies_over_page(box, outer) or (outer.is_over_page and not outer.is_in_front)
    return False


def is_floating(box: Box) -> bool:
    return box.style.get("float", "none") != "none"


def is_out_of_flow(box: Box) -> bool:
    return box.style.get("position") in ("absolute", "fixed") or is_floating(box)


def is_table(box: Box) -> bool:
    return box.style["display"] in ("table", "inline-table") or box.attributes.get("role") in _TABLE_ROLES


def is_table_row(box: Box) -> bool:
    return box.style["display"] == "table-row" or box.attributes.get("role") == "row"


def is_running_text(box: Box, outer: Setting) -> bool:
    """Whether its children simply go on in the line of its parent."""
    if box.style["display"] not in ("inline", "contents") or is_out_of_flow(box):
        return False
    if box.purpose is Purpose.LINK:
        return starts_with_words(box)
    if box.purpose is Purpose.MESSAGE:
        return not is_in_front(box, outer)
    return box.purpose is Purpose.NONE and not _has_own_shape(box)


def _has_own_shape(box: Box) -> bool:
    """A custom element is inline unless styled otherwise, even where it holds a whole application."""
    if is_table(box) or is_table_row(box) or is_dropdown(box):
        return True
    return any(isinstance(child, Box) and geometry.panel_place(child) is not None for child in box.children)


def stands_apart(box: Box, side: str) -> bool:
    return box.tag not in _PADDED_WORD_TAGS and geometry.has_room_at(box, side)


def set_off(box: Box, part: Part, outer: Setting) -> Part:
    """With the indent, the underline and the blank lines that its tag calls for."""
    if box.tag == "h1":
        part = Underlined(part)
    elif box.tag == "blockquote":
        part = Indented(border("│ "), part)
    elif box.tag == "dd":
        part = Indented(spaces(2), part)
    return Stack([part], is_spaced=True) if _is_spaced(box, outer) else part


def _is_spaced(box: Box, outer: Setting) -> bool:
    if outer.is_in_list or outer.is_in_button:
        return False
    return box.tag in _SPACED_TAGS or box.tag in _LIST_TAGS or box.purpose is Purpose.HEADING


class Markers:
    """The bullets or numbers of one list."""

    def __init__(self, parent: Box) -> None:
        self._parent = parent
        self._count = 0

    def next_for(self, item: Box) -> Row | None:
        if item.style["display"] != "list-item" or item.tag == "summary":
            return None
        self._count += 1
        kind = item.style.get("list-style-type", "disc")
        if kind == "none":
            return None
        if not kind.startswith(("decimal", "lower-", "upper-")):
            return row_of(Run("• "))
        first = geometry.count_in(self._parent, "start", most=_HIGHEST_START)
        return row_of(Run(f"{first + self._count - 1}. "))
