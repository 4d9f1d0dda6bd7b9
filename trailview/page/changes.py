"""Which lines of text one state of a page has and another lacks."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.page import Box, Purpose, Words
from trailview.page.words import is_block, text_of

_OWN_LINE = (Purpose.MESSAGE, Purpose.BUTTON, Purpose.SELECT)
_IN_PROSE = (Purpose.NONE, Purpose.LINK)


class Setting(NamedTuple):
    """The boxes that a line stands in."""

    line: Box
    message: Box | None = None  # The outermost.
    new_dialog: Box | None = None
    new_popup: Box | None = None  # It lies over the page, but does not call itself a dialog.
    is_prose: bool = True  # It is in no control, heading, list, table or tooltip.

    def entering(self, box: Box, *, is_new: bool) -> Setting:
        position = box.style.get("position")
        is_a_tooltip = position == "absolute" or box.attributes.get("role") == "tooltip"
        floats = is_a_tooltip or position == "fixed"
        begins_a_line = _begins_a_line(box)
        if box.purpose is Purpose.NONE and not begins_a_line and not floats:
            return self
        is_listed = box.style["display"] in ("list-item", "table-row")
        is_prose = self.is_prose and box.purpose in _IN_PROSE and not (is_listed or is_a_tooltip)
        line = box if begins_a_line else self.line
        inner = Setting(line, self.message, self.new_dialog, new_popup=self.new_popup, is_prose=is_prose)
        if box.purpose is Purpose.MESSAGE and self.message is None:
            return inner._replace(message=box)
        if box.purpose is Purpose.DIALOG and is_new and self.new_dialog is None:
            return inner._replace(new_dialog=box)
        if floats and is_new and self.new_popup is None:
            return inner._replace(new_popup=box)
        return inner


class NewLine(NamedTuple):
    text: str
    word_ids: list[int]  # Of those of its words that are new.
    setting: Setting


class Change(NamedTuple):
    came: list[NewLine]
    went: list[NewLine]


def change_between(old: Box | None, new: Box) -> Change:
    """A line that was only built anew, as frameworks do, has neither come nor gone."""
    if old is not None and _have_the_same_words(old, new):
        return Change([], [])
    came = _lines_lacking_in(old, new)
    went = [] if old is None else _lines_lacking_in(new, old)
    if came and all(line.setting.message for line in came):  # Then the page is saying it again.
        return Change(came, went)
    rebuilt = {line.text for line in came} & {line.text for line in went}
    return Change(
        came=[line for line in came if line.text not in rebuilt],
        went=[line for line in went if line.text not in rebuilt],
    )


def _have_the_same_words(old: Box | Words, new: Box | Words) -> bool:
    """Node for node, as after most changes to an attribute."""
    if isinstance(old, Words) or isinstance(new, Words):
        return old == new
    if old is new:
        return True
    is_the_same_node = old.id == new.id and len(old.children) == len(new.children)
    return is_the_same_node and all(map(_have_the_same_words, old.children, new.children))


def _lines_lacking_in(other: Box | None, box: Box) -> list[NewLine]:
    lines: dict[Box, NewLine] = {}
    if other is None:
        _collect_all(box, Setting(box), lines)
    else:
        _collect(other, box, Setting(box), lines)
    return list(lines.values())


def _collect(other: Box, box: Box, setting: Setting, lines: dict[Box, NewLine]) -> None:
    shared = set(other.children)
    differing = [child for child in box.children if child not in shared]
    counterparts = {child.id: child for child in shared.difference(box.children) if isinstance(child, Box)}
    for child in differing:
        if isinstance(child, Words):
            _add_words(child, setting, lines)
        elif child.id in counterparts:
            _collect(counterparts[child.id], child, setting.entering(child, is_new=False), lines)
        else:
            _collect_all(child, setting.entering(child, is_new=True), lines)


def _collect_all(box: Box, setting: Setting, lines: dict[Box, NewLine]) -> None:
    for child in box.children:
        if isinstance(child, Words):
            _add_words(child, setting, lines)
        elif child.children:
            _collect_all(child, setting.entering(child, is_new=True), lines)


def _add_words(words: Words, setting: Setting, lines: dict[Box, NewLine]) -> None:
    if not words.text.strip():
        return
    if setting.line not in lines:
        text = text_of(setting.line, includes=_is_within_a_line)
        lines[setting.line] = NewLine(text, [], setting)
    lines[setting.line].word_ids.append(words.id)


def _is_within_a_line(box: Box) -> bool:
    return not _begins_a_line(box)


def _begins_a_line(box: Box) -> bool:
    return box.purpose in _OWN_LINE or is_block(box)
