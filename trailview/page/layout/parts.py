"""The parts that stand one under another. Each is measured once, when it is made, which keeps layout linear."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from trailview.page.layout.rows import BLANK, Row, border, joined, spaces, stacked, trimmed
from trailview.page.layout.wrapping import longest_word, wrapped

_LONGEST_KEPT_WORD = 30  # A longer one may be broken to make room for a neighbour.
_LEAST_ROOM = 10  # Indents and frames are left out where they would leave less.
_FRAME_WIDTH = 4
_WIDEST_FRAMED = 72


class Part(ABC):
    narrowest: int = 0  # The width under which words are broken.
    widest: int = 0  # The width at which nothing wraps.
    line: Row | None = None  # Set where all of it can be one row.

    @abstractmethod
    def draw(self, width: int) -> Sequence[Row]:
        """No row is wider than `width`, and no two in turn are blank."""


class KeptPart(Part):
    """Keeps its last drawing, since most of a page is the same from one moment to the next."""

    _kept: tuple[int, Sequence[Row]] | None = None

    def draw(self, width: int) -> Sequence[Row]:
        kept = self._kept
        if kept is None or kept[0] != width:
            kept = (width, self.draw_anew(width))
            self._kept = kept
        return kept[1]

    @abstractmethod
    def draw_anew(self, width: int) -> Sequence[Row]: ...


class Paragraph(KeptPart):
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.widest = max([row.width for row in rows])
        self.narrowest = min(max(map(longest_word, rows)), _LONGEST_KEPT_WORD)
        if len(rows) == 1:
            self.line = rows[0]

    def draw_anew(self, width: int) -> Sequence[Row]:
        if self.line is not None:
            return wrapped(self.line, width)
        return stacked(wrapped(row, width) for row in self._rows)


class Rule(Part):
    def draw(self, width: int) -> Sequence[Row]:
        return [border("─" * width)]


class Stack(Part):
    def __init__(self, parts: Sequence[Part], *, is_spaced: bool = False) -> None:
        self.parts = parts
        self._is_spaced = is_spaced
        self.narrowest = max([part.narrowest for part in parts])
        self.widest = max([part.widest for part in parts])
        if len(parts) == 1:
            self.line = parts[0].line

    def draw(self, width: int) -> Sequence[Row]:
        blocks = [part.draw(width) for part in self.parts]
        if self._is_spaced:
            blocks = [[BLANK], *blocks, [BLANK]]
        return stacked(blocks)


def stack_of(parts: Sequence[Part]) -> Part | None:
    if len(parts) > 1:
        return Stack(parts)
    return parts[0] if parts else None


class Underlined(Part):
    def __init__(self, part: Part) -> None:
        self._part = part
        self.narrowest = part.narrowest
        self.widest = part.widest
        self.line = part.line

    def draw(self, width: int) -> Sequence[Row]:
        rows = trimmed(self._part.draw(width))
        longest = max((row.width for row in rows), default=0)
        return [*rows, border("━" * longest)]


class Indented(KeptPart):
    """Its first row follows a marker, such as a bullet, and the others stand under the first."""

    def __init__(self, marker: Row, part: Part) -> None:
        self._marker = marker
        self._part = part
        self.narrowest = marker.width + part.narrowest
        self.widest = marker.width + part.widest
        if part.line is not None:
            self.line = joined([marker, part.line])

    def draw_anew(self, width: int) -> Sequence[Row]:
        room = width - self._marker.width
        if room < max(1, min(_LEAST_ROOM, self._part.narrowest)):
            return self._part.draw(width)
        lead = self._marker
        indent = spaces(lead.width)
        rows = []
        for row in trimmed(self._part.draw(room)):
            rows.append(joined([lead, row]) if row.runs else row)
            lead = indent
        return rows


class Framed(Part):
    """Stands in the middle, as a dialog or a toast does."""

    def __init__(self, part: Part) -> None:
        self._part = part

    def draw(self, width: int) -> Sequence[Row]:
        room = width - _FRAME_WIDTH
        if room < _LEAST_ROOM:
            return self._part.draw(width)
        inner = min(room, max(self._part.widest, _LEAST_ROOM), max(self._part.narrowest * 2, _WIDEST_FRAMED))
        margin = spaces((room - inner) // 2)
        edge = "─" * (inner + 2)
        rows = [joined([margin, border(f"╭{edge}╮")])]
        for row in trimmed(self._part.draw(inner)):
            rows.append(joined([margin, border("│ "), row, spaces(inner - row.width), border(" │")]))
        rows.append(joined([margin, border(f"╰{edge}╯")]))
        return rows
