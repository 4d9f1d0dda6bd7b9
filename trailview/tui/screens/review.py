"""The redaction review: its two tabs, and the audit that it keeps in step with the reviewer's decisions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from trailview.bundle.bundle import Bundle
from trailview.optional import MEDIA, NAMES
from trailview.privacy.audit import Auditor
from trailview.privacy.fields.files import role_of
from trailview.privacy.recognisers import Recognisers
from trailview.privacy.rules import Rules
from trailview.render import privacy
from trailview.render.lines import Line, Span, line
from trailview.render.overview import field_lines
from trailview.render.styles import Style
from trailview.tui.explorer.state import Change
from trailview.tui.host import Question, as_typed
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.decisions import Audited, Decisions, Models
from trailview.tui.screens.link import ExplorerLink
from trailview.tui.screens.review_findings import FindingsTab, Standing
from trailview.tui.screens.review_output import ReviewOutput
from trailview.tui.screens.review_remains import RemainsTab
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.pane import Pane

_AUDIT_JOB = "audit"
# A narrow footer loses the last of these first.
_FINDINGS_HINTS = {
    "w": "scrub",
    "r": "remains",
    "Space": "keep",
    "a": "add",
    "v": "reveal",
    "n": "names",
    "o": "OCR",
    "f": "filter",
    "S": "save",
    "Enter": "open",
    "Esc": "back",
}
_REMAINS_HINTS = {
    "w": "scrub",
    "r": "findings",
    "Space": "remove",
    "d": "drop field",
    "s": "strict",
    "f": "filter",
    "a": "add",
    "S": "save",
}
_STRICT_HINTS = {"w": "scrub", "r": "findings", "K": "keep field", "s": "strict"} | _REMAINS_HINTS


class ReviewScreen(BaseScreen):
    place = Place.REVIEW
    SCOPED_CSS = False  # Scoping would look for the screen's own classes among its children.
    DEFAULT_CSS = """
    #review { layout: grid; grid-size: 2 2; grid-rows: 2fr 1fr; }
    #findings { row-span: 2; }
    .-narrow #review { grid-size: 1 3; grid-rows: 1fr 40% 4; }
    .-narrow #findings { row-span: 1; }
    """

    def __init__(self, explorer: ExplorerLink, decisions: Decisions, standing: Standing | None = None) -> None:
        super().__init__()
        self._explorer = explorer
        self._standing = standing or Standing()
        self._state = explorer.state
        self._decisions = decisions
        decisions.recognisers = decisions.recognisers or Recognisers(self._state.bundle.picture_reader())
        self._recognisers = decisions.recognisers
        self._header = Bar("header", self._heading)
        self._findings = FindingsTab(self, explorer, decisions, self._decided, self._open_again)
        self._findings.filter = self._standing.filter
        self._producer = Pane("producer", "What the producer redacted", wraps=True)
        self._producer.set_empty_text("Nothing that it tells of")
        self.add_panes(self._findings.pane, self._findings.places, self._producer)
        self._findings_tab = Container(*self.panes, id="review")
        self._remains = RemainsTab(self.jobs, decisions, self._recognisers, self._decided)
        self._remains.pane.display = False
        self._output = ReviewOutput(self, explorer, decisions, self._recognisers)

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield self._header
        yield self._findings_tab
        yield self._remains.pane
        yield self.footer

    def on_resize(self) -> None:
        self.set_class(self.is_narrow, "-narrow")

    def on_mount(self) -> None:
        self._state.subscribe(self._bundle_grew, to=Change.REVISION)
        self.jobs.run("producer", partial(_producer_lines, self._state.bundle), self._producer.show)
        if self._is_up_to_date:
            self._findings.show()
            if self._standing.place is not None:
                self._findings.show_places(self._standing.place)
                self.activate(self._findings.places)
        else:
            self._forget_audit("Auditing…")
            self._findings.pane.expect_lines()
            self._audit()

    def on_unmount(self) -> None:
        self._state.unsubscribe(self._bundle_grew)

    def _open_again(self, standing: Standing) -> None:
        self.host.show_screen(ReviewScreen(self._explorer, self._decisions, standing))

    # Auditing

    @property
    def _is_up_to_date(self) -> bool:
        return self._decisions.is_audited_for(self._state.bundle.revision)

    def _forget_audit(self, why: str) -> None:
        self._decisions.take_audit(None)
        self._findings.show_instead(why)
        self._header.redraw()

    def _bundle_grew(self, _change: Change) -> None:
        """An audit under way is left to finish, or a log that grows all the time would never get one."""
        if _AUDIT_JOB not in self.jobs:
            self._audit()
        self._header.redraw()

    def _decided(self) -> None:
        """Any decision may renumber the placeholders. The lists stay meanwhile, and so do their cursors."""
        if self._is_up_to_date:
            self.jobs.cancel(_AUDIT_JOB)
            self._findings.show()
        else:
            self._audit()
            self._findings.show_places(self._findings.places.cursor)
        if self._shows_remains:
            self._remains.bring_up_to_date(self._state.bundle)
        self.redraw_all()

    def _audit(self) -> None:
        work = partial(_audit, self._state.bundle, self._decisions.rules, self._recognisers)
        label = "Esc stops · Reading" if self._decisions.awaits_a_model else "Auditing"
        self.jobs.run(_AUDIT_JOB, work, self._audited, label=label, failed=self._not_audited)

    def _audited(self, audited: Audited) -> None:
        self._decisions.take_audit(audited)
        self._findings.show()
        self._header.redraw()
        if self._shows_remains and "remains" not in self.jobs:
            self._remains.bring_up_to_date(self._state.bundle)
        if not self._is_up_to_date:
            self._audit()

    def _not_audited(self, error: Exception) -> None:
        if self._decisions.awaits_a_model:
            self._stop_awaiting_models()
            self.warn(str(error))
        else:
            self._forget_audit(str(error))

    def _stop_awaiting_models(self) -> None:
        self._decisions.use(self._decisions.audited_models)
        self._decided()

    # Showing

    def _heading(self, _width: int) -> list[BarRow]:
        audited = self._decisions.audited
        spans: list[Span] = [("Review  ", Style.TITLE)]
        spans += [(f"{mode}  ", Style.WARN) for mode in self._modes()]
        if audited is not None:
            spans += privacy.verdict_line(audited.audit).spans
        is_behind = audited is not None and not self._is_up_to_date
        has_grown = audited is not None and audited.revision != self._state.bundle.revision
        why = "more has arrived; auditing" if has_grown else "auditing"
        right = [(why, Style.WARN)] if is_behind else []
        return [BarRow(line(*spans, right=right))]

    def _modes(self) -> list[str]:
        rules = self._decisions.rules
        modes = {"strict": rules.is_strict, "OCR": rules.reads_pictures, "names": rules.finds_names}
        return [mode for mode, is_on in modes.items() if is_on]

    # Keys

    @property
    def _shows_remains(self) -> bool:
        return self._remains.pane in self.panes

    @property
    def _tab(self) -> FindingsTab | RemainsTab:
        return self._remains if self._shows_remains else self._findings

    def handlers(self) -> Sequence[object]:
        return [self._tab, self._output, *super().handlers(), self._explorer]

    def hints(self) -> list[Hint]:
        names = _FINDINGS_HINTS
        if self._shows_remains:
            names = _STRICT_HINTS if self._decisions.is_strict else _REMAINS_HINTS
        return [*(Hint(key, name) for key, name in names.items()), Hint("?", "help"), Hint("q", "quit")]

    def action_other_tab(self) -> None:
        if self._shows_remains:
            self.panes = [self._findings.pane, self._findings.places, self._producer]
        else:
            self.panes = [self._remains.pane]
            self._remains.bring_up_to_date(self._state.bundle)
        self._remains.pane.display = self._shows_remains
        self._findings_tab.display = not self._shows_remains
        self.activate(self.panes[0])
        self.footer.redraw()

    def action_strict(self) -> None:
        self._decisions.is_strict = not self._decisions.is_strict
        self._decided()

    def action_read_pictures(self) -> None:
        MEDIA.require("OCR")
        self._decisions.use(self._decisions.models ^ Models.PICTURES)
        self._decided()

    def action_find_names(self) -> None:
        NAMES.require("The model")
        self._decisions.use(self._decisions.models ^ Models.NAMES)
        self._decided()

    def action_filter(self) -> None:
        hint = "Part of a value, a kind, a field or a file's name"
        self.host.ask(Question("Show only", as_typed, self._use_filter, hint=hint))

    def _use_filter(self, text: str) -> None:
        self._tab.filter = text
        self._tab.show()

    def action_back(self) -> None:
        if self._decisions.awaits_a_model:
            self._stop_awaiting_models()
        elif self._tab.filter:
            self._use_filter("")
        else:
            self.close()

    def action_add(self) -> None:
        self.host.ask(Question("Also find", as_typed, self._add, hint="A name or any other text that no rule can know"))

    def _add(self, text: str) -> None:
        if text.strip():
            self._decisions.add(text)
            self._findings.pane.expect_lines()
            self._decided()


# What runs in jobs


def _producer_lines(bundle: Bundle, job: Job) -> list[Line]:
    return list(field_lines(bundle.extras.producer_redaction(job)))


def _audit(bundle: Bundle, rules: Rules, recognisers: Recognisers, job: Job) -> Audited:
    revision = bundle.revision
    auditor = Auditor(bundle.privacy_subject, rules, recognisers=recognisers)
    audit = auditor.run(job)
    source = auditor.subject.source
    derived = frozenset(name for name in source.names() if role_of(source, auditor.layout, name).is_derived)
    return Audited(revision, auditor, audit, derived_files=derived)
