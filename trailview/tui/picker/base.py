"""What the screens over many bundles share: a header with tabs, a list, a pane about its selected row, and opening."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from trailview.bundle.bundle import Bundle
from trailview.catalog.entries import Entry
from trailview.catalog.readings import Opener
from trailview.render.lines import Line, Span, line
from trailview.render.listing import Columns
from trailview.render.styles import Style
from trailview.text.inert import inert_block
from trailview.text.times import Clock
from trailview.text.words import one_line
from trailview.tui.clipboard import copy_locally
from trailview.tui.jobs import Job
from trailview.tui.look import Ground
from trailview.tui.picker.loader import Loader
from trailview.tui.screens.base import BaseScreen
from trailview.tui.settings import Arrival
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.pane import Pane

_OPEN_JOB = "open"
_LONGEST_ECHO = 200
_AROUND_THE_PATH = 8  # Columns of a frame.
_LEAST_ROOM_FOR_THE_ROOT = 12


class _Opened(NamedTuple):
    entry: Entry
    bundle: Bundle


class RootScreen(BaseScreen):
    DEFAULT_CSS = """
    RootScreen > #header { height: 2; }
    RootScreen > #about { height: 8; max-height: 35%; }
    RootScreen > Input { display: none; }
    """

    def __init__(self, loader: Loader, about: str) -> None:
        super().__init__()
        self.loader = loader
        self.listing = self.loader.listing
        self.header = Bar("header", self._heading)
        self.list = Pane("list", empty="Looking…", moved=self.moved, footnote=self.list_footnote)
        self.about = Pane("about", about, has_cursor=False, footnote=self._selected_path)
        self.add_panes(self.list)

    def compose(self) -> ComposeResult:
        yield self.header
        yield self.list
        yield self.about
        yield from self.below()
        yield self.footer

    def below(self) -> ComposeResult:
        yield from ()

    @property
    def clock(self) -> Clock:
        return self.host.settings.clock._replace(relative=False, start=self.listing.newest_start)

    @property
    def columns(self) -> Columns:
        return Columns(self.clock, self.listing.names, self.app.size.width)

    @property
    def selected_entry(self) -> Entry | None:
        return None

    def moved(self) -> None:
        """Called when the user has moved the cursor."""

    def list_footnote(self) -> str:
        return ""

    # The header

    def tabs(self) -> Sequence[Span]:
        return ()

    def column_titles(self) -> Line:
        raise NotImplementedError

    def _heading(self, width: int) -> list[BarRow]:
        root = self.listing.root
        tabs = self.tabs()
        apps = [(f"  {app}", Style.PLAIN) for app in self.listing.names.apps if len(self.listing.names.apps) == 1]
        damage = [(f"  ! {notice.text}", Style.WARN) for notice in root.damage]
        room = width - sum(len(text) for text, _style in (*tabs, *apps)) - 2
        title = line((_end_of(root.label, room), Style.TITLE), *apps, *damage, right=tabs)
        return [BarRow(title), BarRow(line(" ", *self.column_titles().spans), Ground.PLAIN)]

    def _selected_path(self) -> str:
        entry = self.selected_entry
        if entry is None:
            return ""
        path = entry.path.removeprefix(self.listing.root.label).lstrip("/")
        return _end_of(path, self.app.size.width - _AROUND_THE_PATH)

    # Keys

    def action_copy_path(self) -> None:
        self.list.require_lines()
        if entry := self.selected_entry:
            self.copy(entry.absolute_path, "the path")

    def copy(self, text: str, title: str) -> None:
        text = inert_block(text)
        self.app.copy_to_clipboard(text)
        if not self.app.is_headless:
            self.jobs.run("copy", lambda _job: copy_locally(text), lambda _none: None)
        self.say(f"Copied {title}: {one_line(text, _LONGEST_ECHO)}")

    def open(self, entry: Entry, arrival: Arrival | None = None) -> None:
        work = partial(_open, self.loader.opener, entry)
        self.jobs.run(_OPEN_JOB, work, partial(self._opened, entry, arrival), holds_keys=True)

    def _opened(self, listed: Entry, arrival: Arrival | None, opened: _Opened) -> None:
        if opened.entry is not listed:
            self.loader.take_anew(listed, opened.entry)
        follows = self.listing.is_following and opened.entry.identity.is_live and arrival is None
        self.host.explore(opened.bundle, arrival, follow=follows)

    @property
    def can_give_up(self) -> bool:
        return _OPEN_JOB in self.jobs.slow

    def give_up(self) -> None:
        self.jobs.cancel(_OPEN_JOB)


def tabs_of(names: Sequence[str], chosen: str) -> list[Span]:
    return [(f" {name} ", Style.CLICKED if name == chosen else Style.DIM) for name in names]


def _end_of(path: str, room: int) -> str:
    room = max(room, _LEAST_ROOM_FOR_THE_ROOT)
    return path if len(path) <= room else "…" + path[1 - room :]


def _open(opener: Opener, entry: Entry, _job: Job) -> _Opened:
    fresh = entry.refreshed(lenient=opener.lenient)
    bundle = opener.open(fresh.found)
    bundle.first_look()  # Here, so that the explorer finds it ready.
    return _Opened(fresh, bundle)
