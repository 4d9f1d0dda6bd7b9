"""Lines for the page as the user saw it."""

from __future__ import annotations

from enum import Enum, auto
from itertools import islice

from trailview.model.page import Box, Page, Purpose
from trailview.page.layout.controls import descendants
from trailview.page.layout.rows import Ink, Row
from trailview.page.layout.screen import lay_out
from trailview.render.lines import BLANK, Line, Span, layout, line
from trailview.render.styles import Style
from trailview.text.times import Clock

_STYLES = {
    Ink.PLAIN: Style.PLAIN,
    Ink.STRONG: Style.BOLD,
    Ink.HEADING: Style.TITLE,
    Ink.LINK: Style.LINK,
    Ink.CONTROL: Style.ACCENT,
    Ink.MESSAGE: Style.WARN,
    Ink.FAINT: Style.DIM,
    Ink.BORDER: Style.BORDER,
}
_DIMMED = dict.fromkeys(Ink, Style.DIM)
_MOST_CLICKED_NODES = 100  # A click on anything larger fell on the background.


class Highlight(Enum):
    """The target of a line that is worth scrolling to."""

    CLICKED = auto()
    APPEARED = auto()


_MARKS: dict[object, str] = {Highlight.CLICKED: "▸ ", Highlight.APPEARED: "+ ", None: "  "}


def address_line(page: Page, clock: Clock) -> Line:
    address = (page.url, Style.ACCENT) if page.url else ("Address not recorded", Style.DIM)
    if page.shown_at is None:
        return line(address)
    return line(address, right=[(clock.stamp(page.shown_at), Style.DIM)])


def page_lines(page: Page, width: int, *, ascii_only: bool = False) -> list[Line]:
    """Already wrapped. `ascii_only` must be as they will be drawn, since escapes are wider than their characters."""
    lines = _caveat_lines(page, width, ascii_only=ascii_only)
    if page.root is None:
        return lines
    if lines:
        lines.append(BLANK)
    screen = lay_out(page.root, width, ascii_only=ascii_only)
    clicked = _clicked_ids(page.root, page.clicked)
    lines += [_line_of(row, _STYLES, clicked, page.appeared) for row in screen.front]
    lines += [_line_of(row, _DIMMED, clicked, page.appeared) for row in screen.behind]
    return lines


def marked_page_lines(page: Page, width: int, *, ascii_only: bool = False) -> list[Line]:
    """For output without any styles, where a margin marks the lines that would be highlighted."""
    if page.clicked is None and not page.appeared:
        return page_lines(page, width, ascii_only=ascii_only)
    lines = page_lines(page, width - len(_MARKS[None]), ascii_only=ascii_only)
    return [line(_MARKS[each.target], *each.spans, target=each.target) for each in lines]


def _caveat_lines(page: Page, width: int, *, ascii_only: bool) -> list[Line]:
    if not page.caveat:
        return []
    rows = layout(line((page.caveat, Style.WARN)), width, wrap=True, ascii_only=ascii_only)
    return [line(*row) for row in rows]


def _line_of(row: Row, styles: dict[Ink, Style], clicked: frozenset[int], appeared: frozenset[int]) -> Line:
    spans: list[Span] = []
    target = None
    for text, ink, source, _ in row.runs:
        if source in clicked:
            spans.append((text, Style.CLICKED))
            target = Highlight.CLICKED
        elif source in appeared:
            spans.append((text, Style.APPEARED))
            target = target or Highlight.APPEARED
        else:
            spans.append((text, styles[ink]))
    return Line(tuple(spans), target=target)


def _clicked_ids(root: Box, clicked: int | None) -> frozenset[int]:
    box = None if clicked is None else _control_around(root, clicked)
    if box is None:
        return frozenset()
    nodes = list(islice(descendants(box), _MOST_CLICKED_NODES + 1))
    if len(nodes) > _MOST_CLICKED_NODES:
        return frozenset([box.id])
    return frozenset(node.id for node in nodes)


def _control_around(root: Box, wanted: int) -> Box | None:
    """The button or link that holds the box, or else the box itself."""
    waiting: list[tuple[Box, Box | None]] = [(root, None)]
    while waiting:
        box, control = waiting.pop()
        if box.purpose in (Purpose.BUTTON, Purpose.LINK):
            control = box
        if box.id == wanted:
            return control or box
        for child in box.children:
            if isinstance(child, Box):
                waiting.append((child, control))
    return None
