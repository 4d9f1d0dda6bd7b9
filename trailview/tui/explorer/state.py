"""All that the explorer knows of one bundle, and where the user is in it.

It belongs to the UI thread, reads no file and knows nothing of Textual. The loader hands it frozen results, keys
move its cursor, and it tells its subscribers what has changed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple, NewType

from trailview.bundle.bundle import Bundle
from trailview.bundle.notes import Marks
from trailview.bundle.references import anchor_of, find_again
from trailview.errors import TrailviewError
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.events.index import EventIndex
from trailview.model.failures import Failure
from trailview.model.marks import Placed
from trailview.model.notices import Notice
from trailview.model.overview import Candidate, Overview
from trailview.model.verdicts import Judgement
from trailview.text.times import Clock
from trailview.tui.explorer.notebook import Notebook
from trailview.tui.explorer.places import EventRef
from trailview.tui.turns import NotReadyError

if TYPE_CHECKING:  # The first screen does not wait for triage to be imported.
    from trailview.triage.assessment import Assessment

PaneId = NewType("PaneId", str)

# The panes that keys lead to. Others need not be named here.
CANDIDATES = PaneId("candidates")
EVENTS = PaneId("events")
DETAIL = PaneId("detail")
TRACE = PaneId("trace")
PAGE = PaneId("page")


class Change(Flag):
    OVERVIEW = auto()
    VIEW = auto()  # There are other events to show: read, appended or filtered.
    ASSESSMENT = auto()
    NOTICES = auto()
    TROUBLE = auto()
    REVISION = auto()  # The bundle has changed while being followed.
    NUMBERING = auto()  # Event numbers from before mean nothing now.
    CURSOR = auto()
    JUMP = auto()  # With CURSOR: it was sent somewhere, rather than scrolled there.
    WINDOW = auto()
    FOCUS = auto()
    CLOCK = auto()
    FOLLOWING = auto()
    NAMES = auto()  # The same events, with their actions named from the replay.
    REPLAY = auto()  # It has turned out whether the bundle has one.
    PAGE = auto()  # It has come onto the screen, or left it.
    PLAYING = auto()
    MARKS = auto()


class Moment(NamedTuple):
    """A time of the page's own. It changes between events, too."""

    t: float
    terms: tuple[str, ...] = ()  # Those of the search that led here.


class Cursor(NamedTuple):
    """A candidate has no event until the stream is read, or if none fits it."""

    event: int | None = None
    candidate: Candidate | None = None
    moment: Moment | None = None  # Where it is set, `event` is the last one up to then.


Reopen = Callable[[], object]
"""Opens a screen again as it was left."""


class WayBack(NamedTuple):
    """To the screen from which a jump was made."""

    reopen: Reopen
    arrived_in: PaneId


class Visit(NamedTuple):
    cursor: Cursor
    pane: PaneId
    way_back: WayBack | None = None


class Narrowing(NamedTuple):
    """Which events the user has chosen to see."""

    filter: Filter | None = None
    shows_background: bool = False

    @property
    def expression(self) -> str:
        return self.filter.expression if self.filter else ""


class Window(NamedTuple):
    """What the events pane holds."""

    period: tuple[float, float] | None = None
    is_at_the_end: bool = True  # The cursor is on the very last row.


class Assessed(NamedTuple):
    """What names events by their numbers, beside the view."""

    overview: Overview
    assessment: Assessment


Subscriber = Callable[[Change], object]


class ExplorerState:
    """Anyone may read the attributes. Only the methods change them."""

    def __init__(self, bundle: Bundle, clock: Clock) -> None:
        self.bundle = bundle  # It stays at the revision on screen, so a job that asks it gets fitting numbers.
        self.overview = bundle.first_look()
        self.view: View | None = None
        self.assessment: Assessment | None = None  # While following, it may be some appended events behind.
        self.notices: tuple[Notice, ...] = tuple(bundle.notices)
        self.trouble = ""  # Why the stream could not be read.
        self.has_replay = False
        self.notebook = Notebook()
        self.marked: Mapping[int, Sequence[Placed]] = {}  # By event, in time order.
        self._unmarked_view: View | None = None

        candidates = self.overview.candidates
        self.cursor = Cursor(candidate=candidates[0]) if candidates else Cursor()
        self.pane = CANDIDATES if candidates else EVENTS
        self.history: list[Visit] = []
        self.narrowing = Narrowing()
        self.window = Window()
        self.is_zoomed = False
        self.is_following = False
        self.is_page_shown = False
        self.is_playing = False
        self.has_moved = False  # Until then, the cursor follows the headline.
        self._clock = clock
        self._subscribers: dict[Subscriber, Change] = {}

    # Subscribers

    def subscribe(self, subscriber: Subscriber, to: Change) -> None:
        """`subscriber` is called with all that has changed, whenever any of `to` has."""
        self._subscribers[subscriber] = to

    def unsubscribe(self, subscriber: Subscriber) -> None:
        del self._subscribers[subscriber]

    def _tell(self, change: Change) -> None:
        for subscriber, wanted in list(self._subscribers.items()):
            if change & wanted:
                subscriber(change)

    # What is known

    @property
    def clock(self) -> Clock:
        return self._clock._replace(start=self.overview.start)

    @property
    def events(self) -> EventIndex | None:
        return None if self.view is None else self.view.events

    @property
    def whole_events(self) -> EventIndex | None:
        """None also while there is only a preview."""
        events = self.events
        return events if events is not None and events.is_whole else None

    @property
    def marks(self) -> Marks:
        return self.bundle.senders_marks.with_own(self.notebook.marks, self.overview.id)

    @property
    def judgement(self) -> Judgement | None:
        """None also while the page replay may still show a failure."""
        if self.assessment is None or self.may_yet_fail:
            return None
        return self.assessment.judgement

    @property
    def may_yet_fail(self) -> bool:
        return self.assessment is not None and self.assessment.is_provisional and not self.assessment.failures

    @property
    def is_reading(self) -> bool:
        return self.assessment is None and not self.trouble

    @property
    def selected(self) -> EventRef | None:
        """The event under the cursor."""
        if self.events is None or self.cursor.event is None:
            return None
        return EventRef(self.events, self.cursor.event)

    @property
    def caused_failure(self) -> Failure | None:
        """The failure whose cause is the event under the cursor."""
        if self.assessment is None or self.cursor.event is None:
            return None
        return self.assessment.tracer.caused_by(self.cursor.event)

    @property
    def t(self) -> float | None:
        """The time of the cursor."""
        if moment := self.cursor.moment:
            return moment.t
        if selected := self.selected:
            return selected.events.times[selected.number]
        return self.cursor.candidate.t if self.cursor.candidate else None

    def candidate_named(self, ref: str) -> Candidate | None:
        for candidate in self.overview.candidates:
            if candidate.id == ref:
                return candidate
        return None

    def require_read(self) -> tuple[View, Assessment]:
        """For a key that needs the stream: it waits while that is being read, and is refused if it cannot be."""
        if self.view is not None and self.assessment is not None:
            return self.view, self.assessment
        if self.trouble:
            raise TrailviewError(self.trouble)
        raise NotReadyError

    # What the loader hands over

    def take_overview(self, overview: Overview) -> None:
        self.overview = overview
        self._tell(Change.OVERVIEW | self._note_notices())

    def take_events(self, view: View) -> None:
        """A preview, or all of them for the first time."""
        self._show(view)
        if candidate := self.cursor.candidate:
            self.cursor = Cursor(anchor_of(view.events, candidate), candidate)
        self._tell(Change.VIEW | Change.CURSOR | Change.JUMP | self._note_notices())

    def take_notebook(self, notebook: Notebook) -> None:
        has_other_marks = notebook.marks != self.notebook.marks
        self.notebook = notebook
        if not has_other_marks:
            return
        if self._unmarked_view is not None:
            self._show(self._unmarked_view)
        self._tell(Change.MARKS | self._note_notices())

    def _show(self, view: View) -> View:
        """Each view gets the marks anew, since its events may have other numbers."""
        self._unmarked_view = view
        self.marked = self.marks.by_event(view.events, self.bundle.notices) if view.events.is_whole else {}
        self.view = view.with_marked(self.marked.keys(), unhides=self.narrowing.filter is None)
        return self.view

    def take_assessment(self, assessment: Assessment) -> None:
        is_first = self.assessment is None
        self.assessment = assessment
        self.trouble = ""
        self._tell(Change.ASSESSMENT | self._note_notices())
        if is_first:
            self._show_the_headline()

    def _show_the_headline(self) -> None:
        """Unless the user has begun to look around. The candidates keep the recorder's order all the same."""
        view, assessment = self.require_read()
        if self.has_moved or (self.is_zoomed and self.cursor.event is not None):
            return
        worst = assessment.failures[0].event if assessment.failures else None
        if worst is None and self.cursor == Cursor() and view.shown:
            worst = view.shown[0]
        if worst is not None and worst != self.cursor.event:
            self.cursor = Cursor(worst)
            self._tell(Change.CURSOR | Change.JUMP)

    def take_replay(self, has_replay: bool) -> None:
        self.has_replay = has_replay
        self._tell(Change.REPLAY)

    def take_names(self, events: EventIndex, assessment: Assessment) -> None:
        """They must be of the revision on screen. The filter is not applied anew."""
        view, before = self.require_read()
        if events is view.events and assessment is before:
            return
        self._show((self._unmarked_view or view)._replace(events=events))
        self.assessment = assessment
        self._tell(Change.NAMES | Change.ASSESSMENT | self._note_notices())
        self._show_the_headline()

    def give_up_names(self) -> None:
        """What the events alone show is all there will be."""
        if self.assessment is not None:
            self.assessment = self.assessment._replace(is_provisional=False)
            self._tell(Change.ASSESSMENT)

    def take_trouble(self, trouble: str) -> None:
        self.trouble = trouble
        self._tell(Change.TROUBLE | self._note_notices())

    def take_narrowed(self, narrowing: Narrowing, view: View) -> None:
        self.narrowing = narrowing
        self.has_moved = True
        before, _assessment = self.require_read()
        view = self._show(view._replace(events=before.events))  # They may have been named while it was filtering.
        closest = self._closest_shown(view)
        if closest is not None and closest != self.cursor.event:  # Where nothing passes, it keeps its place for later.
            self.cursor = Cursor(closest)
        self._tell(Change.VIEW | Change.CURSOR)
        self.focus_on(EVENTS)

    def _closest_shown(self, view: View) -> int | None:
        if self.cursor.event is not None:
            return view.closest(self.cursor.event)
        return view.shown[0] if view.shown else None

    def take_revision(self, bundle: Bundle, view: View, assessed: Assessed | None = None) -> None:
        """`assessed` may come later, unless the events have other numbers now."""
        before, _assessment = self.require_read()
        self.bundle = bundle
        view = self._show(view)
        change = Change.REVISION | Change.VIEW | self._note_notices()
        if assessed is not None:
            self.overview, self.assessment = assessed
            change |= Change.OVERVIEW | Change.ASSESSMENT
        if not view.events.continues(before.events):
            self._renumber(before.events, view.events)
            change |= Change.NUMBERING | Change.CURSOR
        if self._keeps_up and view.shown and view.shown[-1] != self.cursor.event:
            self.cursor = Cursor(view.shown[-1])
            change |= Change.CURSOR
        self._tell(change)

    @property
    def _keeps_up(self) -> bool:
        return self.window.is_at_the_end and not self.is_zoomed and self.cursor.moment is None

    def _renumber(self, before: EventIndex, after: EventIndex) -> None:
        def again(cursor: Cursor) -> Cursor:
            event = None if cursor.event is None else find_again(cursor.event, before, after)
            candidate = self.candidate_named(cursor.candidate.id) if cursor.candidate else None
            return Cursor(event, candidate, cursor.moment)

        self.cursor = again(self.cursor)
        self.history = [visit._replace(cursor=again(visit.cursor)) for visit in self.history]

    def look_for_notices(self) -> None:
        """Any job that reads the bundle may have added some."""
        self._tell(self._note_notices())

    def _note_notices(self) -> Change:
        before = self.notices
        self.notices = tuple(self.bundle.notices)
        return Change(0) if self.notices == before else Change.NOTICES

    # The cursor

    def scroll_to(self, event: int) -> None:
        """For the events pane, which is there already."""
        self.cursor = Cursor(event)
        self.has_moved = True
        self._tell(Change.CURSOR)

    def move_to(self, event: int | None, candidate: Candidate | None = None) -> None:
        self._put_cursor(Cursor(event, candidate))

    def move_to_moment(self, t: float, terms: tuple[str, ...] = ()) -> None:
        view, _assessment = self.require_read()
        self._put_cursor(Cursor(view.last_by(t), moment=Moment(t, terms)))

    def _put_cursor(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.has_moved = True
        self._tell(Change.CURSOR | Change.JUMP)

    def move_to_candidate(self, candidate: Candidate) -> None:
        event = None if self.events is None else anchor_of(self.events, candidate)
        self.move_to(event, candidate)

    def jump(self, event: int | None, candidate: Candidate | None = None, *, pane: PaneId = EVENTS) -> None:
        """Move the cursor so that `go_back` can bring it back."""
        self.history.append(Visit(self.cursor, self.pane))
        self.move_to(event, candidate)
        self.focus_on(pane)

    def jump_to_ref(self, ref: EventRef, *, pane: PaneId = EVENTS) -> None:
        """For an event that a job has found, perhaps in an earlier revision."""
        view, _assessment = self.require_read()
        self.jump(ref.number_in(view.events), pane=pane)

    def jump_to_page(self, moment: Moment) -> None:
        self.history.append(Visit(self.cursor, self.pane))
        self.move_to_moment(moment.t, moment.terms)
        self.focus_on(PAGE)

    def forget_history(self) -> None:
        self.history = []

    def jump_in_place(self, pane: PaneId) -> None:
        self.history.append(Visit(self.cursor, self.pane))
        self.focus_on(pane)

    def note_origin(self, reopen: Reopen) -> None:
        """The last jump was made from another screen, which going back is to open again."""
        self.history[-1] = self.history[-1]._replace(way_back=WayBack(reopen, arrived_in=self.pane))
        self._tell(Change.FOCUS)

    @property
    def way_back(self) -> WayBack | None:
        return self.history[-1].way_back if self.history else None

    def go_back(self) -> None:
        visit = self.history.pop()
        self._put_cursor(visit.cursor)
        self.focus_on(visit.pane)
        if visit.way_back is not None:
            visit.way_back.reopen()

    # How it is shown

    def focus_on(self, pane: PaneId) -> None:
        self.pane = pane
        self._tell(Change.FOCUS)

    def set_zoomed(self, is_zoomed: bool) -> None:
        """While the close-up has the screen, following leaves the cursor where it is."""
        self.is_zoomed = is_zoomed

    def set_window(self, window: Window) -> None:
        if window != self.window:
            self.window = window
            self._tell(Change.WINDOW)

    def set_following(self, is_following: bool) -> None:
        self.is_following = is_following
        self.has_moved = True
        self._tell(Change.FOLLOWING)

    def set_page_shown(self, is_shown: bool) -> None:
        if is_shown != self.is_page_shown:
            self.is_page_shown = is_shown
            self._tell(Change.PAGE)

    def set_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        self._tell(Change.PLAYING)

    def toggle_clock(self) -> None:
        self._clock = self._clock._replace(relative=not self._clock.relative)
        self._tell(Change.CLOCK)
