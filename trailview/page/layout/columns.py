"""Parts that stand side by side where there is room, and one under another where there is not."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from trailview.page.layout.parts import KeptPart, Part
from trailview.page.layout.rows import BLANK, Row, border, joined, side_by_side, spaces, stacked, trimmed

GAP = spaces(2)
DIVIDER = border(" │ ")
_BLOCK_GAP = spaces(DIVIDER.width)
_READABLE_WIDTH = 20  # Text is not wrapped more narrowly than this just to stand beside something.
_LONGEST_LINE = 200
_PANEL_HEIGHT = 6  # Two columns this tall are no longer read across.


def shared_out(room: int, least: Sequence[int], most: Sequence[int]) -> list[int] | None:
    """Widths that fit in `room`, for which the widest give way first. None if even the least do not fit."""
    if sum(most) <= room:
        return list(most)
    if sum(least) > room:
        return None

    def capped(cap: int) -> list[int]:
        return [max(low, min(high, cap)) for low, high in zip(least, most, strict=True)]

    first_too_wide = bisect_right(range(room + 1), room, key=lambda cap: sum(capped(cap)))
    return capped(first_too_wide - 1)


def readable_width(part: Part) -> int:
    return max(part.narrowest, min(part.widest, _READABLE_WIDTH), 1)


class Columns(KeptPart):
    def __init__(self, parts: Sequence[Part], *, gap: Row | None = None, wraps: bool = False) -> None:
        self._parts = parts
        lines = [part.line for part in parts if part.line is not None]
        self._is_all_lines = len(lines) == len(parts)
        if gap is None:
            gap = GAP if self._is_all_lines else _BLOCK_GAP
        self._gap = gap
        self._wraps = wraps
        self.narrowest = max([part.narrowest for part in parts], default=0)
        self.widest = sum([part.widest + gap.width for part in parts]) - gap.width
        if self._is_all_lines and self.widest <= _LONGEST_LINE:
            self.line = joined(lines, gap)

    def draw_anew(self, width: int) -> Sequence[Row]:
        if self.line is not None and self.line.width <= width:
            return [self.line]
        are_short = self._is_all_lines and all(part.widest <= width for part in self._parts)
        if self._wraps or are_short:
            return stacked(self._draw_group(group, width) for group in self._groups(width))
        return self._draw_group(self._parts, width)

    def _groups(self, width: int) -> Iterator[list[Part]]:
        """As many at a time as fit."""
        group: list[Part] = []
        used = 0
        for part in self._parts:
            needed = part.widest if part.line is not None else readable_width(part)
            if group and used + needed > width:
                yield group
                group = []
                used = 0
            group.append(part)
            used += needed + self._gap.width
        yield group

    def _draw_group(self, parts: Sequence[Part], width: int) -> Sequence[Row]:
        if len(parts) == 1:
            return parts[0].draw(width)
        room = width - self._gap.width * (len(parts) - 1)
        widths = shared_out(room, [readable_width(part) for part in parts], [max(part.widest, 1) for part in parts])
        if widths is None:
            return self._draw_stacked(parts, width)
        columns = [_in_column(part, own) for part, own in zip(parts, widths, strict=True)]
        tall = [column for column in columns if len(column) >= _PANEL_HEIGHT]
        if len(tall) > 1 and self._gap is _BLOCK_GAP:
            return [BLANK, *side_by_side(columns, widths, DIVIDER), BLANK]
        return side_by_side(columns, widths, self._gap)

    def _draw_stacked(self, parts: Sequence[Part], width: int) -> Sequence[Row]:
        blocks: list[Sequence[Row]] = []
        for part in parts:
            blocks.append(part.draw(width))
            if self._gap is DIVIDER:
                blocks.append([BLANK])
        return stacked(blocks)


def _in_column(part: Part, width: int) -> Sequence[Row]:
    if part.line is not None and part.line.width <= width:
        return [part.line]
    return trimmed(part.draw(width))


def columns_of(parts: Sequence[Part], *, gap: Row | None = None, wraps: bool = False) -> Part | None:
    if len(parts) > 1:
        return Columns(parts, gap=gap, wraps=wraps)
    return parts[0] if parts else None
