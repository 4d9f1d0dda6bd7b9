"""Which control an action was aimed at, and what its user would call it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from trailview.model.page import Box, Control, Purpose
from trailview.page.dom import Document, Element
from trailview.page.promises import promises_effect
from trailview.page.purposes import purpose_of
from trailview.page.words import is_readable, plain_text, shortened, text_of

_LABELLED = (Purpose.FIELD, Purpose.SELECT, Purpose.CHECKBOX, Purpose.RADIO)
_CONTROLS = (*_LABELLED, Purpose.BUTTON, Purpose.LINK)
_FIELD_TAGS = ("input", "select", "textarea")
_LONGEST_NAME = 60
_LEVELS_TO_A_CONTROL = 8
_LEVELS_TO_A_DRAWN_FIELD = 3
_LEVELS_TO_A_NAME = 4
_MOST_LINES_IN_A_NAME = 4  # With more, it is a part of the page rather than a thing to click.
_MOST_LABELS = 4
_MOST_SEARCHED_INSIDE = 50
_ICON_CLASS = re.compile(r"(?:fa|bi|mdi|icon|glyphicon|lucide|pi|ti)-([a-z][a-z-]+)")
_NOT_ICON_NAMES = ("solid", "regular", "light", "brands", "fw", "lg", "sm", "xs", "button", "only", "spin")


def control_around(target: Element, document: Document) -> tuple[Element, Control]:
    element = _control_element(target, document)
    purpose = _purpose(element)
    name = shortened(" ".join(_name_of(element, purpose, document).split()), _LONGEST_NAME)
    entered = document.entered.get(element.id)
    control = Control(
        name=name,
        purpose=purpose,
        place=f"node {element.id}",
        row=_row_of(element),
        is_checked=entered.is_checked if entered else None,
        promises_effect=promises_effect(element, purpose, name, document),
    )
    return element, control


def _purpose(element: Element) -> Purpose:
    return purpose_of(element.tag, element.attributes)


def _control_element(target: Element, document: Document) -> Element:
    for element in islice(target.lineage(), _LEVELS_TO_A_CONTROL):
        if element.tag == "label":
            return _field_of(element, document) or element
        if _purpose(element) in _CONTROLS:
            return element
    # A styled switch or list keeps its real field beside the parts that are drawn.
    for element in islice(target.lineage(), _LEVELS_TO_A_DRAWN_FIELD):
        inside = islice(element.descendants(), _MOST_SEARCHED_INSIDE)
        fields = [each for each in inside if each.tag in _FIELD_TAGS]
        if len(fields) == 1 and fields[0].attributes.get("role") in ("switch", "combobox") and element is not target:
            return fields[0]
    # Nothing says that it is a control, so it is the nearest thing that has a name.
    for element in islice(target.lineage(), _LEVELS_TO_A_NAME):
        if _shown_text(element) or _stated_name(element, document):
            return element
    return target


def _field_of(label: Element, document: Document) -> Element | None:
    if "for" in label.attributes:
        return document.with_attribute("id", label.attributes["for"])
    for element in label.descendants():
        if element.tag in _FIELD_TAGS:
            return element
    return None


def _name_of(element: Element, purpose: Purpose, document: Document) -> str:
    """What the user saw comes first, then what a screen reader would say."""
    shown = _shown_text(element)
    if element.tag in _FIELD_TAGS:
        return _first_readable(_names_of_field(element, document))
    if purpose not in _CONTROLS and element.box and plain_text(element.box).count("\n") >= _MOST_LINES_IN_A_NAME:
        return ""
    inside = list(islice(element.descendants(), _MOST_SEARCHED_INSIDE))
    stated = (_stated_name(each, document) for each in (element, *inside))
    labels = _labels_of(element, document) if purpose in _LABELLED else ()
    sign = "" if "*" in shown else shown  # Such as a cross. Asterisks are masked text.
    return _first_readable(chain([shown], labels, stated)) or sign or _icon_name([element, *inside])


def _first_readable(names: Iterable[str]) -> str:
    for name in names:
        if is_readable(name):
            return name
    return ""


def _names_of_field(field: Element, document: Document) -> Iterator[str]:
    yield from _labels_of(field, document)
    yield _stated_name(field, document)
    # A label that is not tied to its field mostly stands alone with it in a group.
    for group in islice(field.lineage(), 1, _LEVELS_TO_A_CONTROL):
        inside = list(islice(group.descendants(), _MOST_SEARCHED_INSIDE))
        if sum(element.tag in _FIELD_TAGS for element in inside) > 1 or len(inside) == _MOST_SEARCHED_INSIDE:
            break
        yield from (_label_text(element) for element in inside if element.tag == "label")
    yield field.attributes.get("placeholder", "")
    if field.parent is not None and _purpose(field) in (Purpose.CHECKBOX, Purpose.RADIO):
        yield _label_text(field.parent)


def _labels_of(field: Element, document: Document) -> Iterator[str]:
    if "id" in field.attributes and (label := document.with_attribute("for", field.attributes["id"])):
        yield _label_text(label)
    yield from (_label_text(element) for element in field.lineage() if element.tag == "label")


def _label_text(label: Element) -> str:
    """Without the marks that say "required", and without the field's own options and messages."""
    if label.box is None:
        return ""
    return text_of(label.box, includes=lambda box: box.purpose not in (*_LABELLED, Purpose.MESSAGE)).strip("*: ")


def _shown_text(element: Element) -> str:
    return "" if element.box is None else text_of(element.box, includes=_is_no_decoration)


def _is_no_decoration(box: Box) -> bool:
    """An icon font draws a word, such as "delete", as a picture."""
    is_icon_font = "material-" in box.attributes.get("class", "")
    return box.attributes.get("aria-hidden") != "true" and not is_icon_font


def _stated_name(element: Element, document: Document) -> str:
    if element.tag == "title":  # Of an SVG picture.
        return element.all_text()
    ids = element.attributes.get("aria-labelledby", "").split()[:_MOST_LABELS]
    labels = [document.with_attribute("id", id_) for id_ in ids]
    labelled_by = " ".join(label.all_text() for label in labels if label is not None)
    attributes = ("aria-label", "alt", "title", "data-bs-original-title")
    return _first_readable([labelled_by, *(element.attributes.get(name, "") for name in attributes)])


def _icon_name(elements: Iterable[Element]) -> str:
    for element in elements:
        if element.box is not None and not _is_no_decoration(element.box) and is_readable(text_of(element.box)):
            return f"{text_of(element.box).replace('_', ' ')} icon"
        for name in element.classes:
            icon = _ICON_CLASS.fullmatch(name)
            if icon and icon[1] not in _NOT_ICON_NAMES:
                return f"{icon[1].replace('-', ' ')} icon"
    return ""


def _row_of(control: Element) -> str:
    """The first words of its row. Empty where the control stands among those itself."""
    way_up = list(islice(control.lineage(), _LEVELS_TO_A_CONTROL))
    for part, row in pairwise(way_up):
        is_a_row = row.tag in ("tr", "li") or row.attributes.get("role") in ("row", "listitem")
        if is_a_row and row.box is not None:
            return _first_words(row.box, unless_in=part.id)
    return ""


def _first_words(row: Box, *, unless_in: int) -> str:
    for child in row.children:
        if is_readable(text_of(child)):
            return "" if child.id == unless_in else shortened(text_of(child, includes=_is_no_control), _LONGEST_NAME)
    return ""


def _is_no_control(box: Box) -> bool:
    return box.purpose not in (Purpose.BUTTON, Purpose.SELECT)
