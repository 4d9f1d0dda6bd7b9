"""Looking through a bundle's pictures."""

from __future__ import annotations

import re
from collections.abc import Sequence

from textual.app import ComposeResult

from trailview.bundle.bundle import Bundle
from trailview.files.images import Decoded, decode
from trailview.model.attachments import Picture
from trailview.render.lines import line
from trailview.render.styles import Style
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.outbox import NEW_FILE_HINT, write_file
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.picture import PIXELS_PER_ROW, PictureView

_STEP = 12  # Pixels.
_ROWS_THAT_STAY = 2  # In view, when scrolling by a screen.


class PictureScreen(BaseScreen):
    place = Place.PICTURE

    def __init__(self, bundle: Bundle, pictures: Sequence[Picture], position: int) -> None:
        super().__init__()
        self._bundle = bundle
        self._pictures = pictures
        self._position = position
        self.view = PictureView()

    def compose(self) -> ComposeResult:
        yield Bar("header", self._heading)
        yield self.view
        yield self.footer

    def on_mount(self) -> None:
        self._load(frame=0)

    @property
    def _picture(self) -> Picture:
        return self._pictures[self._position]

    def _heading(self, _width: int) -> list[BarRow]:
        notes = [f"{self._position + 1} of {len(self._pictures)}"]
        if decoded := self.view.decoded:
            notes.append(f"{decoded.image.width}×{decoded.image.height}")
            if decoded.frames > 1:
                notes.append(f"frame {decoded.frame + 1} of {decoded.frames}")
            notes.append("fitted" if self.view.corner is None else "full size; arrows scroll")
        about = "".join(f" · {note}" for note in notes)
        return [BarRow(line((self._picture.name, Style.TITLE), (about, Style.DIM)))]

    def unhinted_actions(self) -> set[str]:
        unhinted = set()
        if self.view.decoded is None or self.view.decoded.frames == 1:
            unhinted.add("frame(1)")
        if len(self._pictures) == 1:
            unhinted.add("picture(1)")
        return unhinted

    def _load(self, *, frame: int) -> None:
        picture = self._picture
        self.jobs.run(
            "picture", lambda _job: decode(picture.read(), frame), self._decoded, failed=self._failed, holds_keys=True
        )

    def _decoded(self, decoded: Decoded) -> None:
        self.view.show(decoded)
        self.redraw_all()

    def _failed(self, error: Exception) -> None:
        self.view.show_instead(str(error))
        self.redraw_all()

    def action_step(self, count: int) -> None:
        self.view.pan(right=0, down=count * _STEP)

    def action_screenful(self, count: int) -> None:
        rows = max(self.view.size.height - _ROWS_THAT_STAY, 1)
        self.view.pan(right=0, down=count * rows * PIXELS_PER_ROW)

    def action_pan(self, count: int) -> None:
        self.view.pan(right=count * _STEP, down=0)

    def action_size(self) -> None:
        self.view.toggle_size()
        self.redraw_all()

    def action_frame(self, step: int) -> None:
        if self.view.decoded:
            self._load(frame=self.view.decoded.frame + step)

    def action_picture(self, step: int) -> None:
        self._position = (self._position + step) % len(self._pictures)
        self._load(frame=0)

    def action_save(self) -> None:
        bundle = self._bundle
        picture = self._picture

        def write(name: str, _job: Job) -> str:
            return write_file(bundle, name, picture.read())

        name = _file_name(picture, self.view.decoded)
        self.host.ask(Question("Write the picture to", write, self.say, hint=NEW_FILE_HINT, value=name))


def _file_name(picture: Picture, decoded: Decoded | None) -> str:
    """The picture's own name is the bundle's text, so only its plain letters are kept."""
    stem = re.sub(r"\.\w+$", "", picture.name.rpartition("/")[2])
    plain_stem = re.sub(r"[^\w-]+", "-", stem, flags=re.ASCII).strip("-")
    suffix = decoded.format.lower() if decoded else "bin"
    return f"{plain_stem or 'picture'}.{suffix}"
