"""A long text about the open bundle: its story, its failures, the report, one of its files."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.events.index import EventIndex
from trailview.model.attachments import Offer
from trailview.model.marks import Mark
from trailview.model.overview import Overview
from trailview.model.progress import Progress
from trailview.render.lines import Line
from trailview.text.times import Clock
from trailview.tui.explorer.marking import Marking
from trailview.tui.explorer.places import Bookmark, EventRef
from trailview.tui.explorer.state import Change, Moment, Reopen
from trailview.tui.host import Host
from trailview.tui.screens.link import ExplorerLink
from trailview.tui.screens.outbox import Outbox
from trailview.tui.screens.text import TextScreen
from trailview.tui.widgets.viewport import Scroll

_JOB = "text"


class Material(NamedTuple):
    """What a job is given of the explorer's state."""

    bundle: Bundle
    overview: Overview
    clock: Clock
    marks: tuple[Mark, ...] = ()  # The user's own.
    reveals: bool = False  # The user has asked to see what the audit would mask.


class Text(NamedTuple):
    """A line's target is the name of a file, or the number of an event in `events`."""

    lines: Sequence[Line] = ()
    events: EventIndex | None = None
    document: Offer | None = None  # Set where the lines are one document, to be copied whole.
    moments: Sequence[float | None] = ()  # By line, where the page has a better moment to show than its event's.
    marks: Sequence[int] = ()  # The positions of the lines that tell of one.


class Topic(NamedTuple):
    title: str
    write: Callable[[Material, Progress], Text]  # Runs in a job.
    empty: str = "Nothing here"
    hinted: frozenset[str] = frozenset({"report", "copy"})  # The actions that the footer names.
    keeps_up: bool = False  # It is written anew while the bundle is followed.
    footnote: Callable[[Clock], str] | None = None
    release: Callable[[], object] | None = None  # Called when its screen has closed for good.
    is_masked: bool = False  # It hides what the audit finds, until the user reveals it.


class TopicScreen(TextScreen):
    def __init__(self, explorer: ExplorerLink, topic: Topic, bookmark: Bookmark) -> None:
        super().__init__(topic.title)
        self._explorer = explorer
        self._state = explorer.state
        self._topic = topic
        self._bookmark = bookmark
        self._text = Text()
        self._reveals = False
        self._may_open_again = False
        self._outbox = Outbox(self, explorer.state)
        self._marking = Marking(self, explorer.state)

    def on_mount(self) -> None:
        self._state.subscribe(self._state_changed, to=Change.CLOCK | Change.REVISION | Change.REPLAY | Change.MARKS)
        self._write_first()

    def on_unmount(self) -> None:
        self._state.unsubscribe(self._state_changed)
        if self._topic.release and not self._may_open_again:
            self._topic.release()

    def _state_changed(self, change: Change) -> None:
        if change & (Change.CLOCK | Change.MARKS):
            self._write_first()
        elif Change.REPLAY in change:
            self.footer.redraw()
        elif self._topic.keeps_up and _JOB not in self.jobs:
            self._write()

    def _write_first(self) -> None:
        """Before any more keys act on the lines."""
        self.pane.expect_lines()
        self._write(label="Reading")

    def _write(self, label: str = "") -> None:
        state = self._state
        material = Material(state.bundle, state.overview, state.clock, state.marks.own, reveals=self._reveals)
        work = partial(self._topic.write, material)
        self.jobs.run(_JOB, work, partial(self._written, state.bundle), label=label, failed=self._not_written)

    def _written(self, bundle: Bundle, text: Text) -> None:
        placement = Scroll.LEAST if self._text.lines else self._bookmark.row
        self._text = text
        self.pane.set_empty_text(self._topic.empty)
        self.pane.show(text.lines, self._bookmark.position_in(text.lines, text.events), placement)
        self.moved()
        self.footer.redraw()
        if self._topic.keeps_up and bundle is not self._state.bundle:
            self._write()

    def _not_written(self, error: Exception) -> None:
        self._text = Text()
        self.pane.show_instead(str(error))

    def moved(self) -> None:
        self._bookmark.put_at(self.pane.cursor, self._selected_event(), self.pane.cursor_row)

    def _selected_event(self) -> EventRef | None:
        target = self.pane.target
        if isinstance(target, int) and self._text.events is not None:
            return EventRef(self._text.events, target)
        return None

    def footnote(self) -> str:
        notes = [self._topic.footnote(self._state.clock)] if self._topic.footnote else []
        if self._topic.is_masked:
            notes.append("not masked · v masks" if self._reveals else "masked · v reveals")
        return " · ".join(notes)

    # Keys

    def handlers(self) -> Sequence[object]:
        return [*super().handlers(), self._explorer]

    def unhinted_actions(self) -> set[str]:
        unhinted = super().unhinted_actions() - self._topic.hinted
        if self._state.has_replay and self._text.events is not None:
            unhinted.remove("page")
        return unhinted

    def action_enter(self) -> None:
        self.pane.require_lines()
        if event := self._selected_event():
            self._explorer.show_event(event, self._way_back())
        elif isinstance(name := self.pane.target, str):
            self._explorer.show_file(name)

    def action_page(self) -> None:
        self.pane.require_lines()
        self._explorer.show_page(self._selected_moment() or self._selected_event(), self._way_back())

    def _way_back(self) -> Reopen:
        self._may_open_again = True
        self.moved()
        return partial(_open_again, self.host, self._explorer, self._topic, self._bookmark)

    def _selected_moment(self) -> Moment | None:
        t = self._text.moments[self.pane.cursor] if self._text.moments else None
        return None if t is None else Moment(t)

    def action_mark(self) -> None:
        self.pane.require_lines()
        self._marking.mark(self._selected_event())

    def action_unmark(self) -> None:
        self.pane.require_lines()
        self._marking.unmark(self._selected_event())

    def action_next_mark(self, step: int) -> None:
        """Among the lines of this text, and round its ends."""
        self.pane.require_lines()
        positions = self._text.marks
        if not positions:
            self.say("No marks in this text.")
            return
        cursor = self.pane.cursor
        ahead = [position for position in positions[::step] if (position - cursor) * step > 0]
        self.pane.step((ahead or positions[::step])[0] - cursor)

    def action_save_marks(self) -> None:
        self._marking.action_save_marks()

    def action_reveal(self) -> None:
        if self._topic.is_masked:
            self._reveals = not self._reveals
            self._write_first()

    def action_copy(self) -> None:
        if selected := self._selected_line():
            self._outbox.copy(self._text.document or selected)

    def action_copy_menu(self) -> None:
        if selected := self._selected_line():
            self._outbox.show_menu([self._whole(), selected, *self._outbox.opening(self._event_or_cursor())])

    def _event_or_cursor(self) -> EventRef | None:
        return self._selected_event() or self._state.selected

    def action_save(self) -> None:
        self.pane.require_lines()
        if self.pane.lines:
            self._outbox.save(self._whole())

    def _selected_line(self) -> Offer | None:
        self.pane.require_lines()
        selected = self.pane.selected
        return None if selected is None else Offer("the line", selected.text.strip())

    def _whole(self) -> Offer:
        if self._text.document is not None:
            return self._text.document
        return Offer("this text", "".join(f"{row.text}\n" for row in self.pane.lines), "text.txt")


def _open_again(host: Host, explorer: ExplorerLink, topic: Topic, bookmark: Bookmark) -> None:
    host.show_screen(TopicScreen(explorer, topic, bookmark))
