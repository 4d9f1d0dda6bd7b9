"""The keys for marks: putting one on an event, stepping through them, and saving them."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import cast

from trailview.bundle.notes_saving import check_notes_place, update_notes
from trailview.errors import TrailviewError
from trailview.events.index import EventIndex
from trailview.events.marks import mark_on
from trailview.files.notes import read_notes
from trailview.files.source import Source
from trailview.model.marks import Mark
from trailview.render.marks import mark_lines
from trailview.text.words import clip, counted
from trailview.tui.explorer.notebook import Notebook
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import EVENTS, ExplorerState
from trailview.tui.host import Question, as_typed
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen

NO_MARKS = "No marks; M marks an event."
_JOB = "notes"
_MOST_IN_THE_FOOTER = 200  # Characters.
_REMARK_HINT = "A remark for whoever reads this next, or none. U removes a mark"
_FILE_HINT = "A new file, or a notes file to add to; --notes FILE opens it again"


class Marking:
    """It speaks on whichever screen is in front."""

    def __init__(self, screen: BaseScreen, state: ExplorerState) -> None:
        self._screen = screen
        self._state = state

    @property
    def _front(self) -> BaseScreen:
        return cast(BaseScreen, self._screen.app.screen)

    def load(self, file: Path) -> None:
        def read(_job: Job) -> Notebook:
            return Notebook.of(file, read_notes(file, may_be_missing=True))

        self._screen.jobs.run(_JOB, read, self._state.take_notebook, holds_keys=True)

    # Keys

    def action_mark(self) -> None:
        self._state.require_read()
        self.mark(self._state.selected)

    def action_unmark(self) -> None:
        self._state.require_read()
        self.unmark(self._state.selected)

    def action_next_mark(self, step: int) -> None:
        state = self._state
        view, _assessment = state.require_read()
        marked = list(state.marked)
        if not marked:
            self._screen.say(NO_MARKS)
            return
        found = _neighbour(view.events, marked, state.cursor.event, step)
        state.jump(found, pane=state.pane if state.is_zoomed else EVENTS)
        remarks = " · ".join(each.text for each in mark_lines(state.marked[found]))
        self._screen.say(f"{marked.index(found) + 1} of {len(marked)} {clip(remarks, _MOST_IN_THE_FOOTER)}")

    def action_save_marks(self) -> None:
        notebook = self._state.notebook
        if notebook.file is None and not notebook.marks:
            self._front.say(NO_MARKS)
            return
        work = partial(_save_as, notebook, self._state.bundle.source)
        name = str(notebook.file or "notes.json")
        question = Question("Save the marks to", work, self._named, hint=_FILE_HINT, value=name, is_path=True)
        self._screen.host.ask(question)

    # Changes

    def mark(self, event: EventRef | None) -> None:
        number = self._number_of(event)
        remark = " ".join(mark.remark for mark in self._own_on(number))
        title = f"Mark @{number}"
        self._screen.host.ask(Question(title, as_typed, partial(self._put, event), hint=_REMARK_HINT, value=remark))

    def _put(self, event: EventRef | None, remark: str) -> None:
        """Following may have renumbered the events while the remark was typed."""
        view, _assessment = self._state.require_read()
        number = self._number_of(event)
        mark = mark_on(view.events, number, remark.strip(), self._state.bundle.first_look().id or "")
        self._change(self._own_on(number), [mark], f"Marked @{number}.")

    def unmark(self, event: EventRef | None) -> None:
        number = self._number_of(event)
        if own := self._own_on(number):
            self._change(own, [], f"Unmarked @{number}.")
        elif number in self._state.marked:
            self._front.say("That mark is the sender's, and part of the bundle, which is never changed.")
        else:
            self._front.say(f"@{number} has no mark.")

    def _number_of(self, event: EventRef | None) -> int:
        view, _assessment = self._state.require_read()
        number = None if event is None else event.number_in(view.events)
        if number is None:
            raise TrailviewError("There is no event here to have a mark.")
        return number

    def _own_on(self, number: int) -> list[Mark]:
        return [each.mark for each in self._state.marked.get(number, ()) if not each.is_senders]

    def _change(self, old: list[Mark], new: list[Mark], done: str) -> None:
        notebook = self._state.notebook.changed(old, new)
        self._state.take_notebook(notebook)
        front = self._front
        if notebook.file is None:
            front.say(f"{done} S saves the marks to a file." if notebook.marks else done)
            return

        def saved(result: Notebook) -> None:
            self._state.take_notebook(result)
            front.say(f"{done} Saved to {result.file}.")

        def not_saved(error: Exception) -> None:
            front.warn(f"Not saved: {error}. S tries again.")

        # Not a daemon: on quitting, it must get to remove its draft.
        work = partial(_save, notebook, notebook.file, self._state.bundle.source)
        front.jobs.run(_JOB, work, saved, failed=not_saved, holds_keys=True, is_daemon=False)

    def _named(self, notebook: Notebook) -> None:
        self._state.take_notebook(notebook)
        self._screen.host.remember_notes(notebook.file)
        count = counted(len(self._state.marks.own), "mark")
        self._front.say(f"Saved {count} to {notebook.file}. Each change is saved there from now on.")


def _neighbour(events: EventIndex, marked: list[int], event: int | None, step: int) -> int:
    """It goes round the ends, since a bundle opens on its failure, which may lie past them all."""
    if event is None:
        return marked[0]
    if step > 0:
        return events.next_of(marked, event) or marked[0]
    return events.previous_of(marked, event) or marked[-1]


def _save(notebook: Notebook, file: Path, source: Source, _job: Job) -> Notebook:
    check_notes_place(file, source)
    return Notebook.of(file, update_notes(file, removed=notebook.removed, added=notebook.added))


def _save_as(notebook: Notebook, source: Source, name: str, job: Job) -> Notebook:
    """All marks count as new, since the file may be another one, or may have been deleted."""
    if not name:
        raise TrailviewError("give a name for the file")
    return _save(notebook._replace(saved=tuple(notebook.removed)), Path(os.path.expanduser(name)), source, job)
