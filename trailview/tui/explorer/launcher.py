"""The keys that open a bundle's other screens, and the way back from those to an event.

The review, the requests, the pictures and the editor are imported on use: they would delay the first key.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.files.pictures import is_picture, is_video, picture_file
from trailview.model.attachments import Picture
from trailview.model.frames import Site
from trailview.tui.explorer.places import Bookmark, EventRef
from trailview.tui.explorer.state import EVENTS, PAGE, ExplorerState, Moment, PaneId, Reopen
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.screens import topics
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.decisions import Decisions
from trailview.tui.screens.topic import Topic, TopicScreen
from trailview.tui.settings import Settings
from trailview.tui.turns import NotReadyError

if TYPE_CHECKING:
    from trailview.tui.screens.requests import Choices


class _OtherRun(NamedTuple):
    path: str
    bundle: Bundle


class Launcher:
    """It keeps what outlives those screens: the story's place, the requests' order, the reviewer's decisions."""

    def __init__(self, screen: BaseScreen, state: ExplorerState) -> None:
        self._screen = screen
        self.state = state
        self._story_place = Bookmark()
        self.decisions = Decisions(screen.host.settings.config.privacy)
        self._request_choices: Choices | None = None

    # Keys. They also work on the screens that they open, which then make way.

    def action_story(self) -> None:
        self._open(topics.STORY, self._story_place)

    def action_failures(self) -> None:
        self._open(topics.FAILURES)

    def action_environment(self) -> None:
        self._open(topics.ENVIRONMENT)

    def action_report(self) -> None:
        self._open(topics.REPORT)

    def action_files(self) -> None:
        self._open(topics.FILES)

    def action_review(self) -> None:
        from trailview.tui.screens.review import ReviewScreen

        self._come_to_front()
        self._screen.host.show_screen(ReviewScreen(self, self.decisions))

    def action_requests(self) -> None:
        from trailview.tui.screens.requests import Choices, RequestsScreen

        self._request_choices = self._request_choices or Choices()
        self._come_to_front()
        self._screen.host.show_screen(RequestsScreen(self, self._request_choices))

    def action_compare(self) -> None:
        self._come_to_front()
        host = self._screen.host
        hint = "The path of another bundle, such as a good run"
        work = partial(_open_other, host.settings)
        host.ask(Question("Compare with", work, self._compare, hint=hint, is_path=True))

    def _compare(self, other: _OtherRun) -> None:
        self._open(topics.differences_from(other.bundle, other.path))

    def action_edit(self) -> None:
        """On the screen in front, which stays there."""
        from trailview.tui.explorer.editing import edit

        _view, assessment = self.state.require_read()
        front = cast(BaseScreen, self._screen.app.screen)
        front.active_pane.require_lines()
        target = front.active_pane.target
        chosen = target if isinstance(target, Site | int) else self.state.cursor.event
        edit(front, self.state.bundle, assessment, chosen)

    def action_who_else(self) -> None:
        """For the failure that the selected line belongs to, else the worst."""
        _view, assessment = self.state.require_read()
        if assessment.is_provisional:
            raise NotReadyError
        front = cast(BaseScreen, self._screen.app.screen)
        target = front.active_pane.target
        event = target if front is not self._screen and isinstance(target, int) else self.state.cursor.event
        if failure := assessment.failure_around(event):
            self._screen.host.show_who_else(self.state.bundle, failure.fingerprint)
        else:
            front.say("No failure found.")

    def action_clock(self) -> None:
        self.state.toggle_clock()
        self._screen.host.remember_clock(self.state.clock)

    def _open(self, topic: Topic, bookmark: Bookmark | None = None) -> None:
        self._come_to_front()
        self._screen.host.show_screen(TopicScreen(self, topic, bookmark or Bookmark()))

    def _come_to_front(self) -> None:
        app = self._screen.app
        while app.screen is not self._screen and isinstance(app.screen, BaseScreen):
            app.screen.close()

    # What the other screens ask for

    def show_event(self, event: EventRef, way_back: Reopen, *, pane: PaneId = EVENTS) -> None:
        self.state.jump_to_ref(event, pane=pane)
        self.state.note_origin(way_back)
        self._come_to_front()

    def show_page(self, place: EventRef | Moment | None, way_back: Reopen) -> None:
        self.state.require_read()
        if place is None:
            self.state.jump_in_place(PAGE)
        elif isinstance(place, Moment):
            self.state.jump_to_page(place)
        else:
            self.state.jump_to_ref(place, pane=PAGE)
        self.state.note_origin(way_back)
        self._come_to_front()

    def show_file(self, name: str) -> None:
        if is_picture(name) or is_video(name):
            self.browse_pictures(name)
        else:
            self._screen.host.show_screen(TopicScreen(self, topics.file_named(name), Bookmark()))

    def browse_pictures(self, first: str | None) -> None:
        """All that the bundle has, beginning with the one of this name."""
        self._open_album(partial(_all_pictures, self.state.bundle, first), first)

    def show_pictures(self, pictures: Sequence[Picture], first: str | None = None) -> None:
        self._open_album(lambda: pictures, first)

    def _open_album(self, find_pictures: Callable[[], Sequence[Picture]], first: str | None) -> None:
        from trailview.tui.screens.picture import PictureScreen
        from trailview.tui.screens.picture_album import Album

        state = self.state
        if state.is_reading:
            raise NotReadyError  # The events say when a video began.
        host = self._screen.host
        bundle = state.bundle
        events = state.whole_events
        cursor = state.t

        def gather(_job: Job) -> Album:
            timings = {} if events is None else bundle.extras.media_timings(events)
            return Album(find_pictures(), timings, cursor)

        def show(album: Album) -> None:
            if album.pictures:
                host.show_screen(PictureScreen(state, album, album.position_of(first)))
            else:
                host.front.say("This bundle has no pictures and no video.")

        host.front.jobs.run("pictures", gather, show, holds_keys=True)


def _all_pictures(bundle: Bundle, wanted: str | None) -> list[Picture]:
    """`wanted` may be a file that the format does not count as a video, such as its sound."""
    pictures = [*bundle.extras.pictures(), *bundle.extras.videos()]
    if wanted is not None and is_video(wanted) and all(picture.name != wanted for picture in pictures):
        pictures.append(picture_file(bundle.source, wanted))
    return pictures


def _open_other(settings: Settings, path: str, _job: Job) -> _OtherRun:
    expanded = os.path.expanduser(path)
    if path == "-" or not os.path.exists(expanded):
        raise TrailviewError(f"{path or 'no path'}: no such file or folder")
    bundle = Bundle.open(expanded, lenient=settings.lenient, no_limits=settings.no_limits, config=settings.config)
    return _OtherRun(path, bundle)
