"""The redaction review: every finding in context, what to keep, and the scrub."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container

from trailview.errors import TrailviewError
from trailview.files.pictures import is_picture, picture_file
from trailview.files.saving import check_destination
from trailview.privacy.audit import Auditor
from trailview.privacy.pictures import embedded_picture
from trailview.privacy.report import Audit, Finding, Group, Scrubbed, Unchecked
from trailview.privacy.rules import Rules
from trailview.privacy.scrub import scrub
from trailview.render import privacy
from trailview.render.lines import BLANK, Line, line
from trailview.render.overview import field_lines, section
from trailview.tui.jobs import Job
from trailview.tui.screens.base import NARROW_BELOW, BaseScreen
from trailview.tui.screens.listing import PageScreen
from trailview.tui.screens.listings import show_pictures
from trailview.tui.widgets.canvas import Bar
from trailview.tui.widgets.pane import LinesOf, Pane

if TYPE_CHECKING:
    from trailview.tui.explorer.screen import ExplorerScreen


@dataclass
class Decisions:
    """What the reviewer has settled. It outlives the screen, so that a look at an event loses nothing."""

    added: list[str] = field(default_factory=list)
    kept_values: set[str] = field(default_factory=set)
    kept_files: set[str] = field(default_factory=set)
    audited: tuple[Auditor, Audit] | None = None
    cursor: int = 0


class ReviewScreen(BaseScreen, place="review"):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    #review { layout: grid; grid-size: 2 2; grid-rows: 2fr 1fr; }
    #findings { row-span: 2; }
    .-narrow #review { grid-size: 1 3; grid-rows: 1fr 30% 20%; }
    .-narrow #findings { row-span: 1; }
    """

    def __init__(self, explorer: ExplorerScreen) -> None:
        super().__init__()
        self._explorer, self._core = explorer, explorer.core
        self._decisions = explorer.decisions = explorer.decisions or Decisions()
        self._revealed: str | None = None
        self._header = Bar(self._header_lines, "header")
        self._findings = Pane("findings", "Findings", empty="Auditing…")
        self._places, self._producer = (
            Pane("places", "Where", wrap=True),
            Pane("producer", "What the producer redacted", wrap=True),
        )
        self.add_panes(self._findings, self._places, self._producer)
        self._findings.moved = self._moved

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield from (self._header, Container(*self.panes, id="review"), self.footer)

    def on_resize(self) -> None:
        self.set_class(self.app.size.width < NARROW_BELOW, "-narrow")

    def on_mount(self) -> None:
        core = self._core
        self.jobs.run(
            "producer",
            lambda job: list(field_lines(core.extras.producer_redaction(job))),
            self._producer.show,
        )
        if self._decisions.audited:
            self._list()
        else:
            self._audit()

    def _header_lines(self, _width: int) -> list[tuple[Line, str]]:
        audited = self._decisions.audited
        return [(line(("Review  ", "title"), *(privacy.verdict_line(audited[1]).spans if audited else ())), "bar")]

    def _audit(self) -> None:
        def work(job: Job) -> tuple[Auditor, Audit]:
            auditor = Auditor(self._core.privacy_subject, Rules(tuple(self._decisions.added)))
            return auditor, auditor.run(job)

        def done(audited: tuple[Auditor, Audit]) -> None:
            self._decisions.audited = audited
            self._list()

        self._decisions.audited = None
        self.jobs.run("audit", work, done, "Auditing")

    def _list(self) -> None:
        if self._decisions.audited is None:
            return
        audit = self._decisions.audited[1]
        items: list[Group | Unchecked | Line] = [*audit.groups]
        if audit.unchecked:
            items += [BLANK] * bool(items) + [section("Not checked", "Enter shows a picture"), *audit.unchecked]
        self._findings.empty = f"Nothing found. {privacy.CAVEAT}"
        self._findings.show(LinesOf(items, self._line), self._decisions.cursor)
        self._header.redraw()
        self._show_places()

    def _line(self, item: Group | Unchecked | Line) -> Line:
        if isinstance(item, Line):
            return item
        if isinstance(item, Group):
            fate = (
                ("kept", "warn")
                if item.value in self._decisions.kept_values
                else (f"×{len(item.findings):,}", "accent")
            )
            return privacy.group_line(item, item.name == self._revealed)._replace(right=(fate,))
        fate = ("kept", "warn") if item.stored_file in self._decisions.kept_files else ("dropped", "dim")
        return privacy.unchecked_line(item)._replace(right=(fate,) if item.is_whole_file else ())

    @property
    def _item(self) -> object:
        return self._findings.selected.target if self._findings.selected else None

    def _moved(self) -> None:
        self._decisions.cursor, self._revealed = self._findings.cursor, None
        self._findings.redraw()
        self._show_places()

    def _show_places(self) -> None:
        item, audited = self._item, self._decisions.audited
        if isinstance(item, Group) and audited:
            reveal = item.name == self._revealed
            self._places.title = line(
                (f"Where [{item.name}] is", "title"),
                (f" · {len(item.findings):,} times in {len(item.files):,} files", "dim"),
            )
            halves = range(2 * len(item.findings))
            self._places.show(
                LinesOf(
                    halves,
                    lambda half: privacy.occurrence_lines(item.findings[half // 2], reveal, audited[0].mask)[half % 2],
                )
            )
        else:
            self._places.title = line(("Where", "title"))
            self._places.show([privacy.unchecked_line(item)] if isinstance(item, Unchecked) else [])

    def action_reveal(self) -> None:
        if isinstance(item := self._item, Group):
            self._revealed = None if self._revealed else item.name
            self._list()

    def action_keep(self) -> None:
        if isinstance(item := self._item, Group):
            self._decisions.kept_values ^= {item.value}
        elif isinstance(item, Unchecked) and item.is_whole_file and item.stored_file:
            self._decisions.kept_files ^= {item.stored_file}
        self._findings.redraw()

    async def action_add(self) -> None:
        def add(text: str) -> None:
            if text:
                self._decisions.added.append(text)
                self._audit()

        await self.ask("Also find", add, hint="A name or any other text that no rule can know")

    async def action_enter(self) -> None:
        item = self._item
        place = self._places.selected.target if self._places.active and self._places.selected else None
        if isinstance(item, Unchecked) and item.stored_file and is_picture(item.stored_file):
            await show_pictures(self._explorer, [picture_file(self._core.source, item.stored_file)], "")
        elif isinstance(item, Group) and place is None and (picture := embedded_picture(item)):
            await show_pictures(self._explorer, [picture], "")
        elif isinstance(item, Group):
            self.jobs.run(
                "locate", partial(self._event_of, [place] if isinstance(place, Finding) else [], item), self._located
            )

    def _event_of(self, first: list[Finding], group: Group, job: Job) -> int | None:
        """The event of this occurrence, or where it is in a derived file, of the first that has one."""
        return next(
            filter(
                None, (self._core.extras.event_at(f.stored_file, f.line) for f in (*first, *group.findings) if f.line)
            ),
            None,
        )

    def _located(self, event: int | None) -> None:
        if event is None:
            self.say("This value is in no event; o in the explorer shows the files.")
        else:
            self._explorer.show_event(event)
            self._explorer.say("r goes back to the review.")

    async def action_scrub(self) -> None:
        source, decisions = self._core.source, self._decisions

        def start(name: str) -> None:
            if not name:
                raise TrailviewError("give a name for the copy")
            dest, rules = Path(os.path.expanduser(name)), Rules(tuple(decisions.added), tuple(decisions.kept_values))
            check_destination(dest, source.path)
            kept = set(decisions.kept_files)
            # Not a daemon: on quitting, it must get to remove its draft.
            self.jobs.run(
                "scrub",
                lambda job: scrub(self._core.privacy_subject, dest, rules, keep_files=kept, progress=job),
                self._scrubbed,
                "Scrubbing",
                daemon=False,
            )

        suffix = "".join(Path(source.lone_file).suffixes[-2:]) if source.lone_file else ""
        await self.ask(
            "Write the scrubbed copy to",
            start,
            f"scrubbed{suffix}",
            "A new file" if source.lone_file else "A new folder, or a name that ends in .zip",
        )

    def _scrubbed(self, done: Scrubbed) -> None:
        self.app.push_screen(PageScreen("Scrubbed", lambda _job: list(privacy.scrub_lines(done))))
