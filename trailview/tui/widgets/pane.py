"""A framed list of lines with a cursor. Only the visible lines are ever made or laid out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.message import Message

from trailview.render.lines import Line, Span, highlighted, line
from trailview.render.styles import Style
from trailview.tui.look import Ground
from trailview.tui.turns import NotReadyError
from trailview.tui.widgets.canvas import Canvas
from trailview.tui.widgets.frame import THICKNESS, Frame, thumb_rows
from trailview.tui.widgets.viewport import Placement, Scroll, Viewport

_WHEEL_STEP = 3
_DOUBLE_CLICK = 2
AROUND_TEXT = THICKNESS + 2  # The frame, the cursor's pointer and a space.


class _Row(NamedTuple):
    spans: list[Span]
    ground: Ground = Ground.PLAIN
    position: int | None = None  # Of the line that it is part of.


def _nothing() -> str:
    return ""


class Pane(Canvas):
    """`moved` is told when the user moves the cursor. `footnote` gives the words in the bottom of the frame."""

    DEFAULT_CSS = "Pane { width: 1fr; height: 1fr; }"

    @dataclass
    class Clicked(Message):
        pane: Pane
        position: int | None  # None where there is no line.
        is_double: bool

    def __init__(
        self,
        id: str,
        title: str = "",
        *,
        empty: str = "",
        wraps: bool = False,
        has_cursor: bool = True,
        moved: Callable[[], object] = _nothing,
        footnote: Callable[[], str] = _nothing,
    ) -> None:
        super().__init__(id)
        self.lines: Sequence[Line] = ()
        self.cursor = 0
        self.is_active = False
        self.sought = ""
        self._title = line((title, Style.TITLE))
        self._empty = empty
        self._wraps = wraps
        self._keeps_cursor_in_sight = has_cursor and not wraps  # While another pane is active.
        self._tell_moved = moved
        self._footnote = footnote
        self._is_awaiting_lines = False
        self._viewport = Viewport(self._row_count)
        self._drawn_positions: list[int] = []  # For each row, its line.

    # What it shows

    @property
    def selected(self) -> Line | None:
        return self.lines[self.cursor] if self.lines else None

    @property
    def target(self) -> object:
        """What the selected line leads to."""
        selected = self.selected
        return None if selected is None else selected.target

    def show(self, lines: Sequence[Line], cursor: int = 0, placement: Placement = Scroll.LEAST) -> None:
        self.lines = lines
        self._is_awaiting_lines = False
        self._put_cursor(cursor, placement)

    def show_instead(self, text: str) -> None:
        """No lines, and why."""
        self.set_empty_text(text)
        self.show(())

    def set_title(self, title: str, note: str = "") -> None:
        """This and the empty text are drawn with the next lines."""
        self.set_title_line(line((title, Style.TITLE), (note, Style.DIM)))

    def set_title_line(self, title: Line) -> None:
        self._title = title

    def set_empty_text(self, text: str) -> None:
        self._empty = text

    def set_active(self, is_active: bool) -> None:
        if is_active != self.is_active:
            self.is_active = is_active
            self.set_class(is_active, "-active")
            self.redraw()

    def expect_lines(self) -> None:
        """Until the next `show`, keys that need the lines wait."""
        self._is_awaiting_lines = True

    @property
    def is_loading(self) -> bool:
        return self._is_awaiting_lines

    def require_lines(self) -> None:
        if self.is_loading:
            raise NotReadyError

    # Moving

    @property
    def cursor_row(self) -> int:
        return self.cursor - self._viewport.top

    @property
    def screenful(self) -> int:
        """One line stays in view."""
        return max(self.size.height - THICKNESS - 1, 1)

    def action_step(self, count: int) -> None:
        self.require_lines()
        self.step(count)

    def action_screenful(self, count: int) -> None:
        self.action_step(count * self.screenful)

    def action_edge(self, direction: int) -> None:
        self.require_lines()
        self._put_cursor(len(self.lines) if direction > 0 else 0)
        self._tell_moved()

    def step(self, count: int) -> None:
        if self.lines and self._viewport.scroll_within(self.cursor, count, self._inner_height):
            self.redraw()
            return
        self._put_cursor(self.cursor + count)
        self._tell_moved()

    def select(self, position: int) -> None:
        """Move the cursor without telling anyone, and centre it if it was out of sight."""
        is_in_sight = position in self._drawn_positions
        self._put_cursor(position, Scroll.LEAST if is_in_sight else Scroll.CENTRE)

    def _put_cursor(self, position: int, placement: Placement = Scroll.LEAST) -> None:
        self.cursor = max(min(position, len(self.lines) - 1), 0)
        self._viewport.place(self.cursor, placement)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        row = event.y - 1  # Below the frame.
        position = self._drawn_positions[row] if 0 <= row < len(self._drawn_positions) else None
        self.post_message(self.Clicked(self, position, is_double=event.chain == _DOUBLE_CLICK))

    def on_mouse_scroll_down(self) -> None:
        self.step(_WHEEL_STEP)

    def on_mouse_scroll_up(self) -> None:
        self.step(-_WHEEL_STEP)

    # Finding

    def find(self, text: str) -> bool:
        """Highlight `text`, and go to the first line that has it, from the cursor on."""
        self.require_lines()
        self.sought = text
        return self._go_to_match(self.cursor, 1)

    def find_next(self, step: int) -> bool:
        self.require_lines()
        return self._go_to_match(self.cursor + step, step)

    def stop_finding(self) -> None:
        self.sought = ""
        self.redraw()

    def _go_to_match(self, start: int, step: int) -> bool:
        sought = self.sought.lower()
        for distance in range(len(self.lines)):
            position = (start + step * distance) % len(self.lines)
            if sought in self.lines[position].text.lower():
                self.select(position)
                return True
        self.redraw()
        return False

    # Drawing

    @property
    def _inner_height(self) -> int:
        return max(self.size.height - THICKNESS, 1)

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        inner_height = self._inner_height
        rows = self._visible_rows(inner_height) if self.lines else self._empty_rows()
        del rows[inner_height:]
        self._drawn_positions = [row.position for row in rows if row.position is not None]
        rows += [_Row([])] * (inner_height - len(rows))

        look = self.look
        frame = Frame(look, width, is_active=self.is_active)
        shown = len(set(self._drawn_positions))
        thumb = thumb_rows(inner_height, top=self._viewport.top, shown=shown, total=len(self.lines))
        drawn = [frame.top(self._title)]
        for y, row in enumerate(rows):
            drawn.append(frame.around(look.filled(row.spans, width - THICKNESS, row.ground), has_thumb=y in thumb))
        drawn.append(frame.bottom(line((self._footnote(), Style.DIM))))
        return drawn

    def _empty_rows(self) -> list[_Row]:
        rows = self.look.rows(line((self._empty, Style.DIM)), self.size.width - AROUND_TEXT, wrap=True)
        return [_Row([(" ", Style.PLAIN), *spans]) for spans in rows]

    def _visible_rows(self, height: int) -> list[_Row]:
        self._viewport.settle(self.cursor, len(self.lines), height)
        rows: list[_Row] = []
        skipped = self._viewport.skipped_rows
        for position in range(self._viewport.top, len(self.lines)):
            rows += self._rows_of(position, slice(skipped, skipped + height))
            skipped = 0
            if len(rows) >= height:
                break
        return rows

    def _rows_of(self, position: int, part: slice) -> list[_Row]:
        ground = self._ground_of(position)
        pointer = " " if ground is Ground.PLAIN else self.look.glyph("▸")
        rows = []
        for spans in self._laid_out(position)[part]:
            rows.append(_Row([(pointer, Style.ACCENT), *spans], ground, position))
            pointer = " "
        return rows

    def _ground_of(self, position: int) -> Ground:
        if position != self.cursor:
            return Ground.PLAIN
        if self.is_active:
            return Ground.CURSOR
        return Ground.RESTING_CURSOR if self._keeps_cursor_in_sight else Ground.PLAIN

    def _laid_out(self, position: int) -> list[list[Span]]:
        shown = self.lines[position]
        if self.sought:
            shown = shown._replace(spans=highlighted(shown.spans, [self.sought]))
        return self.look.rows(shown, self.size.width - AROUND_TEXT, wrap=self._wraps)

    def _row_count(self, position: int) -> int:
        return len(self._laid_out(position)) if self._wraps else 1
