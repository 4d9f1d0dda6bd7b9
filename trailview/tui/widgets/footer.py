"""The bottom line: the keys worth knowing and the progress of jobs, or else a message."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trailview.render.lines import Line, Span, line, row_width
from trailview.render.styles import Style
from trailview.tui.widgets.bar import MARGINS, Bar, BarRow

_MOST_MESSAGE_ROWS = 4
_HINTS_THAT_STAY = 2  # The last ones: help and quit.


class Hint(NamedTuple):
    key: str
    name: str


class Footer(Bar):
    DEFAULT_CSS = "Footer { dock: bottom; }"

    def __init__(self, hints: Callable[[], Sequence[Hint]], status: Callable[[], str]) -> None:
        super().__init__("footer", self._rows)
        self._hints = hints
        self._status = status
        self._message: Line | None = None

    def show_message(self, text: str, style: Style) -> None:
        """It takes as many rows as it needs."""
        self._message = line((text, style))
        self._fit()

    def clear_message(self) -> None:
        if self._message is not None:
            self._message = None
            self._fit()

    def _fit(self) -> None:
        self.set_height(len(self._rows(self.app.size.width - MARGINS)))

    def _rows(self, width: int) -> list[BarRow]:
        if self._message is not None:
            rows = self.look.rows(self._message, width, wrap=True)
            return [BarRow(line(*row)) for row in rows[:_MOST_MESSAGE_ROWS]]
        status = self._status()
        spans = _fitted(self._hints(), width - len(status))
        right = [(status, Style.ACCENT)] if status else []
        return [BarRow(line(*spans, right=right))]


def _fitted(hints: Sequence[Hint], width: int) -> list[Span]:
    kept = list(hints)
    while len(kept) > _HINTS_THAT_STAY and row_width(_spans(kept)) > width:
        del kept[-_HINTS_THAT_STAY - 1]
    return _spans(kept)


def _spans(hints: Sequence[Hint]) -> list[Span]:
    spans: list[Span] = []
    for hint in hints:
        if spans:
            spans.append(("  ", Style.PLAIN))
        spans.append((hint.key, Style.HOTKEY))
        spans.append((f" {hint.name}", Style.PLAIN))
    return spans
