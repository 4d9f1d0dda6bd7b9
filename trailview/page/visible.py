"""From a DOM to the boxes that are visible. After a change, only what it bears on is looked at again."""

from __future__ import annotations

from collections.abc import Mapping

from trailview.errors import ReplayError
from trailview.files.limits import Limits
from trailview.model.page import Box, Purpose, Words
from trailview.page.css.cascade import Parsers
from trailview.page.css.conditions import Probe, Test
from trailview.page.css.media import Viewport
from trailview.page.css.properties import INHERITED
from trailview.page.css.sheets import Sheet
from trailview.page.dom import Document, Element, Text
from trailview.page.purposes import purpose_of
from trailview.text.words import byte_size

_NOTHING = Box(0, "#document", {}, {"display": "block"}, purpose=Purpose.NONE, children=())
_SHOWS_NO_CHILDREN = frozenset(("textarea", "iframe", "video", "audio", "canvas", "progress", "meter"))
_ZEROS = ("0", "0%", "0.0")
# In the weakest layer, so that any rule that was recorded overrides it.
_USUAL_WAYS_TO_HIDE = """@layer guessed {
    .hidden, .hide, .d-none, fieldset[aria-hidden="true"],
    :is([class$="-hidden"], [class*="-hidden "]):not([class*="overflow"], [class*="scroll"]) { display: none }
}"""


class Viewer:
    def __init__(self, document: Document, viewport: Viewport, parsers: Parsers, limits: Limits) -> None:
        self.viewport = viewport
        self.lacks_styles = False  # A sheet is empty: it is from another origin, or a script holds its rules.
        self._document = document
        self._parsers = parsers
        self._limits = limits
        self._sheets: list[Sheet] = []
        self._cascade = parsers.cascade((), viewport)
        self._is_resized = False
        # The last answers of those selectors that depend on an element's neighbours, contents or state.
        self._volatile: dict[Element, list[tuple[Test, bool]]] = {}
        # For one look.
        self._probe = Probe(document.entered, limits.selector_steps)
        self._to_restyle: set[Element] = set()
        self._to_restyle_below: set[Element] = set()

    def resize(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self._is_resized = True

    def look(self) -> Box:
        """The same object as last time if nothing has changed."""
        self._probe = Probe(self._document.entered, self._limits.selector_steps)
        has_new_rules = self._take_in_sheets()
        self._note_what_to_restyle()
        return self._box_of(self._document.root, {}, restyle=has_new_rules) or _NOTHING

    def is_restyled_by_input(self) -> bool:
        """Whether a selector such as `:checked` answers otherwise since the last look. If not, no word came or went."""
        probe = Probe(self._document.entered, self._limits.selector_steps)
        return any(_has_another_answer(element, answers, probe) for element, answers in self._volatile.items())

    def _take_in_sheets(self) -> bool:
        """Returns whether other rules apply now."""
        was_resized = self._is_resized
        if not self._document.have_sheets_changed and not was_resized:
            return False
        self._document.have_sheets_changed = False
        self._is_resized = False
        texts = self._texts_of_sheets()
        sheets = [sheet for sheet in map(self._parsers.sheet, texts) if sheet.rules or sheet.layers]
        if sheets == self._sheets and not was_resized:
            return False
        self._sheets = sheets
        self._cascade = self._parsers.cascade(texts, self.viewport)
        return True

    def _texts_of_sheets(self) -> tuple[str, ...]:
        in_order = sorted(self._document.style_elements, key=Element.position)
        texts = [element.all_text() for element in in_order if self._applies(element)]
        if sum(map(len, texts)) > self._limits.style_bytes:
            raise ReplayError.past_limit(f"{byte_size(self._limits.style_bytes)} of style sheets in a page")
        self.lacks_styles = "" in texts
        if self.lacks_styles:
            texts.insert(0, _USUAL_WAYS_TO_HIDE)
        return tuple(texts)

    def _applies(self, style: Element) -> bool:
        is_css = style.attributes.get("type", "") in ("", "text/css")
        return is_css and self._parsers.media_holds(style.attributes.get("media", ""), self.viewport)

    def _note_what_to_restyle(self) -> None:
        document = self._document
        altered = document.alterations
        document.alterations = []
        self._to_restyle = {alteration.element for alteration in altered}
        self._to_restyle_below = {each.element for each in altered if self._cascade.reaches_below(each)}
        for element, answers in list(self._volatile.items()):
            if not document.holds(element):
                del self._volatile[element]
            elif _has_another_answer(element, answers, self._probe):
                self._to_restyle.add(element)
                element.mark_changed()

    def _style_of(self, element: Element, parent_style: Mapping[str, str]) -> Mapping[str, str]:
        style = self._cascade.style_of(element, parent_style, self._probe)
        if self._probe.volatile_answers:
            self._volatile[element] = self._probe.volatile_answers
        else:
            self._volatile.pop(element, None)
        return style

    def _box_of(self, element: Element, parent_style: Mapping[str, str], *, restyle: bool) -> Box | None:
        """With `restyle`, nothing that is known of the element or of those in it is trusted."""
        if not restyle and not element.is_changed:
            return element.box
        element.is_changed = False
        before = element.style
        if restyle or before is None or element in self._to_restyle:
            style = self._style_of(element, parent_style)
        else:
            style = before
        element.style = style
        purpose = purpose_of(element.tag, element.attributes)
        if purpose is Purpose.NONE and _is_an_overlay(style):
            purpose = Purpose.DIALOG
        if _is_out_of_sight(style, purpose):
            element.box = None
            return None
        # What is out of sight is not kept up to date, so coming into sight calls for a fresh look too.
        is_stale = element.box is None or element in self._to_restyle_below or _hands_down_another(style, before)
        children = self._children_of(element, style, restyle=restyle or is_stale)
        element.box = self._boxed(element, style, purpose, children)
        return element.box

    def _children_of(self, element: Element, style: Mapping[str, str], *, restyle: bool) -> tuple[Box | Words, ...]:
        shows_words = not _is_invisible(style)
        children: list[Box | Words] = []
        for child in _displayed_children(element, style):
            if isinstance(child, Text):
                if shows_words:
                    children.append(child.words)
            elif box := self._box_of(child, style, restyle=restyle):
                children.append(box)
        return tuple(children)

    def _boxed(
        self, element: Element, style: Mapping[str, str], purpose: Purpose, children: tuple[Box | Words, ...]
    ) -> Box | None:
        if _is_invisible(style):
            if not children:
                return None
            purpose = Purpose.NONE  # It only holds something that is visible in its own right.
        entered = self._document.entered.get(element.id)
        old = element.box
        is_as_it_was = (
            old is not None
            and old.attributes is element.attributes
            and (old.style, old.children, old.entered) == (style, children, entered)
        )
        if is_as_it_was:
            return old
        return Box(element.id, element.tag, element.attributes, style, purpose, children, entered=entered)


def _has_another_answer(element: Element, answers: list[tuple[Test, bool]], probe: Probe) -> bool:
    return any(test(element, probe) != answer for test, answer in answers)


def _is_invisible(style: Mapping[str, str]) -> bool:
    return style.get("visibility") in ("hidden", "collapse")


def _is_an_overlay(style: Mapping[str, str]) -> bool:
    """It covers the window and centres what it holds, as a dialog without a role does."""
    if style.get("position") != "fixed" or "center" not in (style.get("justify-content"), style.get("place-items")):
        return False
    return "inset" in style or all(side in style for side in ("top", "right", "bottom", "left"))


def _is_out_of_sight(style: Mapping[str, str], purpose: Purpose) -> bool:
    """Messages and overlays are often hidden by fading them out. Other faded things mostly show under the pointer."""
    if style["display"] == "none":
        return True
    is_faded = style.get("opacity") in _ZEROS and style.get("animation-name", "") in ("", "none")
    return is_faded and (purpose in (Purpose.MESSAGE, Purpose.DIALOG) or style.get("position") == "fixed")


def _hands_down_another(style: Mapping[str, str], before: Mapping[str, str] | None) -> bool:
    if before is None or style is before:
        return before is None
    return any(style.get(name) != before.get(name) for name in (*INHERITED, "content-visibility"))


def _displayed_children(element: Element, style: Mapping[str, str]) -> list[Element | Text]:
    if element.tag in _SHOWS_NO_CHILDREN or style.get("content-visibility") == "hidden":
        return []
    if element.tag == "details" and "open" not in element.attributes:
        return [child for child in element.child_elements() if child.tag == "summary"]
    return element.children
