"""From boxes to parts. What was built for a box is kept for as long as the box stays the same object."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from trailview.model.page import Box, Purpose, Words
from trailview.page.layout import arranging, geometry, markup
from trailview.page.layout.arranging import Item
from trailview.page.layout.controls import Controls, descendants, is_dropdown
from trailview.page.layout.flow import Flow
from trailview.page.layout.markup import Setting
from trailview.page.layout.parts import Indented, Part, Rule
from trailview.page.layout.tables import Table

_DEEPEST = 90  # Below this only the words are kept, since each level takes several of Python's frames.
_MOST_KEPT = 30_000


class Front(NamedTuple):
    """A dialog or a toast, taken out of the page to be shown before it."""

    part: Part
    is_dialog: bool


class _Built(NamedTuple):
    box: Box
    setting: Setting
    part: Part | None
    fronts: Sequence[Front]


_kept: dict[int, _Built] = {}  # By the box's id, so that a changed box takes the place of its older self.


def build(root: Box, *, ascii_only: bool) -> tuple[Part | None, list[Front]]:
    builder = _Builder(ascii_only=ascii_only)
    part = builder.part(root, Setting(ascii_only=ascii_only))
    return part, builder.fronts


class _Builder:
    def __init__(self, *, ascii_only: bool) -> None:
        self.fronts: list[Front] = []
        self._ascii_only = ascii_only
        self._controls = Controls(ascii_only=ascii_only)

    def part(self, box: Box, outer: Setting) -> Part | None:
        """None for a box that shows nothing where it stands."""
        built = _kept.get(box.id)
        if built is not None and built.box is box and built.setting == outer:
            self.fronts += built.fronts
            return built.part
        earlier = len(self.fronts)
        inner = markup.setting_in(box, outer)
        part = self._dressed(box, self._content(box, inner), outer, inner)
        if part is not None and markup.is_in_front(box, outer):
            self.fronts.insert(earlier, Front(part, is_dialog=box.purpose is Purpose.DIALOG))
            part = None
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[box.id] = _Built(box, outer, part, fronts=self.fronts[earlier:])
        return part

    def _content(self, box: Box, setting: Setting) -> Part | None:
        if not box.children or box.tag == "select":
            return None
        if setting.depth > _DEEPEST:
            flow = self._new_flow()
            _add_bare_words(flow, box, setting)
            return flow.finish()
        if markup.is_table_row(box):
            return arranging.table_row(self._items(box, setting))
        display = box.style["display"]
        if display.endswith("flex"):
            return arranging.flex(box, self._items(box, setting))
        if display.endswith("grid"):
            return arranging.grid(box, self._items(box, setting))
        return self._flowed(box, setting)

    def _dressed(self, box: Box, content: Part | None, outer: Setting, inner: Setting) -> Part | None:
        if box.tag == "hr":
            return Rule()
        if box.tag in markup.UNRECORDED_TAGS:
            return self._controls.unrecorded(box)
        if is_dropdown(box):
            content = self._controls.button(box, content, inner.ink)
        elif box.purpose is not Purpose.NONE:
            content = self._control(box, content, outer, inner)
        if content is None:
            return None
        if markup.is_table(box):
            content = Table(content)
        return markup.set_off(box, content, outer)

    def _control(self, box: Box, content: Part | None, outer: Setting, inner: Setting) -> Part | None:
        match box.purpose:
            case Purpose.SELECT:
                return self._controls.select(box, inner.ink)
            case Purpose.BUTTON if not outer.is_in_button:
                return self._controls.button(box, content, inner.ink)
            case Purpose.LINK:
                return content or self._controls.name(box, inner.ink)
            case Purpose.FIELD:
                return self._controls.field(box, content, inner.ink)
            case Purpose.CHECKBOX | Purpose.RADIO:
                return self._controls.tick(box, content, inner.ink)
            case Purpose.IMAGE:
                return content or self._controls.image(box, is_in_control=outer.is_in_button)
        return content

    def _items(self, box: Box, setting: Setting) -> list[Item]:
        """Each child as a part of its own. Text nodes that touch are one item."""
        items = []
        for is_text, nodes in groupby(_children(box), key=lambda node: isinstance(node, Words)):
            flow = self._new_flow()
            for node in nodes:
                if isinstance(node, Words):
                    flow.add_text(node.text, setting.ink, node.id, box.style.get("white-space", ""))
                else:
                    items.append(Item(node, self.part(node, setting)))
            if is_text and (text := flow.finish()):
                items.append(Item(None, text))
        return items

    def _flowed(self, box: Box, setting: Setting) -> Part | None:
        placed = []
        in_flow: list[Box | Words] = []
        below: list[Box | Words] = []
        for child in box.children:
            if isinstance(child, Words):
                in_flow.append(child)
            elif (place := geometry.panel_place(child)) is not None:
                placed.append((place, self.part(child, setting)))
            elif geometry.is_pushed_down(child):
                below.append(child)
            else:
                in_flow.append(child)
        flow = self._new_flow()
        self._pour(flow, box, in_flow + below, setting)
        if not placed:
            return flow.finish()
        return arranging.panels([*placed, (geometry.MIDDLE, flow.finish())])

    def _pour(self, flow: Flow, parent: Box, children: Sequence[Box | Words], setting: Setting) -> None:
        white_space = parent.style.get("white-space", "")
        markers = markup.Markers(parent)
        for child in children:
            if isinstance(child, Words):
                flow.add_text(child.text, setting.ink, child.id, white_space)
            elif child.tag == "br":
                flow.add_break()
            elif markup.is_running_text(child, setting) and setting.depth < _DEEPEST:
                self._pour_inline(flow, child, setting)
            elif part := self.part(child, setting):
                marker = markers.next_for(child)
                _place(flow, child, part if marker is None else Indented(marker, part))
            elif child.style["display"] == "block" and not markup.is_out_of_flow(child):
                flow.end_line()

    def _pour_inline(self, flow: Flow, box: Box, outer: Setting) -> None:
        if markup.stands_apart(box, "left"):
            flow.add_space()
        self._pour(flow, box, box.children, markup.setting_in(box, outer))
        if markup.stands_apart(box, "right"):
            flow.add_space()

    def _new_flow(self) -> Flow:
        return Flow(ascii_only=self._ascii_only)


def _place(flow: Flow, box: Box, part: Part) -> None:
    display = box.style["display"]
    if display.startswith("inline") and part.line is not None:
        flow.add_space()
        flow.add_runs(part.line.runs)
        flow.add_space()
    elif display.startswith("inline-") or display == "table-cell" or markup.is_floating(box):
        flow.add_beside(part)
    else:
        flow.add_block(part)


def _children(box: Box) -> Iterator[Box | Words]:
    """With the children of a `display: contents` box in its place."""
    waiting = list(reversed(box.children))
    while waiting:
        node = waiting.pop()
        if isinstance(node, Box) and node.style["display"] == "contents" and node.purpose is Purpose.NONE:
            waiting += reversed(node.children)
        else:
            yield node


def _add_bare_words(flow: Flow, box: Box, setting: Setting) -> None:
    for node in descendants(box):
        if isinstance(node, Words):
            flow.add_text(node.text, setting.ink, node.id)
        elif node.style["display"] != "inline":
            flow.add_space()
