"""The text of a picture, laid out as it stands there."""

from __future__ import annotations

from collections.abc import Callable

from PIL import Image

from trailview.media.paper import standing_out
from trailview.media.text_layout import TextLine, laid_out
from trailview.model.attachments import Offer
from trailview.model.pictures import Box, TextRun
from trailview.render.lines import Line, Span, line
from trailview.render.styles import Style
from trailview.tui.explorer.state import ExplorerState
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.screens.outbox import Outbox
from trailview.tui.screens.text import TextScreen
from trailview.tui.widgets.pane import AROUND_TEXT

_READING = "Reading the text"


class PictureTextScreen(TextScreen):
    """`show_box` is called when the user wants to see a line in the picture."""

    place = Place.PICTURE_TEXT

    def __init__(self, state: ExplorerState, name: str, image: Image.Image, show_box: Callable[[Box], None]) -> None:
        super().__init__(f"Text in {name}")
        self._bundle = state.bundle
        self._image = image
        self._show_box = show_box
        self._outbox = Outbox(self, state)
        self._width: int | None = None
        self.pane.set_empty_text(f"{_READING}, which takes some seconds… Esc cancels")

    def on_mount(self) -> None:
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        """The reader remembers the text, so only the first time is slow."""
        bundle = self._bundle
        image = self._image
        width = self.app.size.width - AROUND_TEXT
        if width == self._width:
            return
        self._width = width

        def read(job: Job) -> list[Line]:
            text = bundle.picture_reader().read(image, job)
            marked = standing_out(image, text)
            return [_styled(each, marked) for each in laid_out(text, width)]

        self.pane.expect_lines()
        self.jobs.run("text", read, self._show, label=_READING, failed=self._not_read)

    def _show(self, lines: list[Line]) -> None:
        self.pane.set_empty_text("No text was found. Small, faint or blurred text can be missed.")
        self.pane.show(lines, self.pane.cursor)

    def _not_read(self, error: Exception) -> None:
        self.pane.show_instead(str(error))

    def footnote(self) -> str:
        return "read by OCR, and may be misread"

    def unhinted_actions(self) -> set[str]:
        return set()

    def action_enter(self) -> None:
        self.pane.require_lines()
        if isinstance(box := self.pane.target, Box):
            self.close()
            self._show_box(box)

    def action_copy(self) -> None:
        if selected := self._selected_line():
            self._outbox.copy(selected)

    def action_copy_menu(self) -> None:
        if selected := self._selected_line():
            self._outbox.show_menu([self._whole(), selected])

    def action_save(self) -> None:
        self.pane.require_lines()
        if self.pane.lines:
            self._outbox.save(self._whole())

    def _selected_line(self) -> Offer | None:
        self.pane.require_lines()
        selected = self.pane.selected
        return None if selected is None else Offer("the line", selected.text.strip())

    def _whole(self) -> Offer:
        return Offer("all the text", "".join(f"{row.text}\n" for row in self.pane.lines), "picture.txt")


def _styled(text: TextLine, marked: set[TextRun]) -> Line:
    """The marks tell a dialog's title from whatever shows beside it."""
    spans: list[Span] = []
    for spaces, run in text.runs:
        spans.append((spaces, Style.PLAIN))
        spans.append((run.text, Style.APPEARED if run in marked else Style.PLAIN))
    return line(*spans, target=text.box)
