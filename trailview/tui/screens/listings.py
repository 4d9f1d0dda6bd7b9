"""The screens that the explorer opens with one key."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.files.pictures import is_picture
from trailview.model.attachments import Picture
from trailview.render import overview
from trailview.render.files import file_lines, file_list, markdown_lines
from trailview.render.lines import BLANK, Line, line
from trailview.render.triage import difference_lines, failure_lines, story_line
from trailview.tui.jobs import Job
from trailview.tui.screens.listing import PageScreen
from trailview.tui.widgets.pane import LinesOf

if TYPE_CHECKING:
    from trailview.tui.explorer.screen import ExplorerScreen


async def show(explorer: ExplorerScreen, name: str) -> None:
    if name == "compare":
        await explorer.ask(
            "Compare with", lambda path: _compare(explorer, path), hint="The path of another bundle, such as a good run"
        )
    elif name == "pictures":
        await _pictures(explorer)
    elif name == "review":
        from trailview.tui.screens.review import ReviewScreen

        await explorer.app.push_screen(ReviewScreen(explorer))
    else:
        await explorer.app.push_screen(_PAGES[name](explorer))


def _story(explorer: ExplorerScreen) -> PageScreen:
    def make(job: Job) -> Sequence[Line]:
        return LinesOf(explorer.core.story(job), lambda step: story_line(step, explorer.clock))

    page = PageScreen("Story", make, explorer, explorer.show_event, "No actions were recorded")
    page.keeps_up, page.pane.cursor = True, explorer.story_cursor
    page.pane.moved = lambda: setattr(explorer, "story_cursor", page.pane.cursor)
    page.pane.footnote = lambda: (
        f"{explorer.clock.date(explorer.summary.start)}{' · times since start' * explorer.clock.relative}"
    )
    return page


def _failures(explorer: ExplorerScreen) -> PageScreen:
    return PageScreen(
        "Failures, worst first",
        lambda job: list(failure_lines(list(explorer.core.assessment(job).failures), explorer.clock)),
        explorer,
        explorer.show_event,
        "No failure found",
    )


def _environment(explorer: ExplorerScreen) -> PageScreen:
    def make(_job: Job) -> list[Line]:
        notices = [line(("! ", "warn"), str(notice), hang=2) for notice in explorer.core.notices]
        facts = [
            *overview.field_lines([("path", explorer.core.source.label)]),
            BLANK,
            *overview.environment_lines(explorer.summary, explorer.clock),
        ]
        return [*notices, *[BLANK] * bool(notices), *facts]

    return PageScreen("Environment", make, explorer)


def _report(explorer: ExplorerScreen) -> PageScreen:
    from trailview.export.documents import DocumentFormat, export
    from trailview.tui.screens.outbox import REPORT

    def make(job: Job) -> list[Line]:
        page.document = REPORT._replace(
            text=export(explorer.core, DocumentFormat.MARKDOWN, explorer.clock, progress=job)
        )
        return markdown_lines(page.document.text)

    page = PageScreen("Report", make, explorer)
    page.hidden_hints += ("report",)
    page.pane.footnote = lambda: "masked by the audit · y copies all of it · w writes it to a file"
    return page


def _files(explorer: ExplorerScreen) -> PageScreen:
    reader = explorer.core

    async def view(name: object) -> None:
        if is_picture(str(name)):
            await show_pictures(explorer, reader.extras.pictures(), str(name))
        else:
            await explorer.app.push_screen(
                PageScreen(
                    str(name), lambda _job: file_lines(reader.source, str(name)), explorer, empty="An empty file"
                )
            )

    return PageScreen("Files", lambda _job: file_list(reader), explorer, view)


async def _pictures(explorer: ExplorerScreen) -> None:
    """Those of the selected event come first."""
    index, selected = explorer.index, explorer.detail.selected
    parts = (
        selected.target if selected else None,
        *(index.fact(explorer.event).parts if index and explorer.event else ()),
    )
    first = next((part.name for part in parts if isinstance(part, Picture)), "")
    if pictures := explorer.core.extras.pictures():
        await show_pictures(explorer, pictures, first)
    else:
        explorer.say("This bundle has no pictures.")


async def show_pictures(explorer: ExplorerScreen, pictures: list[Picture], first: str) -> None:
    from trailview.tui.screens.picture import PictureScreen

    await explorer.app.push_screen(
        PictureScreen(
            explorer.core, pictures, next((at for at, picture in enumerate(pictures) if picture.name == first), 0)
        )
    )


def _compare(explorer: ExplorerScreen, path: str) -> None:
    settings, core = explorer.trailview.settings, explorer.core
    if path in ("", "-") or not os.path.exists(os.path.expanduser(path)):
        raise TrailviewError(f"{path or 'no path'}: no such file or folder")

    def make(job: Job) -> list[Line]:
        other = Bundle.open(os.path.expanduser(path), lenient=settings.lenient, no_limits=settings.no_limits)
        lines = list(difference_lines(core.differences_from(other, job), core.source.label, path))
        return lines + [line((f"! B: {notice}", "warn"), hang=2) for notice in other.notices]

    explorer.call_later(explorer.app.push_screen, PageScreen("Differences", make, explorer, explorer.show_event))


_PAGES = {"story": _story, "failures": _failures, "environment": _environment, "report": _report, "files": _files}
