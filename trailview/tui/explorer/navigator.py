"""The keys that send the cursor somewhere: to a cause, an error, a time or a search hit."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.bundle.references import anchor_of
from trailview.events.folding import View
from trailview.model.attachments import Picture
from trailview.text.times import Clock
from trailview.tui.explorer.hits import HitCursor, Query, search
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import CANDIDATES, EVENTS, TRACE, ExplorerState, Moment
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.settings import Arrival
from trailview.tui.turns import NotReadyError

if TYPE_CHECKING:  # The first screen does not wait for triage to be imported.
    from trailview.search.rows import Hit
    from trailview.triage.assessment import Assessment

_GO_TO_HINT = "06:13:52.680, +15s, an ISO time, Unix ms, @N, a candidate or a request id"


class _Found(NamedTuple):
    text: str
    event: EventRef | None


class _HitReached(NamedTuple):
    hits: HitCursor
    event: EventRef | None
    moment: Moment | None


class Navigator:
    def __init__(self, screen: BaseScreen, state: ExplorerState) -> None:
        self._screen = screen
        self._state = state
        self._hits: HitCursor | None = None

    # Failures

    def action_cause(self) -> None:
        _view, assessment = self._state.require_read()
        if self._state.may_yet_fail:
            raise NotReadyError
        cause = _cause(assessment, self._state.cursor.event)
        if cause is None:
            self._screen.say("No failure found.")
        else:
            self._state.jump(cause, pane=TRACE if self._screen.is_narrow else EVENTS)

    def action_error(self, step: int) -> None:
        state = self._state
        view, _assessment = state.require_read()
        errors = self._errors_in(view)
        found = _neighbour(view, errors, state.cursor.event, step)
        if found is not None:
            state.jump(found, pane=state.pane if state.is_zoomed else EVENTS)
        elif errors:
            self._screen.say("No later error." if step > 0 else "No earlier error.")
        else:
            self._screen.say("No errors pass the filter." if state.narrowing.filter else "No errors.")

    def _errors_in(self, view: View) -> Sequence[int]:
        errors = view.events.where(lambda shape: shape.is_error)
        if self._state.narrowing.filter is None:
            return errors
        return [number for number in errors if view.shows(number)]

    # References and times

    def action_go_to(self) -> None:
        work = partial(_find, self._state.bundle, self._state.clock)
        self._screen.host.ask(Question("Go to", work, self._arrive, hint=_GO_TO_HINT, label="Reading events"))

    def go_to(self, text: str) -> None:
        work = partial(_find, self._state.bundle, self._state.clock, text)
        self._screen.jobs.run("go to", work, self._arrive, holds_keys=True)

    def _arrive(self, found: _Found) -> None:
        view, _assessment = self._state.require_read()
        if candidate := self._state.candidate_named(found.text):
            self._state.jump(anchor_of(view.events, candidate), candidate, pane=CANDIDATES)
        elif found.event is not None:
            self._state.jump_to_ref(found.event)

    def begin_at(self, arrival: Arrival) -> None:
        """Esc then goes back to the picker, and not to where the cursor was for a moment."""

        def arrive(place: _Found | _HitReached) -> None:
            if isinstance(place, _HitReached):
                self._hit_reached(place, is_chosen=True)
            else:
                self._arrive(place)
            self._state.forget_history()

        work = partial(_place_of, self._state.bundle, self._state.clock, arrival)
        self._screen.jobs.run("go to", work, arrive, label="Searching", holds_keys=True)

    # Search

    def open_search(self) -> None:
        self._show_search(self._hits.search.query if self._hits else Query())

    def _show_search(self, query: Query, first: Hit | None = None) -> None:
        from trailview.tui.screens.search import SearchScreen  # Deferred: the first screen has no field.

        self._screen.host.show_screen(SearchScreen(self._state, query, partial(self._go_to_hit, step=0), first))

    def step_through_hits(self, step: int) -> None:
        if self._hits is None:
            self._screen.say("Search first, with /.")
        else:
            self._go_to_hit(self._hits, step)

    def _go_to_hit(self, hits: HitCursor, step: int) -> None:
        self._state.require_read()
        work = partial(_reach_hit, self._state.bundle, hits, step)
        arrive = partial(self._hit_reached, is_chosen=step == 0)
        self._screen.jobs.run("hit", work, arrive, label="Searching", holds_keys=True)

    def _hit_reached(self, reached: _HitReached, *, is_chosen: bool) -> None:
        self._hits = reached.hits
        if reached.moment is not None:
            self._state.jump_to_page(reached.moment)
        elif reached.event is not None:
            self._state.jump_to_ref(reached.event)
        elif is_chosen:
            self._state.jump_in_place(self._state.pane)
        if is_chosen:
            self._state.note_origin(partial(self._show_search, reached.hits.search.query, reached.hits.hit))
        self._screen.say(reached.hits.description)
        picture = reached.hits.hit.picture
        # `n` stays in the explorer where it can, so that it can be pressed again.
        if picture is not None and (is_chosen or reached.event is None):
            self._show_picture(picture)

    def _show_picture(self, picture: Picture) -> None:
        from trailview.tui.screens.picture import PictureScreen  # Deferred: the first screen decodes no image.
        from trailview.tui.screens.picture_album import Album

        self._screen.host.show_screen(PictureScreen(self._state, Album([picture], timings={}, cursor=None), 0))


def _cause(assessment: Assessment, event: int | None) -> int | None:
    """That of the failure which the event belongs to, else the worst failure."""
    cause = None if event is None else assessment.tracer.cause_of(event)
    if cause is None and assessment.failures:
        return assessment.failures[0].event
    return cause


def _neighbour(view: View, among: Sequence[int], event: int | None, step: int) -> int | None:
    """A cursor without an event stands before the first."""
    if event is None:
        return among[0] if among and step > 0 else None
    if step > 0:
        return view.events.next_of(among, event)
    return view.events.previous_of(among, event)


def _find(bundle: Bundle, clock: Clock, text: str, job: Job) -> _Found:
    number = bundle.find(text, clock, job)
    return _Found(text, None if number is None else EventRef(bundle.events(job), number))


def _place_of(bundle: Bundle, clock: Clock, arrival: Arrival, job: Job) -> _Found | _HitReached:
    """A hit is looked for in this bundle's own search, so that `n` goes on from it."""
    if arrival.query:
        found = search(bundle, Query(arrival.query, in_whole_events=arrival.in_whole_events), job)
        for position, hit in enumerate(found.results.hits):
            if hit.text == arrival.hit:
                return _reach_hit(bundle, HitCursor(found, position), 0, job)
    return _find(bundle, clock, arrival.at, job) if arrival.at else _Found("", None)


def _reach_hit(bundle: Bundle, hits: HitCursor, step: int, job: Job) -> _HitReached:
    reached = hits.brought_up_to(bundle, job).stepped(step)
    return _HitReached(reached, reached.event(job), reached.moment(job))
