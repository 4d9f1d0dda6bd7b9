"""The review's list of what would stay in the copy, by field."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.privacy.audit import Auditor
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.remains import RemainingField, RemainingValue, Remains, remains
from trailview.privacy.rules import Rules
from trailview.render.lines import Line, Span, line
from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.jobs import Job, Jobs
from trailview.tui.screens.decisions import Decisions
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import Pane


class _Row(NamedTuple):
    field: RemainingField
    value: RemainingValue | None = None  # None for the field's heading.


class _Reading(NamedTuple):
    listed: Remains  # As if no field were replaced, so that each can be chosen.
    staying: frozenset[str]  # The literals that stay although fields are.


class RemainsTab:
    def __init__(
        self, jobs: Jobs, decisions: Decisions, recognisers: Recognisers, changed: Callable[[], object]
    ) -> None:
        self._recognisers = recognisers
        self._jobs = jobs
        self._decisions = decisions
        self._changed = changed
        self._asked_for: tuple[int, Rules] | None = None
        self._reading: _Reading | None = None
        self._rows: list[_Row] = []
        self.filter = ""
        self.pane = Pane("remains", "What remains", wraps=True, empty="Reading…", footnote=self._footnote)

    def bring_up_to_date(self, bundle: Bundle) -> None:
        rules = self._decisions.rules_before_removals
        if self._asked_for == (bundle.revision, rules):
            return
        self._asked_for = (bundle.revision, rules)
        if self._reading is None:
            self.pane.expect_lines()
        work = partial(_read, bundle, rules, self._recognisers)
        self._jobs.run("remains", work, self._take, label="Reading", failed=self._not_read)

    def _take(self, reading: _Reading) -> None:
        self._reading = reading
        self.show()

    def _not_read(self, error: Exception) -> None:
        self._asked_for = None
        self._rows = []
        self.pane.show_instead(str(error))

    def show(self) -> None:
        if self._reading is None:
            return
        selected = self._rows[self.pane.cursor] if self._rows else None
        fields = self._reading.listed.fields
        self._rows = [row for field in fields for row in _rows_of(field, self.filter.casefold())]
        note = f" · {counted(sum(len(field.values) for field in fields), 'value')} in {counted(len(fields), 'field')}"
        self.pane.set_title("What remains", note + (f" · filter: {self.filter}" if self.filter else ""))
        self.pane.set_empty_text("Nothing matches; Esc clears the filter." if self.filter else "No text remains.")
        cursor = self._rows.index(selected) if selected in self._rows else self.pane.cursor
        self.pane.show(LinesOf(self._rows, self._line), cursor)

    def _footnote(self) -> str:
        return f"{self.pane.cursor + 1:,} of {len(self._rows):,} · f filter · S save" if self._rows else ""

    def _line(self, row: _Row) -> Line:
        if row.value is None:
            return line((row.field.field, Style.TITLE), self._field_fate(row.field))
        fate = self._value_fate(row.field, row.value)
        times = f"  ×{row.value.count:,}" if row.value.count > 1 else ""
        if len(row.value.literals) > 1:
            times += f"  and {len(row.value.literals) - 1:,} like it"
        text = (" ".join(row.value.text.split()), Style.DIM if fate else Style.PLAIN)
        return line("  ", (fate, Style.WARN), text, (times, Style.DIM), hang=4)

    def _field_fate(self, field: RemainingField) -> Span:
        if field.field in self._decisions.dropped_fields:
            return "  dropped", Style.WARN
        is_kept = self._decisions.is_strict and field.field in self._decisions.kept_fields
        return "  kept" if is_kept else "", Style.WARN

    def _value_fate(self, field: RemainingField, value: RemainingValue) -> str:
        if self._decisions.removed.issuperset(value.literals):
            return "removed: "
        if self._reading is not None and self._reading.staying.isdisjoint(value.literals):
            return "replaced: "
        if field.field in self._decisions.dropped_fields and "remains" not in self._jobs:
            return "stays elsewhere: "
        return ""

    # Keys

    def _chosen(self) -> _Row:
        self.pane.require_lines()
        if not self._rows:
            raise TrailviewError("Nothing is listed.")
        return self._rows[self.pane.cursor]

    def _chosen_field(self) -> str:
        field = self._chosen().field
        if not field.can_drop:
            raise TrailviewError("This is not a field; Space removes its values one by one.")
        return field.field

    def action_keep(self) -> None:
        value = self._chosen().value
        if value is None:
            raise TrailviewError("Space removes a value; d drops this whole field.")
        self._decisions.toggle_removing(value.literals)
        self._changed()

    def action_drop_field(self) -> None:
        self._decisions.dropped_fields ^= {self._chosen_field()}
        self._changed()

    def action_keep_field(self) -> None:
        if not self._decisions.is_strict:
            raise TrailviewError("Every field is kept until s turns strict on.")
        self._decisions.kept_fields ^= {self._chosen_field()}
        self._changed()


def _rows_of(field: RemainingField, sought: str) -> list[_Row]:
    values = [value for value in field.values if sought in f"{field.field} {value.text}".casefold()]
    return [_Row(field), *(_Row(field, value) for value in values)] if values else []


def _read(bundle: Bundle, rules: Rules, recognisers: Recognisers, job: Job) -> _Reading:
    listed = _remains_under(bundle, rules._replace(drop=(), keep=(), is_strict=False), recognisers, job)
    staying = _remains_under(bundle, rules, recognisers, job) if rules.drop or rules.is_strict else listed
    literals = (literal for field in staying.fields for value in field.values for literal in value.literals)
    return _Reading(listed, frozenset(literals))


def _remains_under(bundle: Bundle, rules: Rules, recognisers: Recognisers, job: Job) -> Remains:
    auditor = Auditor(bundle.privacy_subject, rules, recognisers=recognisers)
    auditor.run(job)
    return remains(auditor, job)
