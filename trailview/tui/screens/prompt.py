"""Asking for a line."""

from __future__ import annotations

from functools import partial
from typing import Generic, TypeVar

from trailview.events.filter_terms import FilterError
from trailview.tui.host import Question
from trailview.tui.screens.dialog import Dialog
from trailview.tui.widgets.frame import THICKNESS
from trailview.tui.widgets.pane import Pane

T = TypeVar("T")

_HINT_WIDTH = 74  # What surely fits in a row at 80 columns.


class Prompt(Dialog, Generic[T]):
    def __init__(self, question: Question[T]) -> None:
        pane = Pane("prompt", question.title, wraps=True, empty=question.hint)
        hint_rows = len(question.hint) // _HINT_WIDTH + 1
        super().__init__(pane, height=hint_rows + THICKNESS, value=question.value)
        self._question = question

    def action_enter(self) -> None:
        work = partial(self._question.work, self.field.text)
        self.jobs.run("answer", work, self._accepted, label=self._question.label, failed=self._refused, holds_keys=True)

    def _accepted(self, result: T) -> None:
        self.close()
        self.host.turns.add_first(partial(self._question.then, result))

    def _refused(self, error: Exception) -> None:
        self.warn(str(error))
        if isinstance(error, FilterError):
            self.field.cursor_position = error.column
