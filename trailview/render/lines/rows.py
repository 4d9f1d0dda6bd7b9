"""Laying a line out as rows of inert text that fit a width."""

from __future__ import annotations

from collections.abc import Iterable

from trailview.render.lines.cells import row_width
from trailview.render.lines.highlighting import lexed
from trailview.render.lines.spans import Line, Span
from trailview.render.styles import Style
from trailview.text.cells import cell_width, fitting_start
from trailview.text.inert import inert
from trailview.text.steady import steady


def layout(source: Line, width: int | None, *, wrap: bool = False, ascii_only: bool = False) -> list[list[Span]]:
    """The rows that show a line within `width` cells, wrapped or cut. None means any width."""
    left = _made_inert(lexed(source.spans), ascii_only=ascii_only)
    right = _made_inert(source.right, ascii_only=ascii_only)
    if right:
        right.insert(0, _spaces(1))
    if width is None:
        return [_side_by_side(left, right, gap=1)]
    if width < 1:
        return [[]]
    left = _made_steady(left)
    right = _made_steady(right)
    if wrap and row_width(left) + row_width(right) > width:
        return _wrapped(left + right, width, hang=min(source.hang, width // 2))
    ellipsis = "~" if ascii_only else "…"
    right = _cut(right, width // 2, ellipsis)
    room = width - row_width(right)
    left = _cut(left, room, ellipsis)
    return [_side_by_side(left, right, gap=room - row_width(left))]


def _made_inert(spans: Iterable[Span], *, ascii_only: bool) -> list[Span]:
    return [(inert(text, ascii_only=ascii_only), style) for text, style in spans]


def _made_steady(spans: Iterable[Span]) -> list[Span]:
    return [(steady(text), style) for text, style in spans]


def _spaces(count: int) -> Span:
    return " " * count, Style.PLAIN


def _side_by_side(left: list[Span], right: list[Span], gap: int) -> list[Span]:
    if not right:
        return left
    return [*left, _spaces(gap), *right]


def _cut(spans: list[Span], width: int, ellipsis: str) -> list[Span]:
    if row_width(spans) <= width:
        return spans
    if width < 1:
        return []
    kept: list[Span] = []
    room = width - len(ellipsis)
    for text, style in spans:
        if cell_width(text) > room:
            kept.append((fitting_start(text, room) + ellipsis, style))
            break
        kept.append((text, style))
        room -= cell_width(text)
    return kept


def _wrapped(spans: list[Span], width: int, hang: int) -> list[list[Span]]:
    rows: list[list[Span]] = [[]]
    room = width
    later_room = width - hang
    for text, style in spans:
        while cell_width(text) > room:
            is_fresh_row = room == later_room or not rows[-1]
            if is_fresh_row:
                head, text = _break_in_fresh_row(text, room)
            else:
                head, text = _break_in_begun_row(text, room, later_room)
            rows[-1].append((head, style))
            rows.append([_spaces(hang)])
            room = later_room
        rows[-1].append((text, style))
        room -= cell_width(text)
    return rows


def _break_in_fresh_row(text: str, room: int) -> tuple[str, str]:
    """What goes on this row, which is never nothing, and the rest."""
    fitting = fitting_start(text, room)
    if not fitting:  # A wide character in a column of one cell.
        return "?", text[1:]
    head = _whole_words(fitting) or fitting
    return head, text.removeprefix(head)


def _break_in_begun_row(text: str, room: int, next_room: int) -> tuple[str, str]:
    """What goes on this row, and the rest. A word is only broken if the next row could not hold it either."""
    fitting = fitting_start(text, room)
    head = _whole_words(fitting)
    first_word = text.partition(" ")[0]
    if not head and cell_width(first_word) > next_room:
        head = fitting
    return head, text.removeprefix(head)


def _whole_words(text: str) -> str:
    """`text` as far as its last space. Empty if no word comes before that."""
    words, space, _ = text.rpartition(" ")
    return words + space if words.strip() else ""
