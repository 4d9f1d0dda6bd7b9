"""Styled lines, which the commands print and the explorer draws.

Spans hold raw bundle text. `layout` is the only way out, and it makes every span inert.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.model.json import Json
from trailview.render.styles import Style
from trailview.text.inert import inert

Span = tuple[str, Style | str]
"""Text, and the name of a style. The style `json` stands for whatever pygments makes of the text."""


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    right: tuple[Span, ...] = ()  # Kept at the right edge.
    hang: int = 0  # The indent of wrapped rows.
    target: object = None  # What Enter acts on.
    path: str = ""  # Where `value` stands in its event.
    value: Json = None

    @property
    def text(self) -> str:
        left, right = ("".join(text for text, _ in side) for side in (self.spans, self.right))
        return f"{left}  {right}" if right else left


BLANK = Line()


def line(*spans: Span | str, right: Iterable[Span] = (), hang: int = 0, target: object = None) -> Line:
    styled = tuple((span, "") if isinstance(span, str) else span for span in spans)
    return Line(styled, tuple(right), hang, target)


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int) -> str:
    """`text` in a column of exactly `width` terminal cells."""
    text = inert(text)
    if cell_width(text) > width:
        text = _take(text, width - 1) + "…"
    return text + " " * (width - cell_width(text))


def highlighted(spans: Iterable[Span], terms: Iterable[str]) -> tuple[Span, ...]:
    """`spans` with every occurrence of a term, in any letter case, styled as a match."""
    pattern = "|".join(re.escape(term) for term in sorted(filter(None, terms), key=len, reverse=True))
    if not pattern:
        return tuple(spans)
    return tuple(
        (piece, "match" if position % 2 else style)
        for text, style in _lexed(spans)
        for position, piece in enumerate(re.split(f"({pattern})", text, flags=re.IGNORECASE))
        if piece
    )


def layout(source: Line, width: int | None, *, wrap: bool = False, ascii_only: bool = False) -> list[list[Span]]:
    """The rows that show a line within `width` cells, wrapped or cut. None means any width."""
    left = [(inert(text, ascii_only=ascii_only), style) for text, style in _lexed(source.spans)]
    right = [(inert(text, ascii_only=ascii_only), style) for text, style in source.right]
    if right:
        right.insert(0, (" ", ""))
    if width is None:
        return [[*left, (" ", ""), *right] if right else left]
    if width < 1:
        return [[]]
    if wrap and row_width(left) + row_width(right) > width:
        return _wrapped(left + right, width, min(source.hang, width // 2))
    ellipsis = "~" if ascii_only else "…"
    right = cut(right, width // 2, ellipsis)
    left = cut(left, width - row_width(right), ellipsis)
    gap = width - row_width(left) - row_width(right)
    return [[*left, (" " * gap, ""), *right] if right else left]


def row_width(spans: Iterable[Span]) -> int:
    return sum(cell_width(text) for text, _ in spans)


def cut(spans: list[Span], width: int, ellipsis: str) -> list[Span]:
    if row_width(spans) <= width:
        return spans
    kept: list[Span] = []
    room = width - 1
    for text, style in spans if width > 0 else ():
        if cell_width(text) > room:
            kept.append((_take(text, room) + ellipsis, style))
            break
        kept.append((text, style))
        room -= cell_width(text)
    return kept


def _take(text: str, width: int) -> str:
    """The longest start of `text` that fits in `width` cells."""
    if text.isascii():
        return text[: max(width, 0)]
    text = text[: 4 * width + 4]
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if cell_width(text[:middle]) <= width else (low, middle - 1)
    return text[:low]


def _wrapped(spans: list[Span], width: int, hang: int) -> list[list[Span]]:
    rows: list[list[Span]] = [[]]
    room = width
    for text, style in spans:
        while cell_width(text) > room:
            head = _take(text, room)
            fresh = room == width - hang or not rows[-1]
            if (space := head.rfind(" ")) > 0 and head[:space].strip():
                head = head[: space + 1]
            elif not fresh and cell_width(text.partition(" ")[0]) <= width - hang:
                head = ""
            elif fresh and not head:
                head, text = "?", "?" + text[1:]  # A wide character in a column of one cell.
            rows[-1].append((head, style))
            rows.append([(" " * hang, "")])
            text, room = text[len(head) :], width - hang
        rows[-1].append((text, style))
        room -= cell_width(text)
    return rows


def _lexed(spans: Iterable[Span]) -> Iterator[Span]:
    for text, style in spans:
        if style == "json":
            from trailview.render.syntax import json_spans

            yield from json_spans(text)
        else:
            yield text, style
