"""How buttons, fields and images are drawn."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from trailview.model.page import Box, Purpose, Words
from trailview.page.layout.flow import collapsed
from trailview.page.layout.parts import Indented, Paragraph, Part
from trailview.page.layout.rows import Ink, Run, row_of
from trailview.text.cells import cell_width
from trailview.text.inert import inert
from trailview.text.words import clip

NAMING_ATTRIBUTES = ("aria-label", "alt", "title")
SHOWN_ATTRIBUTES = (*NAMING_ATTRIBUTES, "placeholder", "value", "type")
_FIELD_WIDTH = 12
_LONGEST_NAME = 200
_MOST_OPTIONS = 6
_MOST_SEARCHED = 20
_MARKS = {True: "x", False: " ", None: "?"}
_ARIA_STATES = {"true": True, "false": False}


def descendants(box: Box) -> Iterator[Box | Words]:
    """`box` and all that is in it, in the document's order."""
    waiting: list[Box | Words] = [box]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Box):
            waiting += reversed(node.children)


def starts_with_words(box: Box) -> bool:
    return any(isinstance(node, Words) and node.text.strip() for node in islice(descendants(box), _MOST_SEARCHED))


def is_dropdown(box: Box) -> bool:
    """A framework's own select, which shows its choice as text."""
    return box.attributes.get("role") == "combobox" and box.purpose not in (Purpose.FIELD, Purpose.SELECT)


def is_disabled(box: Box) -> bool:
    return "disabled" in box.attributes or box.attributes.get("aria-disabled") == "true"


class Controls:
    def __init__(self, *, ascii_only: bool) -> None:
        self._ascii_only = ascii_only

    def button(self, box: Box, content: Part | None, ink: Ink) -> Part | None:
        content = content or self.name(box, ink) or self._input_label(box, ink)
        if content is None or content.line is None:
            return content  # A whole card that can be clicked keeps its shape.
        label = [run._replace(is_whole=True) for run in content.line.runs]
        closing = " ▾]" if is_dropdown(box) else " ]"
        return _line(Run("[ ", ink, box.id, is_whole=True), *label, Run(closing, ink, box.id, is_whole=True))

    def name(self, box: Box, ink: Ink) -> Part | None:
        """For a control without words: what it, or the icon in it, is called."""
        for node in islice(descendants(box), _MOST_SEARCHED):
            if isinstance(node, Box) and (name := self._attribute(node, *NAMING_ATTRIBUTES)):
                return _line(Run(name, ink, box.id))
        return None

    def _input_label(self, box: Box, ink: Ink) -> Part | None:
        """A recorder may leave out `value`, which is such a button's label."""
        if box.tag != "input":
            return None
        return _line(Run(self._attribute(box, "value", "type") or "button", ink, box.id))

    def image(self, box: Box, *, is_in_control: bool) -> Part | None:
        name = self._attribute(box, *NAMING_ATTRIBUTES)
        if not name or is_in_control:
            return None
        return _line(Run(f"[{name}]", Ink.FAINT, box.id))

    def unrecorded(self, box: Box) -> Part | None:
        """Keeps a page that is all canvas from looking blank. A frame without a name is seldom meant to be seen."""
        name = self._attribute(box, *NAMING_ATTRIBUTES)
        if not name and box.tag == "iframe":
            return None
        return _line(Run(f"[{name or box.tag}: not recorded]", Ink.FAINT, box.id))

    def field(self, box: Box, content: Part | None, ink: Ink) -> Part | None:
        if box.attributes.get("aria-hidden") == "true":
            return None  # A framework's unseen helper.
        value = self._value(box)
        if value:
            runs: tuple[Run, ...] = (Run(value, ink, box.id),)
        elif content is None or box.entered is not None:
            hint = self._attribute(box, "placeholder")
            runs = (Run(f"({hint})" if hint else "", Ink.FAINT, box.id),)  # Without colour, it would pass for a value.
        elif content.line is not None:
            runs = content.line.runs
        else:
            return Indented(row_of(Run("│ ", ink, box.id)), content)
        blank = "_" * (_FIELD_WIDTH - sum(cell_width(run.text) for run in runs))
        runs = (Run("[", ink, box.id), *runs, Run(blank, Ink.FAINT, box.id), Run("]", ink, box.id))
        return _line(*(run._replace(is_whole=True) for run in runs if run.text))

    def select(self, box: Box, ink: Ink) -> Part:
        """Which option is chosen is not recorded, so none is shown as chosen."""
        options = [node for node in descendants(box) if isinstance(node, Words) and node.text.strip()]
        value = self._value(box)
        runs = [Run(f"[{value} ▾ " if value else "[▾ ", ink, box.id, is_whole=True)]
        for number, option in enumerate(options[:_MOST_OPTIONS]):
            if number:
                runs.append(Run(" | ", Ink.FAINT, box.id))
            runs.append(Run(self._shown(option.text), Ink.FAINT if value else ink, option.id))
        if len(options) > _MOST_OPTIONS:
            runs.append(Run(f" | {len(options) - _MOST_OPTIONS:,} more", Ink.FAINT, box.id))
        return _line(*runs, Run("]", ink, box.id))

    def tick(self, box: Box, content: Part | None, ink: Ink) -> Part:
        mark = _MARKS[_is_checked(box)]
        text = f"({mark})" if box.purpose is Purpose.RADIO else f"[{mark}]"
        run = Run(text, ink, box.id, is_whole=True)
        if content is None:
            return _line(run)
        return Indented(row_of(run, Run(" ")), content)

    def _value(self, box: Box) -> str:
        if box.entered is None:
            return self._attribute(box, "value")
        return self._shown(box.entered.value)

    def _attribute(self, box: Box, *names: str) -> str:
        for name in names:
            if name in box.attributes and (text := self._shown(box.attributes[name])):
                return text
        return ""

    def _shown(self, text: str) -> str:
        return inert(clip(collapsed(text).strip(), _LONGEST_NAME), ascii_only=self._ascii_only)


def _is_checked(box: Box) -> bool | None:
    """None until something says so: a recording does not hold the state that a page began with."""
    stated = _ARIA_STATES.get(box.attributes.get("aria-checked", ""))
    if stated is None and box.entered is not None:
        return box.entered.is_checked
    return stated


def _line(*runs: Run) -> Part:
    return Paragraph([row_of(*runs)])
