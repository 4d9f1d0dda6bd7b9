"""A picture at some zoom, with scroll bars that say which part of it is in view."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image
from rich.segment import Segment
from textual.geometry import Offset, Size

from trailview.model.pictures import Box
from trailview.render.lines import Span, line
from trailview.render.styles import Style
from trailview.tui.widgets.canvas import Canvas
from trailview.tui.widgets.picture_cells import inked_quadrants, quadrants, shades
from trailview.tui.widgets.picture_lens import Lens
from trailview.tui.widgets.picture_outlines import draw_outline

_BAR = 1  # Cells that a scroll bar takes.
_SHRINKING = 2  # From one copy to the next.
_SMALLEST_COPY = 512  # Pixels along the longer side.
_PIXELS_ACROSS_A_CELL = 6  # A copy with this many is as good as the picture itself.
_WHEEL_ROWS = 3


class Copies(NamedTuple):
    """A picture in ever smaller sizes, so that drawing a large one takes no longer than a small one."""

    images: tuple[Image.Image, ...]

    @classmethod
    def of(cls, image: Image.Image) -> Copies:
        """Work for a job."""
        images = [image]
        while max(images[-1].size) > _SMALLEST_COPY:
            images.append(images[-1].reduce(_SHRINKING))
        return cls(tuple(images))

    def for_columns(self, columns: int) -> Image.Image:
        sharp = [image for image in self.images if image.width >= columns * _PIXELS_ACROSS_A_CELL]
        return sharp[-1] if sharp else self.images[0]


class PictureView(Canvas):
    DEFAULT_CSS = "PictureView { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self._copies: Copies | None = None
        self._lens = Lens(picture=Size(1, 1), room=Size(1, 1))
        self._boxes: Sequence[Box] = ()
        self._chosen: Box | None = None
        self._note = "Reading…"

    @property
    def lens(self) -> Lens:
        """The first picture can arrive before the view is laid out."""
        size = self.size if self.size.area else self.app.size
        return self._lens._replace(room=Size(max(size.width - _BAR, 1), max(size.height - _BAR, 1)))

    def look_through(self, lens: Lens) -> None:
        self._lens = lens
        self.redraw()

    def show(self, copies: Copies, boxes: Sequence[Box], chosen: Box | None) -> None:
        """The zoom and the place stay, for comparing one picture with the next. It is drawn with the next `redraw`."""
        self._copies = copies
        self._boxes = boxes
        self._chosen = chosen
        self._lens = self._lens._replace(picture=Size(*copies.images[0].size))

    def show_instead(self, note: str) -> None:
        self._copies = None
        self._note = note

    def pan(self, *, columns: int = 0, rows: int = 0) -> None:
        self.look_through(self.lens.panned(Offset(columns, rows)))

    def on_mouse_scroll_down(self) -> None:
        self.pan(rows=_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.pan(rows=-_WHEEL_ROWS)

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        look = self.look
        if self._copies is None or not self.size.area:
            note = line((f" {self._note}", Style.WARN), hang=1)
            return [look.filled(row, width) for row in look.rows(note, width, wrap=True)]
        lens = self.lens
        cells = self._cells(self._copies, lens)
        for box in self._boxes:
            draw_outline(cells, lens.cells_of(box), look, is_chosen=False)
        if self._chosen is not None:
            draw_outline(cells, lens.cells_of(self._chosen), look, is_chosen=True)
        return self._with_bars(cells, lens)

    def _cells(self, copies: Copies, lens: Lens) -> list[list[Segment]]:
        """One segment for each cell."""
        image = copies.for_columns(lens.whole.width)
        area = lens.area_in(Size(*image.size))
        if self.look.ascii_only:
            rows = shades(image, area, lens.shown.size)
        elif os.environ.get("NO_COLOR"):
            rows = inked_quadrants(image, area, lens.shown.size)
        else:
            return quadrants(image, area, lens.shown.size)
        return [self.look.segments((glyph, Style.PLAIN) for glyph in row) for row in rows]

    def _with_bars(self, cells: list[list[Segment]], lens: Lens) -> list[list[Segment]]:
        look = self.look
        shown = lens.shown
        down = self._bar(shown.line_range, lens.whole.height, track="│", thumb="┃")
        across = self._bar(shown.column_range, lens.whole.width, track="─", thumb="━")
        margin = look.filled([], (lens.room.width - shown.width) // 2)
        rest = look.filled([], self.size.width)
        rows = [[*row, *look.segments([bar])] for row, bar in zip(cells, down, strict=True)]
        rows.append(look.segments(across))
        return [[*margin, *row, *rest] for row in rows]

    def _bar(self, shown: range, whole: int, *, track: str, thumb: str) -> list[Span]:
        """One span for each cell in view. Blank where all is in view."""
        if len(shown) == whole:
            return [(" ", Style.PLAIN) for _ in shown]
        on = (self.look.glyph(thumb), Style.ACCENT)
        off = (self.look.glyph(track), Style.BORDER)
        length = max(len(shown) * len(shown) // whole, 1)
        start = round(shown.start / (whole - len(shown)) * (len(shown) - length))
        return [on if start <= cell < start + length else off for cell in range(len(shown))]
