"""Looking through a bundle's pictures and video."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from trailview.files.pictures import is_video
from trailview.media.reels import Shot, VideoReel
from trailview.model.attachments import Picture
from trailview.model.pictures import Box, Outline
from trailview.optional import MEDIA
from trailview.render.lines import Span, line
from trailview.render.styles import Style
from trailview.tui.explorer.state import ExplorerState
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.screens import picture_words as words
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.outbox import NEW_FILE_HINT, write_file
from trailview.tui.screens.picture_album import Album, Loaded, content_to_save, name_to_save, opened, skipped
from trailview.tui.screens.picture_text import PictureTextScreen
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.picture import PictureView
from trailview.tui.widgets.picture_lens import Lens

_JOB = "picture"
_STEP_IN_COLUMNS = 12
_STEP_IN_ROWS = 6
_ROWS_THAT_STAY = 2  # In view, when scrolling by a screen.
_SECOND = 1000


class PictureScreen(BaseScreen):
    place = Place.PICTURE

    def __init__(self, state: ExplorerState, album: Album, position: int) -> None:
        super().__init__()
        self._state = state
        self._album = album
        self._position = position
        self._loaded: Loaded | None = None
        self._outline_position = 0
        self._header = Bar("header", self._heading_rows)
        self._caption = Bar("caption", self._caption_rows)
        self._caption.display = False
        self.view = PictureView()

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._caption
        yield self.view
        yield self.footer

    def on_mount(self) -> None:
        self._open(self._position)

    def on_resize(self) -> None:
        self.call_after_refresh(self._header.redraw)  # It names the zoom, which depends on the view's size.

    @property
    def _picture(self) -> Picture:
        return self._album.pictures[self._position]

    @property
    def _shot(self) -> Shot | None:
        return self._loaded.shot if self._loaded else None

    @property
    def _outline(self) -> Outline | None:
        """The chosen one, while its frame is shown."""
        if self._shot is None or not self._picture.outlines:
            return None
        outline = self._picture.outlines[self._outline_position]
        return outline if outline.frame == self._shot.number else None

    # The bars

    def _heading_rows(self, width: int) -> list[BarRow]:
        notes = [f"{self._position + 1} of {len(self._album.pictures)}"]
        if shot := self._shot:
            notes.append(f"{shot.image.width}×{shot.image.height}")
            notes.append(words.zoom_note(self.view.lens))
        return [BarRow(words.heading(self._picture.name, notes, width))]

    def _caption_rows(self, _width: int) -> list[BarRow]:
        return [BarRow(line(*self._caption_spans()))]

    def _caption_spans(self) -> list[Span]:
        if self._shot is None:
            return []
        spans: list[Span] = []
        notes = words.frame_notes(self._shot)
        if timing := self._album.timings.get(self._picture.name):
            notes.append(words.time_note(self._shot, timing, self._state.clock))
        if outline := self._outline:
            spans.append((f"{outline.label} ", Style.ALARM))
            notes.insert(0, f"finding {self._outline_position + 1} of {len(self._picture.outlines)}")
        if notes:
            spans.append((" · ".join(notes), Style.PLAIN))
        return spans

    def hints(self) -> list[Hint]:
        """The most useful first, since a narrow footer drops the last."""
        hints = []
        if self._shot and len(self._picture.outlines) > 1:
            hints.append(Hint("Tab", "next finding"))
        if self._shot:
            hints += [Hint("t", "text"), *_frame_hints(self._shot), Hint("+ -", "zoom")]
        if self._album.first_of_other_kind(self._picture) is not None:
            hints.append(Hint("v", "screenshots" if is_video(self._picture.name) else "video"))
        elif len(self._album.pictures) > 1:
            hints.append(Hint("]", "next"))
        return hints + super().hints()

    def unhinted_actions(self) -> set[str]:
        return set() if self._shot else {"size"}

    # Loading

    def _open(self, position: int) -> None:
        self._position = position
        self._outline_position = 0
        self._loaded = None
        self._load(partial(opened, self._album, self._picture), self._opened)

    def _load(self, work: Callable[[Job], Loaded], done: Callable[[Loaded], None]) -> None:
        self.jobs.run(_JOB, work, done, label="Decoding", failed=self._failed, holds_keys=True)

    def _load_frame(self, number: int, done: Callable[[Loaded], None]) -> None:
        if self._loaded is not None:
            reel = self._loaded.reel
            self._load(lambda job: Loaded.of(reel, reel.frame(number, job)), done)

    def _opened(self, loaded: Loaded) -> None:
        if self._picture.outlines:
            self._show_outline(self._outline_position, loaded)
            return
        self._show(loaded)
        timing = self._album.timings.get(self._picture.name)
        if timing is None or self._album.cursor is None:
            return
        if outside := words.outside_note(loaded.shot, timing, self._album.cursor):
            self.warn(f"{outside} {loaded.shot.damage}".strip())

    def _show(self, loaded: Loaded) -> None:
        self._loaded = loaded
        boxes = [outline.box for outline in self._picture.outlines if outline.frame == loaded.shot.number]
        self.view.show(loaded.copies, boxes, self._outline.box if self._outline else None)
        self._redraw()
        if loaded.shot.damage:
            self.warn(loaded.shot.damage)

    def _show_outline(self, position: int, loaded: Loaded) -> None:
        self._outline_position = position
        self._show(loaded)
        if outline := self._outline:
            self._look_at(outline.box)

    def _look_at(self, box: Box) -> None:
        self._look_through(self.view.lens.aimed_at(box))

    def _look_through(self, lens: Lens) -> None:
        self.view.look_through(lens)
        self._header.redraw()

    def _failed(self, error: Exception) -> None:
        """A later frame that cannot be had leaves the one before on the screen."""
        if self._loaded is None:
            self.view.show_instead(str(error))
            self._redraw()
        else:
            self.warn(str(error))

    def _redraw(self) -> None:
        self._caption.display = bool(self._caption_spans())
        self.redraw_all()
        self.call_after_refresh(self._header.redraw)  # The caption may have taken a row from the view.

    def give_up(self) -> None:
        if self._loaded is None:
            self.close()
        else:
            self.jobs.cancel(_JOB)

    # Keys

    def action_step(self, count: int) -> None:
        self.view.pan(rows=count * _STEP_IN_ROWS)

    def action_screenful(self, count: int) -> None:
        self.view.pan(rows=count * max(self.view.lens.room.height - _ROWS_THAT_STAY, 1))

    def action_pan(self, count: int) -> None:
        self.view.pan(columns=count * _STEP_IN_COLUMNS)

    def action_size(self) -> None:
        self._look_through(self.view.lens.toggled())

    def action_zoom(self, direction: int) -> None:
        lens = self.view.lens
        self._look_through(lens.zoomed_in() if direction > 0 else lens.zoomed_out())

    def action_frame(self, step: int) -> None:
        if self._shot:
            self._load_frame(self._shot.number + step, self._show)

    def action_edge(self, direction: int) -> None:
        if self._shot:
            last = sys.maxsize if self._shot.total is None else self._shot.total - 1
            self._load_frame(last if direction > 0 else 0, self._show)

    def action_skip(self, seconds: int) -> None:
        if self._loaded is None:
            return
        reel = self._loaded.reel
        start_ms = self._loaded.shot.ms
        if isinstance(reel, VideoReel) and start_ms is not None:
            self._load(partial(skipped, reel, start_ms, seconds * _SECOND), self._show)

    def action_outline(self, step: int) -> None:
        outlines = self._picture.outlines
        if self._loaded is None or not outlines:
            return
        position = (self._outline_position + step) % len(outlines)
        if outlines[position].frame == self._loaded.shot.number:
            self._show_outline(position, self._loaded)
        else:
            self._load_frame(outlines[position].frame, partial(self._show_outline, position))

    def action_picture(self, step: int) -> None:
        if len(self._album.pictures) > 1:
            self._open((self._position + step) % len(self._album.pictures))

    def action_other_kind(self) -> None:
        position = self._album.first_of_other_kind(self._picture)
        if position is not None:
            self._open(position)

    def action_text(self) -> None:
        MEDIA.require("Reading text")
        if shot := self._shot:
            name = ", ".join([self._picture.name, *words.frame_notes(shot)])
            self.host.show_screen(PictureTextScreen(self._state, name, shot.image, self._look_at))

    def action_clock(self) -> None:
        self._state.toggle_clock()
        self.host.remember_clock(self._state.clock)
        self._redraw()

    def action_save(self) -> None:
        bundle = self._state.bundle
        picture = self._picture
        shot = self._shot

        def write(name: str, _job: Job) -> str:
            return write_file(bundle, name, content_to_save(picture, shot))

        name = name_to_save(picture, shot)
        self.host.ask(Question("Write the picture to", write, self.say, hint=NEW_FILE_HINT, value=name, is_path=True))


def _frame_hints(shot: Shot) -> list[Hint]:
    hints = []
    if shot.total != 1:
        hints.append(Hint("n N", "frame"))
    if shot.ms is not None:
        hints.append(Hint(", .", "1 s"))
        hints.append(Hint("< >", "10 s"))
    return hints
