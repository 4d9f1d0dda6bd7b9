"""The redaction review: every finding in context, what to keep, and the scrub."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.files.pictures import is_picture, picture_file
from trailview.files.saving import check_destination
from trailview.privacy.audit import Auditor
from trailview.privacy.pictures import embedded_picture
from trailview.privacy.report import Audit, Finding, Group, Scrubbed, Unchecked
from trailview.privacy.rules import Rules
from trailview.privacy.scrub import scrub
from trailview.render import privacy
from trailview.render.lines import BLANK, Line, Span, line
from trailview.render.overview import field_lines, section
from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import Change
from trailview.tui.host import Question, as_typed
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.decisions import Audited, Decisions, Item, is_same_item
from trailview.tui.screens.link import ExplorerLink
from trailview.tui.screens.text import TextScreen
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import Pane

_AUDIT_JOB = "audit"
_LINES_PER_OCCURRENCE = 2


class ReviewScreen(BaseScreen):
    place = Place.REVIEW
    SCOPED_CSS = False  # Scoping would look for the screen's own classes among its children.
    DEFAULT_CSS = """
    #review { layout: grid; grid-size: 2 2; grid-rows: 2fr 1fr; }
    #findings { row-span: 2; }
    .-narrow #review { grid-size: 1 3; grid-rows: 1fr 30% 20%; }
    .-narrow #findings { row-span: 1; }
    """

    def __init__(self, explorer: ExplorerLink, decisions: Decisions) -> None:
        super().__init__()
        self._explorer = explorer
        self._state = explorer.state
        self._decisions = decisions
        self._revealed: Group | None = None
        self._header = Bar("header", self._heading)
        self._findings = Pane("findings", "Findings", moved=self._moved)
        self._places = Pane("places", "Where", wraps=True)
        self._producer = Pane("producer", "What the producer redacted", wraps=True)
        self.add_panes(self._findings, self._places, self._producer)

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield self._header
        yield Container(*self.panes, id="review")
        yield self.footer

    def on_resize(self) -> None:
        self.set_class(self.is_narrow, "-narrow")

    def on_mount(self) -> None:
        self._state.subscribe(self._bundle_grew, to=Change.REVISION)
        self.jobs.run("producer", partial(_producer_lines, self._state.bundle), self._producer.show)
        if self._is_up_to_date:
            self._list()
        else:
            self._audit_afresh()

    def on_unmount(self) -> None:
        self._state.unsubscribe(self._bundle_grew)

    # Auditing

    @property
    def _is_up_to_date(self) -> bool:
        return self._decisions.is_audited_for(self._state.bundle.revision)

    def _audit_afresh(self) -> None:
        self._forget_audit("Auditing…")
        self._findings.expect_lines()
        self._audit()

    def _forget_audit(self, why: str) -> None:
        self._decisions.take_audit(None)
        self._findings.show_instead(why)
        self._show_places()
        self._header.redraw()

    def _bundle_grew(self, _change: Change) -> None:
        """An audit under way is left to finish, or a log that grows all the time would never get one."""
        if _AUDIT_JOB not in self.jobs:
            self._audit()
        self._header.redraw()

    def _audit(self) -> None:
        work = partial(_audit, self._state.bundle, self._decisions.added)
        self.jobs.run(_AUDIT_JOB, work, self._audited, label="Auditing", failed=self._not_audited)

    def _audited(self, audited: Audited) -> None:
        self._decisions.take_audit(audited)
        self._list()
        if not self._is_up_to_date:
            self._audit()

    def _not_audited(self, error: Exception) -> None:
        self._forget_audit(str(error))

    # Showing

    def _heading(self, _width: int) -> list[BarRow]:
        audited = self._decisions.audited
        spans: list[Span] = [("Review  ", Style.TITLE)]
        if audited is not None:
            spans += privacy.verdict_line(audited.audit).spans
        is_behind = audited is not None and not self._is_up_to_date
        right = [("more has arrived; auditing", Style.WARN)] if is_behind else []
        return [BarRow(line(*spans, right=right))]

    def _list(self) -> None:
        audited = self._decisions.audited
        if audited is None:
            return
        rows = _rows_of(audited.audit)
        before = self._item
        self._findings.set_empty_text(f"Nothing found. {privacy.CAVEAT}")
        self._findings.show(LinesOf(rows, self._line), self._decisions.place_among(rows))
        self._decisions.remember_place(self._findings.cursor, self._item)
        self._show_places(self._places.cursor if is_same_item(before, self._item) else 0)
        self._header.redraw()

    def _line(self, row: Item | Line) -> Line:
        if isinstance(row, Line):
            return row
        if isinstance(row, Group):
            shown = privacy.group_line(row, reveal=is_same_item(row, self._revealed))
            return shown._replace(right=(self._fate(row),))
        shown = privacy.unchecked_line(row)
        return shown._replace(right=(self._fate(row),)) if row.is_whole_file else shown

    def _fate(self, item: Item) -> Span:
        if self._decisions.keeps(item):
            return "kept", Style.WARN
        if isinstance(item, Group):
            return f"×{len(item.findings):,}", Style.ACCENT
        return "dropped", Style.DIM

    @property
    def _item(self) -> Item | None:
        target = self._findings.target
        return target if isinstance(target, Item) else None

    def _moved(self) -> None:
        self._decisions.remember_place(self._findings.cursor, self._item)
        self._revealed = None
        self._findings.redraw()
        self._show_places()

    def _show_places(self, cursor: int = 0) -> None:
        item = self._item
        audited = self._decisions.audited
        if isinstance(item, Group) and audited is not None:
            note = f" · {counted(len(item.findings), 'time')} in {counted(len(item.files), 'file')}"
            self._places.set_title(f"Where [{item.name}] is", note)
            self._places.show(_occurrence_lines(item, audited, reveal=is_same_item(item, self._revealed)), cursor)
        else:
            self._places.set_title("Where")
            self._places.show([privacy.unchecked_line(item)] if isinstance(item, Unchecked) else [])

    # Keys

    def _chosen(self) -> Item | None:
        self._findings.require_lines()
        return self._item

    def action_reveal(self) -> None:
        if isinstance(group := self._chosen(), Group):
            self._revealed = None if is_same_item(group, self._revealed) else group
            self._list()

    def action_keep(self) -> None:
        if item := self._chosen():
            self._decisions.toggle_keeping(item)
            self._findings.redraw()

    def action_add(self) -> None:
        self.host.ask(Question("Also find", as_typed, self._add, hint="A name or any other text that no rule can know"))

    def _add(self, text: str) -> None:
        if text:
            self._decisions.add(text)
            self._audit_afresh()

    def action_enter(self) -> None:
        item = self._chosen()
        if isinstance(item, Group):
            self._open_group(item)
        elif item is not None and item.stored_file and is_picture(item.stored_file):
            self._explorer.show_pictures([picture_file(self._state.bundle.source, item.stored_file)])

    def _open_group(self, group: Group) -> None:
        occurrence = self._places.target if self._places.is_active else None
        if isinstance(occurrence, Finding):
            self._locate([occurrence, *group.findings])
        elif picture := embedded_picture(group):
            self._explorer.show_pictures([picture])
        else:
            self._locate(group.findings)

    def _locate(self, findings: Sequence[Finding]) -> None:
        self._state.require_read()
        self.jobs.run("locate", partial(_first_event, self._state.bundle, findings), self._located, holds_keys=True)

    def _located(self, event: EventRef | None) -> None:
        if event is None:
            self.say("This value is in no event; o in the explorer shows the files.")
        else:
            self._explorer.show_event(event, "r goes back to the review.")

    def action_scrub(self) -> None:
        source = self._state.bundle.source
        if source.lone_file:
            name = "scrubbed" + "".join(Path(source.lone_file).suffixes[-2:])
            hint = "A new file"
        else:
            name = "scrubbed"
            hint = "A new folder, or a name that ends in .zip"
        work = partial(_destination, source.path)
        self.host.ask(Question("Write the scrubbed copy to", work, self._scrub, hint=hint, value=name))

    def _scrub(self, dest: Path) -> None:
        subject = self._state.bundle.privacy_subject
        rules = Rules(also=self._decisions.added, allow=tuple(self._decisions.kept_values))
        kept_files = self._decisions.kept_files

        def work(job: Job) -> Scrubbed:
            return scrub(subject, dest, rules, keep_files=kept_files, progress=job)

        # Not a daemon: on quitting, it must get to remove its draft.
        self.jobs.run("scrub", work, self._scrubbed, label="Scrubbing", is_daemon=False)

    def _scrubbed(self, scrubbed: Scrubbed) -> None:
        self.host.show_screen(TextScreen("Scrubbed", list(privacy.scrub_lines(scrubbed))))


def _rows_of(audit: Audit) -> list[Item | Line]:
    rows: list[Item | Line] = [*audit.groups]
    if audit.groups and audit.unchecked:
        rows.append(BLANK)
    if audit.unchecked:
        rows += [section("Not checked", "Enter shows a picture"), *audit.unchecked]
    return rows


def _occurrence_lines(group: Group, audited: Audited, *, reveal: bool) -> Sequence[Line]:
    def line_at(position: int) -> Line:
        occurrence, part = divmod(position, _LINES_PER_OCCURRENCE)
        return privacy.occurrence_lines(group.findings[occurrence], reveal=reveal, mask=audited.mask)[part]

    return LinesOf(range(_LINES_PER_OCCURRENCE * len(group.findings)), line_at)


# What runs in jobs


def _producer_lines(bundle: Bundle, job: Job) -> list[Line]:
    return list(field_lines(bundle.extras.producer_redaction(job)))


def _audit(bundle: Bundle, added: tuple[str, ...], job: Job) -> Audited:
    auditor = Auditor(bundle.privacy_subject, Rules(also=added))
    return Audited(bundle.revision, added, auditor.run(job), mask=auditor.mask)


def _first_event(bundle: Bundle, findings: Sequence[Finding], job: Job) -> EventRef | None:
    """A finding in a derived file has no event, but another one of the same value may."""
    for finding in findings:
        number = None if finding.line is None else bundle.extras.event_at(finding.stored_file, finding.line, job)
        if number is not None:
            return EventRef(bundle.events(job), number)
    return None


def _destination(bundle_path: Path | None, name: str, _job: Job) -> Path:
    if not name:
        raise TrailviewError("give a name for the copy")
    dest = Path(os.path.expanduser(name))
    check_destination(dest, bundle_path)
    return dest
