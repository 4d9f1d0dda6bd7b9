"""The page at a cursor, made into lines for a pane. All of this runs in jobs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.model.page import Page
from trailview.model.progress import Progress
from trailview.render.lines import Line, highlighted
from trailview.text.matching import without_origin
from trailview.text.times import Clock
from trailview.tui.explorer.state import Cursor

_COLUMNS_BESIDE_THE_URL = 24  # The title and the time. Without room for them, the path tells more than the host.


class Order(NamedTuple):
    """All that the lines depend on."""

    bundle: Bundle
    cursor: Cursor
    clock: Clock
    width: int
    ascii_only: bool

    def is_like(self, other: Order) -> bool:
        """Whether a place in the lines of one is the same place in those of the other."""
        return self.cursor == other.cursor and self.width == other.width


class Sheet(NamedTuple):
    order: Order
    address: Line
    lines: Sequence[Line]
    marked: Sequence[int]  # The lines to bring into view, the most telling first.
    t: float | None
    url: str | None
    caveat: str


def page_of(bundle: Bundle, cursor: Cursor, progress: Progress) -> Page:
    if cursor.moment is not None:
        return bundle.page_at(cursor.moment.t, progress)
    if cursor.event is not None:
        return bundle.page_of_event(cursor.event, progress)
    if cursor.candidate is not None and cursor.candidate.t is not None:
        return bundle.page_at(cursor.candidate.t, progress)
    return bundle.page_at_failure(progress)


def draw(order: Order, progress: Progress) -> Sheet:
    from trailview.render.page import Highlight, address_line, page_lines  # The first screen does not wait for it.

    page = page_of(order.bundle, order.cursor, progress)
    lines = page_lines(page, order.width, ascii_only=order.ascii_only)
    marked = _with_target(Highlight.APPEARED, lines) + _with_target(Highlight.CLICKED, lines)
    moment = order.cursor.moment
    if moment is not None and moment.terms:
        marked = _best_match(lines, moment.terms, preferred=marked) or marked
        lines = [each._replace(spans=highlighted(each.spans, moment.terms)) for each in lines]
    has_room = page.url is None or len(page.url) + _COLUMNS_BESIDE_THE_URL <= order.width
    address = address_line(page if has_room else page._replace(url=without_origin(page.url or "")), order.clock)
    return Sheet(order, address, lines, marked=marked, t=page.shown_at, url=page.url, caveat=page.caveat)


def _with_target(target: object, lines: Sequence[Line]) -> list[int]:
    return [position for position, each in enumerate(lines) if each.target is target]


def _best_match(lines: Sequence[Line], terms: Sequence[str], preferred: Sequence[int]) -> list[int]:
    """The line with the most terms, or none if no line has any."""

    def term_count(position: int) -> int:
        text = lines[position].text.lower()
        return len([term for term in terms if term.lower() in text])

    matching = [position for position in (*preferred, *range(len(lines))) if term_count(position)]
    return [max(matching, key=term_count)] if matching else []
