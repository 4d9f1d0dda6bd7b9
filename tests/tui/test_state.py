"""ExplorerState on its own, without Textual."""

import subprocess
import sys

import pytest

from tests.support.samples import LOG, START, demo_files, lines, stream_of
from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.model.verdicts import Verdict
from trailview.text.times import Clock
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import (
    CANDIDATES,
    EVENTS,
    TRACE,
    Assessed,
    Change,
    Cursor,
    ExplorerState,
    Narrowing,
    Window,
)
from trailview.tui.turns import NotReadyError

THREE = stream_of((0, "mark", {"label": "a"}), (1, "err", {"msg": "b"}), (2, "mark", {"label": "c"}))


def view_of(bundle, chosen=None):
    return View.of(bundle.events(), chosen, background=False)


def assessed(bundle):
    return Assessed(bundle.overview(), bundle.assessment())


def read(bundle):
    state = ExplorerState(bundle.pinned(), Clock())
    state.take_events(view_of(bundle))
    state.take_assessment(bundle.assessment())
    return state


def catch_up(state, bundle):
    assert bundle.catch_up()
    state.take_revision(bundle.pinned(), view_of(bundle), assessed(bundle))


def test_it_loads_no_textual():
    script = "import sys, trailview.tui.explorer.loader; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_it_starts_on_the_top_candidate_without_a_verdict(demo):
    bundle = Bundle.open(demo)
    state = ExplorerState(bundle, Clock())
    top = bundle.first_look().candidates[0]
    assert (state.cursor, state.pane, state.t, state.judgement) == (Cursor(None, top), CANDIDATES, top.t, None)
    with pytest.raises(NotReadyError):
        state.require_read()

    state.take_events(view_of(bundle))
    assert state.events.times[state.cursor.event] == top.t
    assert state.judgement is None
    state.take_assessment(bundle.assessment())
    assert state.judgement.verdict is Verdict.FAIL


def test_without_candidates_it_starts_on_the_worst_failure(folder):
    state = read(Bundle.open(folder(THREE)))
    assert (state.cursor, state.pane, state.history) == (Cursor(2), EVENTS, [])


def test_trouble_ends_the_wait_with_a_refusal(demo):
    state = ExplorerState(Bundle.open(demo), Clock())
    state.take_trouble("too large")
    assert not state.is_reading
    with pytest.raises(TrailviewError, match="too large"):
        state.require_read()


def test_subscribers_hear_only_of_what_they_asked_for(folder):
    state = read(Bundle.open(folder(THREE)))
    heard = []
    state.subscribe(heard.append, to=Change.CURSOR)
    state.toggle_clock()
    state.scroll_to(1)
    state.move_to(3)
    state.unsubscribe(heard.append)
    state.move_to(1)
    assert heard == [Change.CURSOR, Change.CURSOR | Change.JUMP]


def test_going_back_restores_the_cursor_and_the_pane(demo):
    state = read(Bundle.open(demo))
    before = state.cursor
    state.jump(5, pane=TRACE)
    assert (state.cursor, state.pane) == (Cursor(5), TRACE)
    state.go_back()
    assert (state.cursor, state.pane, state.history) == (before, CANDIDATES, [])


@pytest.mark.parametrize(("expression", "event"), [("kind:err", 2), ("kind:mark", 3), ("kind:none", 2)])
def test_a_filter_moves_the_cursor_only_to_an_event_that_passes(folder, expression, event):
    bundle = Bundle.open(folder(THREE))
    state = read(bundle)
    chosen = Filter(expression)
    state.take_narrowed(Narrowing(chosen), view_of(bundle, chosen))
    assert (state.cursor.event, state.narrowing.expression) == (event, expression)


@pytest.mark.parametrize(
    ("is_at_the_end", "is_zoomed", "event"), [(True, False, 4), (False, False, 3), (True, True, 3)]
)
def test_the_cursor_keeps_up_only_from_the_end(folder, is_at_the_end, is_zoomed, event):
    path = folder(THREE)
    bundle = Bundle.open(path)
    state = read(bundle)
    state.move_to(3)
    state.set_window(Window(is_at_the_end=is_at_the_end))
    state.set_zoomed(is_zoomed)
    (path / LOG).write_bytes(THREE[LOG] + lines([{"t": START + 3, "k": "mark", "d": {}}]))
    catch_up(state, bundle)
    assert state.cursor.event == event


def test_the_cursor_the_history_and_old_references_survive_new_numbers(folder):
    files = demo_files("mcec")
    path = folder({"tool-calls.jsonl": files["tool-calls.jsonl"]})
    bundle = Bundle.open(path)
    state = read(bundle)
    old_bundle = state.bundle
    before = state.events
    state.set_window(Window(is_at_the_end=False))
    state.move_to(3)
    state.jump(5)

    (path / "session.json").write_bytes(files["session.json"])
    catch_up(state, bundle)
    assert old_bundle.events() is before
    assert state.cursor.event != 5
    assert state.events.raw(state.cursor.event) == before.raw(5)
    state.go_back()
    assert state.events.raw(state.cursor.event) == before.raw(3)
    state.jump_to_ref(EventRef(before, 7))
    assert state.events.raw(state.cursor.event) == before.raw(7)
