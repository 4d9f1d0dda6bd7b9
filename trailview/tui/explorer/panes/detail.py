"""All that is known of the candidate and the event under the cursor."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.bundle.scenes import scene_of_event
from trailview.model.attachments import Picture
from trailview.model.failures import Failure
from trailview.model.overview import Candidate
from trailview.model.quotes import Scene
from trailview.render.events import detail_lines
from trailview.render.failures import finding_lines, step_lines
from trailview.render.lines import BLANK, Line
from trailview.render.marks import mark_lines
from trailview.render.overview import candidate_lines
from trailview.render.quotes import scene_lines
from trailview.render.source import stack_lines
from trailview.text.times import Clock
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import DETAIL, Change, ExplorerState
from trailview.tui.host import Workplace
from trailview.tui.jobs import Job

_CALLS_FOR_NEW_LINES = Change.CURSOR | Change.CLOCK | Change.NAMES | Change.MARKS
_QUOTE_JOB = "quote"
_HEADING_LINES = 2  # Of a candidate and of an event alike.
_SECONDS_AT_REST = 0.2  # A cursor that only passes over an event starts no OCR.


class _Unread(NamedTuple):
    """A screenshot whose text is still to come."""

    bundle: Bundle
    scene: Scene
    place: range  # Of the lines that stand for it meanwhile.


class _Detail(NamedTuple):
    lines: list[Line]
    unread: _Unread | None = None


class DetailPane(ExplorerPane):
    DEFAULT_CSS = "DetailPane { height: 3fr; }"
    pane_id = DETAIL
    area = Area.CLOSE_UP
    follows = _CALLS_FOR_NEW_LINES | Change.ASSESSMENT
    caption = "Detail"
    is_text = True

    def __init__(self, state: ExplorerState, workplace: Workplace) -> None:
        super().__init__(state, workplace)
        self._is_of_a_failure = False

    def state_changed(self, change: Change) -> None:
        caused = self.state.caused_failure
        was_of_a_failure = self._is_of_a_failure
        self._is_of_a_failure = caused is not None
        if not change & _CALLS_FOR_NEW_LINES and was_of_a_failure == self._is_of_a_failure:
            return
        self.workplace.jobs.cancel(_QUOTE_JOB)
        candidate = self.state.cursor.candidate
        event = self.state.selected
        if event is None:  # At once, so that it is part of the first screen.
            self.show_now(candidate_lines(candidate, self.state.clock) if candidate else [])
            return
        remarks = mark_lines(self.state.marked.get(event.number, ()))
        show = partial(self._show_detail, remarks, in_place=self._is_being_read(change))
        make = partial(_detail, self.state.bundle, candidate, event, caused, self.state.clock)
        self.fill(make, show)  # One event can be megabytes.

    def _is_being_read(self, change: Change) -> bool:
        """Neither names nor a run that is read anew as it grows may throw the reader back to the top."""
        if Change.NAMES in change or not change & _CALLS_FOR_NEW_LINES:
            return not self.is_loading
        return Change.NUMBERING in change and self.is_active

    def _show_detail(self, remarks: list[Line], detail: _Detail, *, in_place: bool) -> None:
        self.show([*remarks, *detail.lines], self.cursor if in_place else 0)
        if unread := detail.unread:
            place = range(unread.place.start + len(remarks), unread.place.stop + len(remarks))
            self.workplace.jobs.run(_QUOTE_JOB, partial(_quoted, unread), partial(self._put_in, place))

    def _put_in(self, place: range, quoted: list[Line]) -> None:
        """The cursor stays on its line."""
        cursor = self.cursor
        if cursor >= place.stop:
            cursor += len(quoted) - len(place)
        self.show([*self.lines[: place.start], *quoted, *self.lines[place.stop :]], cursor)

    def footnote(self) -> str:
        selected = self.selected
        return selected.path if self.is_active and selected else ""


def _detail(
    bundle: Bundle, candidate: Candidate | None, event: EventRef, caused: Failure | None, clock: Clock, job: Job
) -> _Detail:
    scene = scene_of_event(event.events, event.number)
    if scene is None:
        return _Detail(_lines(bundle, candidate, event, caused, clock, job))
    quote = bundle.ready_quote(scene)
    lines = _lines(bundle, candidate, event, caused, clock, job, shown_already=scene.picture)
    # Right below the heading, where a small screen shows it without scrolling.
    top = _HEADING_LINES
    if candidate is None and caused is not None:
        top += len(finding_lines(caused, event.events.fact(event.number)))
    shown = scene_lines(scene, quote)
    lines[top:top] = shown
    if quote is not None:
        return _Detail(lines)
    return _Detail(lines, _Unread(bundle, scene, range(top, top + len(shown))))


def _quoted(unread: _Unread, job: Job) -> list[Line]:
    job.wait(_SECONDS_AT_REST)
    return scene_lines(unread.scene, unread.bundle.quote(unread.scene, job))


def _lines(
    bundle: Bundle,
    candidate: Candidate | None,
    event: EventRef,
    caused: Failure | None,
    clock: Clock,
    job: Job,
    *,
    shown_already: Picture | None = None,
) -> list[Line]:
    sources = bundle.sources(job)
    fact = event.events.fact(event.number)
    stack = stack_lines(fact, caused, sources)
    if caused and (symptom := sources.placed(caused).symptom):
        stack += [BLANK, *step_lines(symptom, is_a_symptom=True, indent=0), BLANK]
    of_event = partial(
        detail_lines, event.events, event.number, clock, with_fields=candidate is None, shown_already=shown_already
    )
    if candidate is None:
        finding = finding_lines(caused, fact) if caused else []
        return [*finding, *of_event(stack=stack)]
    own = sources.site_at(fact.stacks, caused)
    if own is not None and sources.excerpt(own):  # Below the candidate's fields, its marked line would be out of sight.
        return [*candidate_lines(candidate, clock, stack=stack), BLANK, *of_event()]
    return [*candidate_lines(candidate, clock), BLANK, *of_event(stack=stack)]
