"""A framed list of lines with a cursor. Only the visible lines are ever made or laid out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, overload

from rich.segment import Segment
from textual import events

from trailview.render.lines import Line, Span, highlighted, line, row_width
from trailview.tui import look
from trailview.tui.widgets.canvas import Canvas

T = TypeVar("T")
_WHEEL_STEP = 3


class LinesOf(Sequence[Line], Generic[T]):
    """One line for each item, made when it is looked at."""

    def __init__(self, items: Sequence[T], make: Callable[[T], Line]) -> None:
        self._items, self._make = items, make

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, position: int) -> Line: ...
    @overload
    def __getitem__(self, position: slice) -> Sequence[Line]: ...
    def __getitem__(self, position: int | slice) -> Line | Sequence[Line]:
        return (
            LinesOf(self._items[position], self._make)
            if isinstance(position, slice)
            else self._make(self._items[position])
        )


class Pane(Canvas):
    DEFAULT_CSS = "Pane { width: 1fr; height: 1fr; }"

    def __init__(self, id: str, title: str = "", *, wrap: bool = False, empty: str = "") -> None:
        super().__init__(id)
        self.title, self.empty, self.wraps = line((title, "title")), empty, wrap
        self.footnote: Callable[[], str] = str
        self.lines: Sequence[Line] = ()
        self.cursor = 0
        self.active = False
        self.marks_cursor = not wrap  # Whether the cursor shows while another pane is active.
        self.sought = ""
        self.moved: Callable[[], object] = lambda: None
        self.clicked: Callable[[Pane, bool], object] = lambda _pane, _twice: None
        self.mover: Callable[[int], None] | None = None  # Takes over where the lines are a window on more.
        self._top, self._skipped_rows = 0, 0
        self._wanted_row: int | None = None  # Where the cursor should stand at the next drawing; -1 is the middle.
        self._on_screen: list[int] = []

    @property
    def selected(self) -> Line | None:
        return self.lines[self.cursor] if self.lines else None

    @property
    def page_size(self) -> int:
        return max(self.size.height - 3, 1)

    @property
    def cursor_row(self) -> int:
        return self.cursor - self._top

    def show(self, lines: Sequence[Line], cursor: int = 0, row: int | None = None) -> None:
        """New lines, with the cursor's line at screen `row`, or else scrolled as little as possible."""
        self.lines, self.cursor = lines, max(min(cursor, len(lines) - 1), 0)
        self._top, self._skipped_rows, self._wanted_row = min(self._top, self.cursor), 0, row
        self.redraw()

    def select(self, position: int) -> None:
        """Move the cursor without telling anyone, and centre it if it was out of sight."""
        self.show(self.lines, position, None if position in self._on_screen else -1)

    def step(self, count: int) -> None:
        if self.mover:
            self.mover(count)
        elif not self._scroll_within_line(count):
            self.show(self.lines, self.cursor + count)
            self.moved()

    def find(self, step: int, *, from_here: bool = False) -> bool:
        total, sought = len(self.lines), self.sought.lower()
        order = ((self.cursor + step * distance) % total for distance in range(not from_here, total + (not from_here)))
        found = (
            next((position for position in order if sought in self.lines[position].text.lower()), None)
            if total
            else None
        )
        self.select(self.cursor if found is None else found)
        return found is not None

    def _rows(self, position: int) -> list[list[Span]]:
        shown = self.lines[position]
        if self.sought:
            shown = shown._replace(spans=highlighted(shown.spans, [self.sought]))
        return self.rows_of(shown, self.size.width - 4, wrap=self.wraps)

    def _scroll_within_line(self, count: int) -> bool:
        """A line that is taller than the pane is read to its end before the cursor leaves it."""
        if not self.wraps or not self.lines or self._top != self.cursor:
            return False
        skipped = max(0, min(self._skipped_rows + count, len(self._rows(self.cursor)) - (self.size.height - 2)))
        if skipped == self._skipped_rows:
            return False
        self._skipped_rows = skipped
        self.redraw()
        return True

    def _scroll(self, height: int) -> None:
        def top_for(last: int, rows_above: int) -> int:
            while last > 0 and (rows_above := rows_above - (len(self._rows(last - 1)) if self.wraps else 1)) >= 0:
                last -= 1
            return last

        lowest = top_for(self.cursor, height - len(self._rows(self.cursor)))
        if self._wanted_row is not None:
            self._top = top_for(self.cursor, (height - 1) // 2 if self._wanted_row < 0 else self._wanted_row)
            self._wanted_row = None
        if len(self.lines) - self._top < height:
            self._top = min(self._top, top_for(len(self.lines), height))
        self._top = max(lowest, min(self._top, self.cursor))

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        inner, body = max(height - 2, 1), list[tuple[list[Span], str]]()
        self._on_screen = []
        if self.lines:
            self._scroll(inner)
        for position in range(self._top, min(self._top + inner, len(self.lines))):
            is_cursor = position == self.cursor and (self.active or self.marks_cursor)
            rows = self._rows(position)[self._skipped_rows if position == self._top else 0 :][: inner - len(body)]
            for number, row in enumerate(rows):
                pointer = self._glyph("▸") if is_cursor and number == 0 else " "
                body.append(
                    ([(pointer, "accent"), *row], ("cursor" if self.active else "resting") if is_cursor else "page")
                )
            self._on_screen += [position] * len(rows)
            if len(body) >= inner:
                break
        if not self.lines:
            body = [
                ([(" ", ""), *row], "page")
                for row in self.rows_of(line((self.empty, "dim")), width - 4, wrap=True)[:inner]
            ]
        body += [([], "page")] * (inner - len(body))
        frame, theme = "accent" if self.active else "border", self.settings.theme
        side, thumb = (look.segments(theme, [(self._glyph(glyph), frame)]) for glyph in "│┃")
        thumb_rows = self._thumb(inner)
        rows_drawn = [
            [*side, *self.painted(spans, width - 2, ground), *(thumb if y in thumb_rows else side)]
            for y, (spans, ground) in enumerate(body)
        ]
        return [
            self._edge("╭╮", self.title, width, frame),
            *rows_drawn,
            self._edge("╰╯", line((self.footnote(), "dim")), width, frame),
        ]

    def _thumb(self, height: int) -> range:
        shown, total = len(set(self._on_screen)), len(self.lines)
        if shown >= total:
            return range(0)
        length = max(height * shown // total, 1)
        start = round((height - length) * self._top / (total - shown))
        return range(start, start + length)

    def _edge(self, corners: str, label: Line, width: int, style: str) -> list[Segment]:
        words = [(" ", ""), *self.rows_of(label, width - 6)[0], (" ", "")] if label.text and width > 6 else []
        rule = self._glyph("━" if self.active and self.settings.theme == "terminal" else "─")
        ends = (
            (self._glyph(corners[0]) + rule, style),
            (rule * (width - 3 - row_width(words)) + self._glyph(corners[1]), style),
        )
        return look.segments(self.settings.theme, [ends[0], *words, ends[1]])

    def _glyph(self, glyph: str) -> str:
        return self.rows_of(line(glyph), 1)[0][0][0] if self.settings.ascii_only else glyph

    def on_click(self, event: events.Click) -> None:
        target = self._on_screen[event.y - 1] if 0 < event.y <= len(self._on_screen) else None
        self.clicked(self, False)
        if target is not None:
            self.step(target - self.cursor)
            if event.chain == 2:
                self.clicked(self, True)

    def on_mouse_scroll_down(self) -> None:
        self.step(_WHEEL_STEP)

    def on_mouse_scroll_up(self) -> None:
        self.step(-_WHEEL_STEP)
