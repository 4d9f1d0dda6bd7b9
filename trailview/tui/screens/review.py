"""The redaction review: every finding in context, what to keep, and the scrub."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from trailview.bundle.bundle import Bundle
from trailview.bundle.policy_saving import save_policy
from trailview.errors import TrailviewError
from trailview.files.pictures import is_picture, picture_file
from trailview.files.saving import check_destination
from trailview.model.config import Policy
from trailview.privacy.audit import Auditor
from trailview.privacy.fields.files import role_of
from trailview.privacy.pictures.embedded import embedded_picture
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
from trailview.tui.screens.review_context import folded_lines, originals, place_lines, read_surroundings
from trailview.tui.screens.review_remains import RemainsTab
from trailview.tui.screens.text import TextScreen
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import Pane

_AUDIT_JOB = "audit"
_LINES_PER_OCCURRENCE = 2
# A narrow footer loses the last of these first.
_FINDINGS_HINTS = {
    "w": "scrub",
    "r": "remains",
    "Space": "keep",
    "a": "add",
    "f": "filter",
    "v": "reveal",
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
        self._findings_tab = Container(*self.panes, id="review")
        self._remains = RemainsTab(self.jobs, decisions, self._decided)
        self._remains.pane.display = False
        self._filter = ""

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

    def _decided(self) -> None:
        """Any decision may renumber the placeholders. The lists stay meanwhile, and so do their cursors."""
        self._audit()
        if self._shows_remains:
            self._remains.bring_up_to_date(self._state.bundle)
        self._show_places(self._places.cursor)
        self.redraw_all()

    def _audit(self) -> None:
        work = partial(_audit, self._state.bundle, self._decisions.rules)
        self.jobs.run(_AUDIT_JOB, work, self._audited, label="Auditing", failed=self._not_audited)

    def _audited(self, audited: Audited) -> None:
        self._decisions.take_audit(audited)
        self._list()
        if self._shows_remains and "remains" not in self.jobs:
            self._remains.bring_up_to_date(self._state.bundle)
        if not self._is_up_to_date:
            self._audit()

    def _not_audited(self, error: Exception) -> None:
        self._forget_audit(str(error))

    # Showing

    def _heading(self, _width: int) -> list[BarRow]:
        audited = self._decisions.audited
        spans: list[Span] = [("Review  ", Style.TITLE)]
        if self._decisions.is_strict:
            spans.append(("strict  ", Style.WARN))
        if audited is not None:
            spans += privacy.verdict_line(audited.audit).spans
        is_behind = audited is not None and not self._is_up_to_date
        has_grown = audited is not None and audited.revision != self._state.bundle.revision
        why = "more has arrived; auditing" if has_grown else "auditing"
        right = [(why, Style.WARN)] if is_behind else []
        return [BarRow(line(*spans, right=right))]

    def _list(self) -> None:
        audited = self._decisions.audited
        if audited is None:
            return
        rows = _rows_of(self._decisions.groups, audited.audit, self._filter.casefold())
        before = self._item
        nothing = "Nothing matches; Esc clears the filter." if self._filter else f"Nothing found. {privacy.CAVEAT}"
        self._findings.set_empty_text(nothing)
        self._findings.set_title("Findings", f" · filter: {self._filter}" if self._filter else "")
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
            return f"[{item.name}] ×{len(item.findings):,}", Style.ACCENT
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
            name = "the kept value" if self._decisions.keeps(item) else f"[{item.name}]"
            self._places.set_title(f"Where {name} is", note)
            self._places.show(self._place_lines(item, audited, {}), cursor)
            work = partial(read_surroundings, originals(item, audited), audited)
            self.jobs.run("context", work, partial(self._show_surroundings, item, audited))
        else:
            self._places.set_title("Where")
            self._places.show([privacy.unchecked_line(item)] if isinstance(item, Unchecked) else [])

    def _show_surroundings(self, group: Group, audited: Audited, surroundings: dict[Finding, str]) -> None:
        if group is self._item and audited is self._decisions.audited:
            self._places.show(self._place_lines(group, audited, surroundings), self._places.cursor)

    def _place_lines(self, group: Group, audited: Audited, surroundings: dict[Finding, str]) -> Sequence[Line]:
        findings = originals(group, audited)
        folded = folded_lines(group, audited)
        reveal = is_same_item(group, self._revealed)
        is_kept = self._decisions.keeps(group)

        def line_at(position: int) -> Line:
            occurrence, part = divmod(position, _LINES_PER_OCCURRENCE)
            if occurrence == len(findings):
                return folded[part]
            finding = findings[occurrence]
            around = None if is_kept else surroundings.get(finding)
            return place_lines(finding, audited, around, reveal=reveal, is_kept=is_kept)[part]

        return LinesOf(range(_LINES_PER_OCCURRENCE * len(findings) + len(folded)), line_at)

    # Keys

    @property
    def _shows_remains(self) -> bool:
        return self._remains.pane in self.panes

    def handlers(self) -> Sequence[object]:
        return [self._remains, *super().handlers()] if self._shows_remains else super().handlers()

    def hints(self) -> list[Hint]:
        names = _FINDINGS_HINTS
        if self._shows_remains:
            names = _STRICT_HINTS if self._decisions.is_strict else _REMAINS_HINTS
        return [*(Hint(key, name) for key, name in names.items()), Hint("?", "help"), Hint("q", "quit")]

    def action_other_tab(self) -> None:
        if self._shows_remains:
            self.panes = [self._findings, self._places, self._producer]
        else:
            self.panes = [self._remains.pane]
            self._remains.bring_up_to_date(self._state.bundle)
        self._remains.pane.display = self._shows_remains
        self._findings_tab.display = not self._shows_remains
        self.activate(self.panes[0])
        self.footer.redraw()

    def action_drop_field(self) -> None:
        self.say("Fields are chosen among what remains; r lists it.")

    action_keep_field = action_drop_field

    def action_strict(self) -> None:
        self._decisions.is_strict = not self._decisions.is_strict
        self._decided()

    def action_filter(self) -> None:
        hint = "Part of a value, a kind, a field or a file's name"
        self.host.ask(Question("Show only", as_typed, self._use_filter, hint=hint))

    def _use_filter(self, text: str) -> None:
        if self._shows_remains:
            self._remains.filter = text
            self._remains.show()
        else:
            self._filter = text
            self._list()

    def action_back(self) -> None:
        is_filtered = self._remains.filter if self._shows_remains else self._filter
        if is_filtered:
            self._use_filter("")
        else:
            self.close()

    def action_save_decisions(self) -> None:
        policy = self._decisions.policy
        work = partial(_save, policy, self._state.bundle.source.path)
        hint = "Values are saved as they are, so the file is sensitive"
        saved = partial(self._saved, policy)
        self.host.ask(Question("Save the decisions to", work, saved, hint=hint, value="trailview.toml"))

    def _saved(self, policy: Policy, file: Path) -> None:
        self._decisions.settle(policy, self._decisions.kept_files)
        words = f"Saved {file}; --config loads it."
        if policy.also or policy.allow or policy.allow_exactly:
            words += " The values in it are sensitive: read it before you commit it."
        if self._decisions.kept_files:
            words += " Kept files are not saved."
        self.say(words)

    def _chosen(self) -> Item | None:
        if self._shows_remains:
            return None
        self._findings.require_lines()
        return self._item

    def action_reveal(self) -> None:
        if isinstance(group := self._chosen(), Group):
            self._revealed = None if is_same_item(group, self._revealed) else group
            self._list()

    def action_keep(self) -> None:
        if item := self._chosen():
            self._decisions.toggle_keeping(item)
            self._decided()

    def action_add(self) -> None:
        self.host.ask(Question("Also find", as_typed, self._add, hint="A name or any other text that no rule can know"))

    def _add(self, text: str) -> None:
        if text.strip():
            self._decisions.add(text)
            self._findings.expect_lines()
            self._decided()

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
        policy = self._decisions.policy
        rules = self._decisions.rules
        kept_files = self._decisions.kept_files

        def work(job: Job) -> Scrubbed:
            return scrub(subject, dest, rules, keep_files=kept_files, progress=job)

        def done(scrubbed: Scrubbed) -> None:
            self._decisions.settle(policy, kept_files)
            self._scrubbed(scrubbed)

        # Not a daemon: on quitting, it must get to remove its draft.
        self.jobs.run("scrub", work, done, label="Scrubbing", is_daemon=False)

    def _scrubbed(self, scrubbed: Scrubbed) -> None:
        self.host.show_screen(TextScreen("Scrubbed", list(privacy.scrub_lines(scrubbed))))


def _rows_of(groups: Sequence[Group], audit: Audit, sought: str) -> list[Item | Line]:
    rows: list[Item | Line] = [group for group in groups if _mentions(group, sought)]
    unchecked = [entry for entry in audit.unchecked if sought in entry.file.casefold()]
    if rows and unchecked:
        rows.append(BLANK)
    if unchecked:
        rows += [section("Not checked", "Enter shows a picture"), *unchecked]
    return rows


def _mentions(group: Group, sought: str) -> bool:
    if sought in f"{group.confidence.word} {group.kind.name} [{group.name}] {group.value}".casefold():
        return True
    return any(sought in f"{finding.file} {finding.path}".casefold() for finding in group.findings)


# What runs in jobs


def _producer_lines(bundle: Bundle, job: Job) -> list[Line]:
    return list(field_lines(bundle.extras.producer_redaction(job)))


def _audit(bundle: Bundle, rules: Rules, job: Job) -> Audited:
    revision = bundle.revision
    auditor = Auditor(bundle.privacy_subject, rules)
    audit = auditor.run(job)
    source = auditor.subject.source
    derived = frozenset(name for name in source.names() if role_of(source, auditor.layout, name).is_derived)
    return Audited(revision, auditor, audit, derived_files=derived)


def _save(policy: Policy, bundle_path: Path | None, name: str, _job: Job) -> Path:
    if not name:
        raise TrailviewError("give a name for the file")
    return save_policy(policy, Path(os.path.expanduser(name)), bundle_path)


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
