"""A picture in half blocks: fitted, or at full size so that a dialog's text can be read."""

from __future__ import annotations

import os
from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.geometry import Offset

from trailview.files.images import Colour, Decoded, cells, fitted
from trailview.render.lines import line
from trailview.render.styles import Style
from trailview.tui.widgets.canvas import Canvas

PIXELS_PER_ROW = 2
_SHADES = "@%#*+=-:. "  # From dark to light.
_BRIGHTNESSES = PIXELS_PER_ROW * 3 * 255 + 1  # The sums that the channels of one cell can have.


class PictureView(Canvas):
    DEFAULT_CSS = "PictureView { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.decoded: Decoded | None = None
        self.corner: Offset | None = None  # The top left pixel at full size. None while the picture is fitted.
        self._note = "Reading…"

    def show(self, decoded: Decoded) -> None:
        self.decoded = decoded
        self.pan(right=0, down=0)  # The corner may lie outside a smaller picture.

    def show_instead(self, note: str) -> None:
        self.decoded = None
        self._note = note
        self.redraw()

    def toggle_size(self) -> None:
        """Full size starts in the middle, which is where dialogs are."""
        if self.decoded is None:
            return
        self.corner = Offset(0, 0) if self.corner is None else None
        image = self.decoded.image
        self.pan(right=(image.width - self.size.width) // 2, down=(image.height - self._pixel_height) // 2)

    def pan(self, *, right: int, down: int) -> None:
        if self.decoded is not None and self.corner is not None:
            image = self.decoded.image
            x = min(self.corner.x + right, image.width - self.size.width)
            y = min(self.corner.y + down, image.height - self._pixel_height)
            self.corner = Offset(max(x, 0), max(y, 0))
        self.redraw()

    @property
    def _pixel_height(self) -> int:
        return PIXELS_PER_ROW * self.size.height

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        look = self.look
        if self.decoded is None or not self.size.area:
            note = line((f" {self._note}", Style.WARN))
            return [look.filled(row, width) for row in look.rows(note, width, wrap=True)]
        rows = self._cells(self.decoded, width, height)
        margin = look.filled([], (width - len(rows[0])) // 2)
        rest = look.filled([], width)
        return [[*margin, *self._segments(row), *rest] for row in rows]

    def _cells(self, decoded: Decoded, width: int, height: int) -> list[list[tuple[Colour, Colour]]]:
        image = decoded.image
        if self.corner is None:
            return cells(fitted(image, width, height), 0, 0, width, height)
        return cells(image, self.corner.x, self.corner.y, width, height)

    def _segments(self, row: list[tuple[Colour, Colour]]) -> list[Segment]:
        if self.look.ascii_only or os.environ.get("NO_COLOR"):
            shades = "".join(_shade(above, below) for above, below in row)
            return self.look.segments([(shades, Style.PLAIN)])
        return [_half_block(above, below) for above, below in row]


def _shade(above: Colour, below: Colour) -> str:
    brightness = sum(above) + sum(below)
    return _SHADES[brightness * len(_SHADES) // _BRIGHTNESSES]


@lru_cache(8192)
def _half_block(above: Colour, below: Colour) -> Segment:
    return Segment("▀", RichStyle(color=Color.from_rgb(*above), bgcolor=Color.from_rgb(*below)))
