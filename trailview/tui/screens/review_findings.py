"""The review's list of findings, pictures and unchecked files, beside the places of the selected one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.files.pictures import is_picture, picture_file
from trailview.privacy.pictures.embedded import embedded_picture
from trailview.privacy.pictures.outlines import findings_in, outlined
from trailview.privacy.report import Audit, Finding, Group, ReadPicture, Unchecked
from trailview.render import privacy
from trailview.render.lines import BLANK, Line, Span
from trailview.render.overview import section
from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.explorer.places import EventRef
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.decisions import Audited, Decisions, Item, is_same_item
from trailview.tui.screens.link import ExplorerLink
from trailview.tui.screens.review_context import folded_lines, originals, place_lines, read_surroundings
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import Pane

_LINES_PER_OCCURRENCE = 2


class Standing(NamedTuple):
    """How the findings were being looked at. The decisions know which one was selected."""

    filter: str = ""
    place: int | None = None  # The cursor among the finding's places, if that pane was the active one.


class FindingsTab:
    def __init__(
        self,
        screen: BaseScreen,
        explorer: ExplorerLink,
        decisions: Decisions,
        changed: Callable[[], object],
        reopen: Callable[[Standing], object],
    ) -> None:
        self._reopen = reopen
        self._screen = screen
        self._explorer = explorer
        self._decisions = decisions
        self._changed = changed
        self._revealed: Group | None = None
        self.filter = ""
        self.pane = Pane("findings", "Findings", moved=self._moved)
        self.places = Pane("places", "Where", wraps=True)

    # The list

    def show(self) -> None:
        audited = self._decisions.audited
        if audited is None:
            return
        rows = _rows_of(self._decisions.groups, audited.audit, self.filter.casefold())
        before = self._item
        nothing = "Nothing matches; Esc clears the filter." if self.filter else f"Nothing found. {privacy.CAVEAT}"
        self.pane.set_empty_text(nothing)
        self.pane.set_title("Findings", f" · filter: {self.filter}" if self.filter else "")
        self.pane.show(LinesOf(rows, partial(self._line, audited.audit)), self._decisions.place_among(rows))
        self._decisions.remember_place(self.pane.cursor, self._item)
        self.show_places(self.places.cursor if is_same_item(before, self._item) else 0)

    def show_instead(self, why: str) -> None:
        self.pane.show_instead(why)
        self.show_places()

    def _line(self, audit: Audit, row: Item | Line) -> Line:
        if isinstance(row, Line):
            return row
        if isinstance(row, Group):
            shown = privacy.group_line(row, reveal=is_same_item(row, self._revealed))
        elif isinstance(row, ReadPicture):
            shown = privacy.picture_line(row, len(findings_in(row, audit)))
        else:
            shown = privacy.unchecked_line(row)
            if not row.is_whole_file:
                return shown
        return shown._replace(right=(self._fate(row),))

    def _fate(self, item: Item) -> Span:
        if self._decisions.keeps(item):
            return "kept, painted" if isinstance(item, ReadPicture) else "kept", Style.WARN
        if isinstance(item, Group):
            return f"[{item.name}] ×{len(item.findings):,}", Style.ACCENT
        return "dropped", Style.DIM

    @property
    def _item(self) -> Item | None:
        target = self.pane.target
        return target if isinstance(target, Item) else None

    def _moved(self) -> None:
        self._decisions.remember_place(self.pane.cursor, self._item)
        self._revealed = None
        self.pane.redraw()
        self.show_places()

    # The places

    def show_places(self, cursor: int = 0) -> None:
        item = self._item
        audited = self._decisions.audited
        if isinstance(item, Group) and audited is not None:
            self._show_places_of(item, audited, cursor)
        elif isinstance(item, ReadPicture) and audited is not None:
            self.places.set_title("In this picture")
            self.places.show(privacy.picture_finding_lines(findings_in(item, audited.audit)), cursor)
        else:
            self.places.set_title("Where")
            self.places.show([privacy.unchecked_line(item)] if isinstance(item, Unchecked) else [])

    def _show_places_of(self, group: Group, audited: Audited, cursor: int) -> None:
        note = f" · {counted(len(group.findings), 'time')} in {counted(len(group.files), 'file')}"
        name = "the kept value" if self._decisions.keeps(group) else f"[{group.name}]"
        self.places.set_title(f"Where {name} is", note)
        self.places.show(self._place_lines(group, audited, {}), cursor)
        work = partial(read_surroundings, originals(group, audited), audited)
        self._screen.jobs.run("context", work, partial(self._show_surroundings, group, audited))

    def _show_surroundings(self, group: Group, audited: Audited, surroundings: dict[Finding, str]) -> None:
        if group is self._item and audited is self._decisions.audited:
            self.places.show(self._place_lines(group, audited, surroundings), self.places.cursor)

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

    def _chosen(self) -> Item | None:
        self.pane.require_lines()
        return self._item

    def action_reveal(self) -> None:
        if isinstance(group := self._chosen(), Group):
            self._revealed = None if is_same_item(group, self._revealed) else group
            self.show()

    def action_keep(self) -> None:
        if item := self._chosen():
            self._decisions.toggle_keeping(item)
            self._changed()

    def action_drop_field(self) -> None:
        self._screen.say("Fields are chosen among what remains; r lists it.")

    action_keep_field = action_drop_field

    def action_enter(self) -> None:
        item = self._chosen()
        audited = self._decisions.audited
        if item is None or audited is None:
            return
        place = self.places.target if self.places.is_active else None
        finding = place if isinstance(place, Finding) else None
        if isinstance(item, Group):
            self._open_group(item, finding, audited.audit)
        elif isinstance(item, ReadPicture):
            self._explorer.show_pictures([outlined(item, audited.audit, first=finding)])
        elif item.stored_file:
            self._open_file(item.stored_file, audited.audit)

    def _open_group(self, group: Group, chosen: Finding | None, audit: Audit) -> None:
        finding = chosen or group.findings[0]
        if finding.picture is not None:
            self._show_read(finding.picture.key, audit, finding)
        elif chosen is None and (picture := embedded_picture(group)):
            self._explorer.show_pictures([picture])
        else:
            self._locate([finding, *group.findings])

    def _open_file(self, name: str, audit: Audit) -> None:
        if any(picture.key == name for picture in audit.pictures):
            self._show_read(name, audit, None)
        elif is_picture(name):
            self._explorer.show_pictures([picture_file(self._explorer.state.bundle.source, name)])

    def _show_read(self, key: str, audit: Audit, first: Finding | None) -> None:
        pictures = [outlined(picture, audit, first=first) for picture in audit.pictures if picture.key == key]
        self._explorer.show_pictures(pictures[:1])

    def _locate(self, findings: Sequence[Finding]) -> None:
        state = self._explorer.state
        state.require_read()
        self._screen.jobs.run("locate", partial(_first_event, state.bundle, findings), self._located, holds_keys=True)

    def _located(self, event: EventRef | None) -> None:
        if event is None:
            self._screen.say("This value is in no event; o in the explorer shows the files.")
        else:
            standing = Standing(self.filter, self.places.cursor if self.places.is_active else None)
            self._explorer.show_event(event, partial(self._reopen, standing))


def _rows_of(groups: Sequence[Group], audit: Audit, sought: str) -> list[Item | Line]:
    rows: list[Item | Line] = [group for group in groups if _mentions(group, sought)]
    pictures = [still for still in audit.stills if sought in still.picture.name.casefold()]
    unchecked = [entry for entry in audit.unchecked if sought in entry.file.casefold()]
    _add_section(rows, section("Pictures", "Enter shows one; Space keeps it"), pictures)
    advice = "Enter shows a picture" if audit.pictures else "Enter shows a picture; o reads them"
    _add_section(rows, section("Not checked", advice), unchecked)
    return rows


def _add_section(rows: list[Item | Line], heading: Line, items: Sequence[Item]) -> None:
    if not items:
        return
    if rows:
        rows.append(BLANK)
    rows += [heading, *items]


def _mentions(group: Group, sought: str) -> bool:
    if sought in f"{group.confidence.word} {group.kind.name} [{group.name}] {group.value}".casefold():
        return True
    return any(sought in f"{finding.file} {finding.path}".casefold() for finding in group.findings)


def _first_event(bundle: Bundle, findings: Sequence[Finding], job: Job) -> EventRef | None:
    """A finding in a derived file has no event, but another one of the same value may."""
    for finding in findings:
        number = None
        if finding.line is not None:
            number = bundle.extras.event_at(finding.stored_file, finding.line, finding.stored_path, job)
        if number is not None:
            return EventRef(bundle.events(job), number)
    return None
