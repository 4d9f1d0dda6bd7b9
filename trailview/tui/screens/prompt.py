"""Asking for a line."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from trailview.events.filter_terms import FilterError
from trailview.files.completion import Completion, complete
from trailview.render.lines import line
from trailview.tui.host import Question
from trailview.tui.screens.dialog import Dialog
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.frame import THICKNESS
from trailview.tui.widgets.pane import AROUND_TEXT, Pane

T = TypeVar("T")

_HINT_WIDTH = 74  # What surely fits in a row at 80 columns.
_MOST_CHOICES = 200


class Prompt(Dialog, Generic[T]):
    def __init__(self, question: Question[T]) -> None:
        pane = Pane("prompt", question.title, wraps=True, empty=question.hint)
        self._hint_rows = len(question.hint) // _HINT_WIDTH + 1
        super().__init__(pane, height=self._hint_rows + THICKNESS, value=question.value)
        self._question = question
        self._shows_choices = False

    def hints(self) -> list[Hint]:
        completing = [Hint("Tab", "complete")] if self._question.is_path else []
        return [*completing, *super().hints()]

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

    # Completing a path

    def action_switch(self) -> None:
        if self._question.is_path:
            typed = self.field.value[: self.field.cursor_position].lstrip()
            self.jobs.run("complete", lambda _job: complete(typed), self._completed, holds_keys=True)

    def _completed(self, completion: Completion) -> None:
        self.field.replace(completion.text, 0, self.field.cursor_position)
        self.edited()
        if completion.choices:
            self._show_choices(completion.choices)

    def _show_choices(self, names: Sequence[str]) -> None:
        """As many as half the screen holds."""
        most_rows = max(self.size.height // 2 - THICKNESS, 1)
        count = min(len(names), _MOST_CHOICES)
        while count > 1 and self._rows_for(_listed(names, count)) > most_rows:
            count -= 1
        text = _listed(names, count)
        self._shows_choices = True
        self._show_note(text, self._rows_for(text))

    def _rows_for(self, text: str) -> int:
        return len(self.host.look.rows(line(text), self.size.width - AROUND_TEXT, wrap=True))

    def edited(self) -> None:
        if self._shows_choices:
            self._shows_choices = False
            self._show_note(self._question.hint, self._hint_rows)

    def _show_note(self, text: str, rows: int) -> None:
        self.pane.styles.height = rows + THICKNESS
        self.pane.show_instead(text)


def _listed(names: Sequence[str], count: int) -> str:
    listed = "  ".join(names[:count])
    left_out = len(names) - count
    return f"{listed}  … and {left_out:,} more" if left_out else listed
