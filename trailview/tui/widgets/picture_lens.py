"""Which part of a picture is in view, and how large."""

from __future__ import annotations

import math
from typing import NamedTuple

from textual.geometry import Offset, Region, Size, clamp

from trailview.model.pictures import Box
from trailview.tui.widgets.picture_cells import Area

# A scale is the number of pixels across one cell.
FULL_SIZE = 1.0
_SCALES = (0.5, FULL_SIZE, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SCALE_FOR_TEXT = 2  # The most at which a screen's ordinary text reads well.
_LEAST_STEP = 1.1  # A scale nearer than this to the fitted one is not worth a key.
_CELL_ASPECT = 2
_AROUND_A_BOX = 2  # Cells, for its outline.


class Lens(NamedTuple):
    picture: Size  # In pixels.
    room: Size  # In cells.
    zoom: float | None = None  # The scale, or None while the picture is fitted.
    centre: tuple[float, float] = (0.5, 0.5)  # As shares of the picture. Zooming out and in again comes back to it.

    @property
    def scale(self) -> float:
        return self.zoom or self._fitted_scale

    @property
    def _fitted_scale(self) -> float:
        """A small picture is not enlarged."""
        across = self.picture.width / self.room.width
        down = self.picture.height / (self.room.height * _CELL_ASPECT)
        return max(across, down, FULL_SIZE)

    @property
    def whole(self) -> Size:
        """The cells that all of the picture would take."""
        columns = round(self.picture.width / self.scale)
        rows = round(self.picture.height / (self.scale * _CELL_ASPECT))
        return Size(max(columns, 1), max(rows, 1))

    @property
    def shown(self) -> Region:
        """Those of `whole` that are in view."""
        whole = self.whole
        width = min(whole.width, self.room.width)
        height = min(whole.height, self.room.height)
        across, down = self.centre
        x = clamp(round(across * whole.width - width / 2), 0, whole.width - width)
        y = clamp(round(down * whole.height - height / 2), 0, whole.height - height)
        return Region(x, y, width, height)

    def area_in(self, copy: Size) -> Area:
        """What is in view, in the pixels of a copy of the picture that has this size."""
        shown = self.shown
        whole = self.whole
        return (
            shown.x * copy.width / whole.width,
            shown.y * copy.height / whole.height,
            shown.right * copy.width / whole.width,
            shown.bottom * copy.height / whole.height,
        )

    def cells_of(self, box: Box) -> Region:
        """Those that the box touches, counted from the first in view."""
        whole = self.whole
        left = math.floor(box.left * whole.width / self.picture.width)
        top = math.floor(box.top * whole.height / self.picture.height)
        right = math.ceil(box.right * whole.width / self.picture.width)
        bottom = math.ceil(box.bottom * whole.height / self.picture.height)
        return Region.from_corners(left, top, right, bottom).translate(-self.shown.offset)

    def zoomed_in(self) -> Lens:
        closer = [scale for scale in _SCALES if scale * _LEAST_STEP < self.scale]
        return self._replace(zoom=closer[-1]) if closer else self

    def zoomed_out(self) -> Lens:
        further = [scale for scale in _SCALES if self.scale < scale < self._fitted_scale / _LEAST_STEP]
        return self._replace(zoom=further[0] if further else None)

    def toggled(self) -> Lens:
        return self._replace(zoom=FULL_SIZE if self.zoom is None else None)

    def panned(self, cells: Offset) -> Lens:
        if self.zoom is None:
            return self
        whole = self.whole
        x, y = self.shown.translate(cells).translate_inside(whole.region).center
        return self._replace(centre=(x / whole.width, y / whole.height))

    def aimed_at(self, box: Box) -> Lens:
        """Near enough to read it, as far as all of it stays in view."""
        centre = ((box.left + box.right) / 2 / self.picture.width, box.middle / self.picture.height)
        for scale in _SCALES:
            lens = self._replace(zoom=scale, centre=centre)
            if _SCALE_FOR_TEXT <= scale < self._fitted_scale and lens._has_room_for(box):
                return lens
        return self._replace(zoom=None, centre=centre)

    def _has_room_for(self, box: Box) -> bool:
        cells = self.cells_of(box)
        return cells.width + _AROUND_A_BOX <= self.room.width and cells.height + _AROUND_A_BOX <= self.room.height
