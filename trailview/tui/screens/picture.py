"""Screenshots in half blocks: fitted, or at full size so that a dialog's text can be read."""

from __future__ import annotations

import os
import re
from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult

from trailview.bundle.bundle import Bundle
from trailview.files.images import Colour, Decoded, cells, decode, fitted
from trailview.model.attachments import Picture
from trailview.render.lines import Line, line
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.outbox import write_file
from trailview.tui.widgets.canvas import Bar, Canvas

_SHADES = "@%#*+=-:. "
_STEP = 12


@lru_cache(8192)
def _half_block(above: Colour, below: Colour) -> Segment:
    return Segment("▀", Style(color=Color.from_rgb(*above), bgcolor=Color.from_rgb(*below)))


class PictureView(Canvas):
    DEFAULT_CSS = "PictureView { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.decoded: Decoded | None = None
        self.note = "Reading…"
        self.corner: tuple[int, int] | None = None  # The top left pixel at full size; None when fitted.

    def pan(self, right: int, down: int) -> None:
        if self.decoded and self.corner:
            image, (width, height) = self.decoded.image, self.size
            self.corner = (
                max(0, min(self.corner[0] + right, image.width - width)),
                max(0, min(self.corner[1] + down, image.height - 2 * height)),
            )
            self.redraw()

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        if self.decoded is None or not (width and height):
            return [self.painted(row, width) for row in self.rows_of(line((f" {self.note}", "warn")), width, wrap=True)]
        image = self.decoded.image if self.corner else fitted(self.decoded.image, width, height)
        left, top = self.corner or (0, 0)
        rows = cells(image, min(left, image.width - 1), min(top, image.height - 1), width, height)
        margin = self.painted([], (width - len(rows[0])) // 2)
        if self.settings.ascii_only or os.environ.get("NO_COLOR"):
            return [
                margin
                + self.painted(
                    [("".join(_SHADES[sum(above + below) * len(_SHADES) // 1531] for above, below in row), "")], width
                )
                for row in rows
            ]
        return [[*margin, *(_half_block(*cell) for cell in row), *self.painted([], width)] for row in rows]


class PictureScreen(BaseScreen, place="picture"):
    def __init__(self, core: Bundle, pictures: list[Picture], position: int) -> None:
        super().__init__()
        self._core, self._pictures, self._position = core, pictures, position
        self._view, self._heading = PictureView(), Bar(self._heading_lines, "header")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._view, self.footer)

    def on_mount(self) -> None:
        self._load(0)

    def _heading_lines(self, _width: int) -> list[tuple[Line, str]]:
        about, view = [f"{self._position + 1} of {len(self._pictures)}"], self._view
        if decoded := view.decoded:
            about += [
                f"{decoded.image.width}×{decoded.image.height}",
                *[f"frame {decoded.frame + 1} of {decoded.frames}"] * (decoded.frames > 1),
            ]
            about.append("full size; arrows scroll" if view.corner else "fitted")
        return [(line((self._pictures[self._position].name, "title"), (" · " + " · ".join(about), "dim")), "bar")]

    def _load(self, frame: int) -> None:
        def shown(decoded: Decoded | None, note: str = "") -> None:
            self._view.decoded, self._view.note = decoded, note
            self.hidden_hints = ("frame",) * (not decoded or decoded.frames < 2) + ("next",) * (len(self._pictures) < 2)
            self._view.pan(0, 0)
            self.redraw_all()

        picture = self._pictures[self._position]
        self.jobs.run(
            "picture", lambda _job: decode(picture.read(), frame), shown, failed=lambda message: shown(None, message)
        )

    def action_step(self, count: int) -> None:
        self._view.pan(0, count * _STEP)

    def action_page(self, count: int) -> None:
        self._view.pan(0, count * 2 * max(self._view.size.height - 2, 1))

    def action_pan(self, count: int) -> None:
        self._view.pan(count * _STEP, 0)

    def action_size(self) -> None:
        """Full size starts in the middle, which is where dialogs are."""
        view = self._view
        if view.decoded:
            view.corner = None if view.corner else (0, 0)
            view.pan(
                (view.decoded.image.width - view.size.width) // 2, view.decoded.image.height // 2 - view.size.height
            )
            self.redraw_all()

    def action_frame(self, step: int) -> None:
        if self._view.decoded:
            self._load(self._view.decoded.frame + step)

    def action_picture(self, step: int) -> None:
        self._position = (self._position + step) % len(self._pictures)
        self._load(0)

    async def action_save(self) -> None:
        picture, decoded = self._pictures[self._position], self._view.decoded
        stem = re.sub(r"[^\w-]+", "-", re.sub(r"\.\w+$", "", picture.name.rpartition("/")[2]), flags=re.ASCII).strip(
            "-"
        )
        name = f"{stem or 'picture'}.{decoded.format.lower() if decoded else 'bin'}"
        await self.ask(
            "Write the picture to",
            lambda chosen: self.say(write_file(self._core, chosen, picture.read())),
            name,
            "A new file; nothing is overwritten",
        )
