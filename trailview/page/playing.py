"""Playing one stretch of a replay from its start to its end."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from trailview.errors import ReplayError
from trailview.files.limits import Limits
from trailview.model.page import Appearance, Box, Control, Effect, Said
from trailview.model.progress import Progress
from trailview.model.replay import Click, Input, Mutation, Navigation, Record, Resize, Snapshot, Stretch
from trailview.page.changes import change_between
from trailview.page.css.cascade import Parsers
from trailview.page.css.media import Viewport
from trailview.page.dom import Document
from trailview.page.effects import effects_of
from trailview.page.names import control_around
from trailview.page.sayings import Listener
from trailview.page.visible import Viewer
from trailview.page.words import is_readable
from trailview.text.words import one_line

USUAL_VIEWPORT = Viewport(1200, 800)
_STILL_GROWING_MS = 1000
_LONGEST_LINE_SEARCHED = 2000


class Frame(NamedTuple):
    """The page from `t` until the next frame. Frames share the boxes that have not changed."""

    t: float
    root: Box
    appeared: tuple[int, ...]  # The ids of the words that are new in it.
    lacks_styles: bool


class Touch(NamedTuple):
    """A click, or a change to a field's value."""

    t: float
    is_click: bool
    tag: str  # Of the element that was hit.
    control_id: int  # Of the control around that.
    control: Control


@dataclass
class Chronicle:
    """All of a stretch but its frames, which are far larger. Its lists are in time order."""

    end: float  # The time of its last record.
    touches: list[Touch] = field(default_factory=list)
    said: list[Said] = field(default_factory=list)
    appearances: list[Appearance] = field(default_factory=list)
    navigations: list[Navigation] = field(default_factory=list)
    changes: list[float] = field(default_factory=list)  # When words came or went.
    effects: list[Effect] = field(default_factory=list)
    fault: ReplayError | None = None  # Why it ends early.


class Played(NamedTuple):
    chronicle: Chronicle
    frames: list[Frame]


def play(stretch: Stretch, parsers: Parsers, limits: Limits, progress: Progress, *, with_frames: bool) -> Played:
    """The chronicle is the same without frames, and far quicker to make where the user types much."""
    player = _Player(stretch, parsers, limits, with_frames=with_frames)
    try:
        for record in stretch.read(progress):
            player.take(record)
    except ReplayError as fault:
        player.chronicle.fault = fault.with_traceback(None)
    return Played(player.chronicle, player.frames)


class _Player:
    def __init__(self, stretch: Stretch, parsers: Parsers, limits: Limits, *, with_frames: bool) -> None:
        self._stretch = stretch
        self._with_frames = with_frames
        self._parsers = parsers
        self._limits = limits
        self._listener = Listener()
        self._document = Document(None, limits, stretch.masked_under)
        self._viewer = Viewer(self._document, USUAL_VIEWPORT, parsers, limits)
        self._root: Box | None = None  # At the last look.
        self._last_hit: int | None = None
        self.chronicle = Chronicle(end=stretch.start, said=self._listener.said)
        self.frames: list[Frame] = []

    def take(self, record: Record) -> None:
        match record:
            case Snapshot():
                self._begin_with(record)
            case Mutation():
                self.chronicle.effects += effects_of(record, self._document)
                self._document.apply(record)
                self._look(record.t)
            case Resize():
                self._viewer.resize(Viewport(record.width, record.height))
                self._look(record.t)
            case Input():
                self._enter(record)
            case Click():
                self._touch(record.t, record.id, is_click=True)
            case Navigation():
                self.chronicle.navigations.append(record)
        self.chronicle.end = record.t

    def _begin_with(self, snapshot: Snapshot) -> None:
        self._document = Document(snapshot.document, self._limits, self._stretch.masked_under)
        self._document.enter_again(snapshot.entered)
        viewport = Viewport(snapshot.width, snapshot.height) if snapshot.width else USUAL_VIEWPORT
        self._viewer = Viewer(self._document, viewport, self._parsers, self._limits)
        root = self._viewer.look()
        self._add_frame(snapshot.t, root, appeared=())
        if not self._stretch.continues:
            self._note_change(snapshot.t, None, root)

    def _look(self, t: float) -> None:
        before = self._root
        root = self._viewer.look()
        if root is not before:
            appeared = self._note_change(t, before, root)
            self._add_frame(t, root, appeared)

    def _add_frame(self, t: float, root: Box, appeared: tuple[int, ...]) -> None:
        self._root = root
        if self._with_frames:
            self.frames.append(Frame(t, root, appeared, lacks_styles=self._viewer.lacks_styles))

    def _note_change(self, t: float, before: Box | None, root: Box) -> tuple[int, ...]:
        """Returns the ids of the words that appeared."""
        change = change_between(before, root)
        if not change.came and not change.went:
            return ()
        texts = dict.fromkeys(one_line(line.text, _LONGEST_LINE_SEARCHED) for line in change.came)
        for text in filter(is_readable, texts):
            self._note_appearance(t, text)
        if not self._stretch.lacks:  # Without the style sheets, nobody knows what was visible.
            self.chronicle.changes.append(t)
            self._listener.take(t, change, root)
        return tuple(id_ for line in change.came for id_ in line.word_ids)

    def _note_appearance(self, t: float, text: str) -> None:
        """A line that grows word by word, as a streamed answer does, appears once."""
        appearances = self.chronicle.appearances
        if appearances and text.startswith(appearances[-1].text) and 0 < t - appearances[-1].t < _STILL_GROWING_MS:
            appearances.pop()
        appearances.append(Appearance(t, text))

    def _enter(self, record: Input) -> None:
        element = self._document.element(record.id)
        if element is not None:
            if record.entered.is_checked is not None:
                self.chronicle.effects.append(Effect(record.t, record.id))
            self._document.enter(element, record.entered)
            if self._with_frames or self._viewer.is_restyled_by_input():
                self._look(record.t)
            self._touch(record.t, record.id, is_click=False)

    def _touch(self, t: float, id_: int, *, is_click: bool) -> None:
        target = self._document.element(id_)
        if target is None:
            return
        touches = self.chronicle.touches
        is_typing_on = not is_click and id_ == self._last_hit and self._document.entered[id_].is_checked is None
        self._last_hit = id_
        if is_typing_on:
            touches.append(touches[-1]._replace(t=t, is_click=False))
        else:
            element, control = control_around(target, self._document)
            touches.append(Touch(t, is_click, target.tag, control_id=element.id, control=control))
