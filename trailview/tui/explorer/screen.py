"""The explorer: it lays out the panes, and hands each key to the part that it is for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from trailview.bundle.bundle import Bundle
from trailview.model.attachments import Picture
from trailview.text.words import counted
from trailview.tui.explorer.filtering import Filtering
from trailview.tui.explorer.header import LOW_BELOW, Header
from trailview.tui.explorer.loader import FILTER_JOB, Loader
from trailview.tui.explorer.navigator import Navigator
from trailview.tui.explorer.panes import registry
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.state import DETAIL, EVENTS, PAGE, Change, ExplorerState, PaneId
from trailview.tui.explorer.timeline import Timeline
from trailview.tui.host import UNSAVED_DECISIONS, UNSAVED_MARKS, Unsaved, whether_to_discard
from trailview.tui.keys import Key, Place, keys_of
from trailview.tui.screens.base import BaseScreen, name_of
from trailview.tui.settings import Arrival, Settings
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from trailview.tui.explorer.copying import Copying
    from trailview.tui.explorer.launcher import Launcher
    from trailview.tui.explorer.marking import Marking
    from trailview.tui.explorer.player import Player

_STACKS_LISTS_FROM = 30  # Rows. A wide screen with fewer has the overview's panes side by side.
_CHANGES_HINTS = Change.CURSOR | Change.REPLAY | Change.PLAYING | Change.ASSESSMENT | Change.MARKS
_KEYS_THAT_ONLY_STOP = ("space", "escape")  # While the page is playing. Others stop it, and then act.

# At 80 columns there is room for the first key of each job, and for search.
_HINT_ORDER = ("Enter", "Esc", "c", "s", "p", "r", "/", "e", "f", "m", "y", "o", "?", "q")


class ExplorerScreen(BaseScreen):
    place = Place.EXPLORER
    SCOPED_CSS = False  # Scoping would look for the screen's own classes among its children.
    DEFAULT_CSS = """
    #body { layout: horizontal; }
    #lists { width: 54%; }
    #overview { height: auto; }
    #close-up { width: 1fr; }

    .-narrow #lists { width: 1fr; }
    .-narrow #overview { layout: horizontal; height: 6; }
    .-low #overview { layout: horizontal; height: 30%; }
    .-narrow #overview > Pane, .-low #overview > Pane { height: 1fr; max-height: 100%; }
    .-narrow #close-up, .-low #timeline { display: none; }

    .-zoomed #lists { display: none; }
    .-zoomed #close-up { display: block; layout: horizontal; }
    .-zoomed #close-up > Pane { height: 1fr; max-height: 100%; }
    .-zoomed.-narrow #timeline, .-zoomed.-narrow #close-up > Pane { display: none; }
    .-zoomed.-narrow #close-up > .-active { display: block; }

    #page, .-paged #close-up > Pane { display: none; }
    .-paged #close-up > #page { display: block; }
    """

    def __init__(self, bundle: Bundle, settings: Settings, arrival: Arrival | None = None) -> None:
        super().__init__()
        self._bundle = bundle
        self._settings = settings
        self._arrival = arrival
        self._before_zoom = EVENTS
        self._last_list = EVENTS
        self._keeps_page = False  # It is shown, but for while the detail is zoomed.
        self._has_started = False
        self._video_hint: Hint | None = None
        self.state = state = ExplorerState(bundle.pinned(), settings.clock)

        self._loader = Loader(bundle, state, self.jobs, self.warn)
        self._navigator = Navigator(self, state)
        self._filtering = Filtering(self, state, self._loader)

        self._header = Header(state)
        self._panes = {kind.pane_id: kind(state, self) for kind in registry.PANES if kind.suits(bundle.format)}
        self.add_panes(*self._panes.values())
        state.subscribe(lambda _change: self._show_focus(), to=Change.FOCUS)
        state.subscribe(lambda _change: self.footer.redraw(), to=_CHANGES_HINTS)
        state.subscribe(self._first_read, to=Change.ASSESSMENT)

    def compose(self) -> ComposeResult:
        self._fit()
        for pane in self._panes.values():
            pane.begin()
        yield self._header
        yield Timeline(self.state)
        with Container(id="body"):
            with Container(id="lists"):
                yield Container(*self._panes_in(Area.OVERVIEW), id="overview")
                yield from self._panes_in(Area.STREAM)
            yield Container(*self._panes_in(Area.CLOSE_UP), id="close-up")
        yield self.footer

    def _panes_in(self, area: Area) -> list[ExplorerPane]:
        return [pane for pane in self._panes.values() if pane.area is area]

    def on_mount(self) -> None:
        self.call_after_refresh(self._start_reading)

    def on_screen_suspend(self) -> None:
        """A key may open another screen before this one was ever drawn."""
        self._start_reading()

    def _start_reading(self) -> None:
        if not self._has_started:
            self._has_started = True
            if self._settings.notes:
                self._marking.load(self._settings.notes)
            opens_elsewhere = bool(self._settings.at or self._arrival) or self._settings.follow
            self._loader.start(with_preview=not opens_elsewhere)

    def _first_read(self, _change: Change) -> None:
        """What the command line asked for comes before the keys that have been waiting."""
        self.state.unsubscribe(self._first_read)
        self._look_for_video()
        if senders := self.state.marks.senders:
            self.say(f"This copy comes with {counted(len(senders), 'mark')} by its sender; }} steps through them.")
        if self._settings.follow:
            self.host.turns.add_first(self._loader.start_following)
        if at := self._settings.at:
            self.host.turns.add_first(lambda: self._navigator.go_to(at))
        if arrival := self._arrival:
            self.host.turns.add_first(lambda: self._navigator.begin_at(arrival))

    def _look_for_video(self) -> None:
        bundle = self.state.bundle

        def found(hint: Hint | None) -> None:
            self._video_hint = hint
            self.footer.redraw()

        self.jobs.run("video", lambda _job: _hint_for_video(bundle), found)

    def on_screen_resume(self) -> None:
        self.state.look_for_notices()

    def on_unmount(self) -> None:
        self._bundle.close()

    # Layout

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        lowest_roomy = LOW_BELOW if self.is_narrow else _STACKS_LISTS_FROM
        self.set_class(self.is_narrow, "-narrow")
        self.set_class(self.app.size.height < lowest_roomy, "-low")
        self._header.fit()
        self._show_focus()

    @property
    def _focused(self) -> ExplorerPane:
        return self._panes[self.state.pane]

    def activate(self, chosen: Pane) -> None:
        if isinstance(chosen, ExplorerPane):
            self.state.focus_on(chosen.pane_id)

    def _show_focus(self) -> None:
        if self._focused.area is not Area.CLOSE_UP:
            self._last_list = self.state.pane
            self._zoom(is_zoomed=False)
        elif self.is_narrow:
            self._zoom(is_zoomed=True)
        self._place_page()
        super().activate(self._focused)
        self.footer.redraw()

    def _place_page(self) -> None:
        """On a wide screen it stays beside the lists. On a narrow one it closes when it is left."""
        is_focused = self.state.pane == PAGE
        if is_focused or self.is_narrow:
            self._keeps_page = is_focused
        is_beside_a_list = self._keeps_page and self._focused.area is not Area.CLOSE_UP
        self.state.set_page_shown(is_focused or is_beside_a_list)
        self.set_class(self.state.is_page_shown, "-paged")

    def _zoom(self, *, is_zoomed: bool) -> None:
        """Zoomed, the close-up has the room of the lists as well."""
        self.state.set_zoomed(is_zoomed)
        self.set_class(is_zoomed, "-zoomed")

    # Keys

    @cached_property
    def _launcher(self) -> Launcher:
        from trailview.tui.explorer.launcher import Launcher  # Deferred, with the screens that it opens.

        return Launcher(self, self.state)

    @cached_property
    def _copying(self) -> Copying:
        from trailview.tui.explorer.copying import Copying  # Deferred likewise.

        return Copying(self, self.state)

    @cached_property
    def _marking(self) -> Marking:
        from trailview.tui.explorer.marking import Marking  # Deferred likewise.

        return Marking(self, self.state)

    @cached_property
    def _player(self) -> Player:
        from trailview.tui.explorer.player import Player  # Deferred likewise.

        return Player(self, self.state)

    def take_key(self, event: events.Key) -> None:
        if self.state.is_playing:
            self._player.stop()
            if name_of(event) in _KEYS_THAT_ONLY_STOP:
                return
        super().take_key(event)

    def keys_in_use(self) -> list[Key]:
        place = self._focused.place
        own_keys = keys_of(place) if place else []
        return [*own_keys, *(key for key in super().keys_in_use() if key not in own_keys)]

    def handlers(self) -> Sequence[object]:
        """The other panes come last, for keys such as `]`, which act on one pane from anywhere."""
        parts = [self._navigator, self._filtering, self._copying, self._marking, self._launcher, self._player]
        return [*super().handlers(), *parts, *self.panes]

    def hints(self) -> list[Hint]:
        hints = []
        if self.is_narrow and self.state.pane == DETAIL:
            hints.append(Hint("Tab", "trace"))
        if self.state.is_page_shown and self.state.has_replay:
            hints.append(Hint(", .", "step"))
            hints.append(Hint("Space", "stop" if self.state.is_playing else "play"))
        if self.state.marked:
            hints.append(Hint("}", "next mark"))
        if self._pictures_of_event():
            hints.append(Hint("v", "screenshot"))
        elif self._video_hint:
            hints.append(self._video_hint)
        if self._settings.config.sources and self.state.caused_failure:
            hints.append(Hint("O", "editor"))
        return hints + sorted(super().hints(), key=_place_in_the_footer)

    def unhinted_actions(self) -> set[str]:
        unhinted = set()
        if self.state.is_zoomed or not self.is_narrow:
            unhinted.add("enter")
        if not self.state.has_replay and not self.state.is_page_shown:
            unhinted.add("page")
        if not self.state.is_zoomed and not self._came_from_picker and self.state.way_back is None:
            unhinted.add("back")
        return unhinted

    @property
    def _came_from_picker(self) -> bool:
        return self.app.screen_stack[0] is not self

    def action_pane(self, step: int) -> None:
        panes = [pane for pane in self._panes.values() if self._is_within_reach(pane)]
        position = panes.index(self._focused) + step
        self.activate(panes[position % len(panes)])

    def _is_within_reach(self, pane: ExplorerPane) -> bool:
        """The page takes the place of the rest of the close-up."""
        if pane.pane_id == PAGE:
            return self.state.is_page_shown
        return pane.area is not Area.CLOSE_UP or not self.state.is_page_shown

    def action_page(self) -> None:
        state = self.state
        if state.is_page_shown:
            self._close_page()
            return
        state.require_read()
        self._keeps_page = True
        stays_in_a_list = not self.is_narrow and self._focused.area is not Area.CLOSE_UP
        state.focus_on(state.pane if stays_in_a_list else PAGE)

    def _close_page(self) -> None:
        self._keeps_page = False
        self.state.focus_on(self._last_list)

    def action_enter(self) -> None:
        pane = self._focused
        if pane.pane_id == PAGE:
            self._zoom(is_zoomed=self.is_narrow or not self.state.is_zoomed)
            self.footer.redraw()
            return
        pane.require_lines()
        if isinstance(pane.target, Picture):
            self.action_pictures()
        elif not pane.open_selected():
            self._open_detail(pane.pane_id)

    def _open_detail(self, source: PaneId) -> None:
        if source != DETAIL:
            self._before_zoom = source
        self._zoom(is_zoomed=True)
        self.state.focus_on(DETAIL)

    def action_back(self) -> None:
        """Undoes the nearest thing that there is to undo."""
        state = self.state
        if self._focused.sought:
            self._focused.stop_finding()
        elif self._is_in_a_close_up_from_elsewhere:
            if state.pane == PAGE:
                self._close_page()
            state.go_back()
        elif state.pane == PAGE:
            state.focus_on(self._last_list)
        elif state.is_zoomed:
            self._leave_zoom()
        elif any(pane.take_back() for pane in self._panes.values()):
            return
        elif state.history:
            state.go_back()
        elif state.narrowing.filter:
            self._filtering.use(None)
        elif self._came_from_picker:
            self._back_to_picker()

    @property
    def _is_in_a_close_up_from_elsewhere(self) -> bool:
        """Another screen led straight here, so the lists are not on the way back."""
        way_back = self.state.way_back
        return way_back is not None and way_back.arrived_in == self.state.pane and self._focused.area is Area.CLOSE_UP

    @property
    def unsaved(self) -> list[Unsaved]:
        unsaved = [UNSAVED_MARKS] if self.state.notebook.is_unsaved else []
        is_launched = "_launcher" in vars(self)  # Asking must not import all the screens.
        if is_launched and self._launcher.decisions.are_unsaved:
            unsaved.append(UNSAVED_DECISIONS)
        return unsaved

    def _back_to_picker(self) -> None:
        if unsaved := self.unsaved:
            self.host.ask(whether_to_discard(unsaved, self.close))
        else:
            self.close()

    def _leave_zoom(self) -> None:
        is_a_list = self._panes[self._before_zoom].area is not Area.CLOSE_UP
        self.state.focus_on(self._before_zoom if is_a_list else EVENTS)

    @property
    def can_give_up(self) -> bool:
        """Not the reading, without which there is nothing to go back to. A slow page loses only the keys that wait."""
        return bool(self.jobs.slow & (self.jobs.holding_keys | {PAGE}))

    def give_up(self) -> None:
        if FILTER_JOB in self.jobs:
            self._loader.cancel_narrowing()
            self.say("Filtering cancelled.")
        for name in self.jobs.holding_keys:
            self.jobs.cancel(name)

    def action_search(self) -> None:
        if self._focused.is_text:
            self.ask_what_to_find()
        else:
            self._navigator.open_search()

    def action_hit(self, step: int) -> None:
        if self._focused.sought:
            self.find_next(step)
        else:
            self._navigator.step_through_hits(step)

    def action_follow(self) -> None:
        if self.state.is_following:
            self._loader.stop_following()
            self.say("Stopped following.")
        else:
            self._loader.start_following()

    def action_pictures(self) -> None:
        """The one selected in the detail comes first, else the event's own."""
        chosen = self._panes[DETAIL].target
        pictures = [chosen] if isinstance(chosen, Picture) else self._pictures_of_event()
        self._launcher.browse_pictures(pictures[0].name if pictures else None)

    def _pictures_of_event(self) -> Sequence[Picture]:
        selected = self.state.selected
        return selected.events.fact(selected.number).pictures if selected else ()


def _hint_for_video(bundle: Bundle) -> Hint | None:
    """Where there are screenshots as well, the key shows those first."""
    pictures = bundle.extras.pictures()
    if bundle.extras.videos():
        return Hint("v", "pictures" if pictures else "video")
    has_frames = any(picture.t is not None and picture.event is None for picture in pictures)
    return Hint("v", "screen") if has_frames else None


def _place_in_the_footer(hint: Hint) -> int:
    """A pane's own keys come first."""
    return _HINT_ORDER.index(hint.key) if hint.key in _HINT_ORDER else -1
