"""A widget that draws itself row by row, and sends only the rows that changed."""

from __future__ import annotations

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from trailview.text.cells import cell_width
from trailview.tui.host import host_of
from trailview.tui.look import Look


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self._drawn_for: Size | None = None

    @property
    def look(self) -> Look:
        return host_of(self).look

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        """The rows from the top. Those left out are blank."""
        raise NotImplementedError

    def redraw(self) -> None:
        if self._drawn_for != self.size or not self.size.area:
            self._drawn_for = None
            self.refresh()
            return
        before = self._strips
        self._draw_strips()
        changed = [Region(0, y, self.size.width, 1) for y, strip in enumerate(self._strips) if strip != before[y]]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's cache of borders and padding, which a canvas has none of."""
        if self._drawn_for != self.size:
            self._draw_strips()
        strips = [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]
        if self.app.no_color:
            for line_filter in self.get_line_filters():
                strips = [strip.apply_filter(line_filter, self.background_colors[0]) for strip in strips]
        return strips

    def _draw_strips(self) -> None:
        self._drawn_for = self.size
        width, height = self.size
        rows = self.draw(width, height)[:height]
        while len(rows) < height:
            rows.append(self.look.filled([], width))
        self._strips = [_measured(row).simplify().adjust_cell_length(width) for row in rows]


def _measured(row: list[Segment]) -> Strip:
    """By the measure that laid it out, which is not quite Textual's."""
    return Strip(row, sum(cell_width(segment.text) for segment in row))


def without_overhang(strip: Strip) -> Strip:
    """For a row that Textual has padded by its own measure. The extra spaces would wipe out the right border."""
    overhang = cell_width(strip.text) - strip.cell_length
    if overhang <= 0:
        return strip
    return Strip(list(strip.crop(0, strip.cell_length - overhang)), strip.cell_length)
