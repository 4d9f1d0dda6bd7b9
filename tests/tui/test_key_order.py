"""Keys act in the order in which they were pressed, however long the work of one takes."""

import threading

import pytest

from tests.support.samples import stream_of
from tests.support.screen import answering, exploring, hold_back, on_screen
from trailview.bundle.bundle import Bundle
from trailview.bundle.lazy import Lazy
from trailview.events.filters import Filter
from trailview.files.source import Folder


@pytest.fixture
def long_log(folder):
    """1,300 events a second apart. Every hundredth is an error, and every second one of those is odd."""

    def event(n):
        if n % 100:
            return n * 1000, "mark", {"label": f"step {n}"}
        return n * 1000, "err", {"msg": f"{'odd' if n % 200 else 'even'} failure"}

    return folder(stream_of(*map(event, range(1, 1301))))


@pytest.fixture
def stream_gate(monkeypatch):
    gate = hold_back(monkeypatch, Bundle, "events")
    yield gate
    gate.set()


@pytest.mark.parametrize(
    ("keys", "event"),
    [
        (["g", "e", "e", "e", "E", "down"], 201),
        (["g", "e", "e", "escape"], 100),
        (["g", *answering("f", "even"), "e"], 400),
        ([*answering("t", "@700"), "]"], 950),
        (["g", "e", "+", "down", "down", "+", "down"], 301),
        ([*answering("/", "odd failure"), "n", "n"], 500),
        (["x", "enter", "g", "s", "escape", "j"], 2),
    ],
)
@on_screen
async def test_keys_pressed_while_the_stream_loads_all_act_in_order(long_log, stream_gate, keys, event):
    async with exploring(long_log, waits=False) as user:
        await user.send(*keys)
        assert user.state.view is None
        stream_gate.set()
        await user.rest()
        assert user.state.cursor.event == event


@on_screen
async def test_waiting_keys_are_counted_and_come_after_the_command_line(long_log, stream_gate):
    async with exploring(long_log, waits=False, at="@450") as user:
        await user.send("e", "e")
        await user.sees("2 keys waiting")
        stream_gate.set()
        await user.rest()
        assert user.state.cursor.event == 600


@on_screen
async def test_the_first_screen_works_without_the_stream_and_gives_no_verdict(demo, stream_gate):
    async with exploring(demo, waits=False) as user:
        await user.send("down", "?")
        await user.sees("Next error")
        await user.send("escape")
        await user.sees("▸ 2 high")
        assert "FAIL" not in user.text and "PASS" not in user.text
        stream_gate.set()
        await user.rest()
        assert "FAIL" in user.text and "spaces  12 → 11" in user.text


@on_screen
async def test_q_does_not_wait_for_the_stream_unless_it_is_text(long_log, stream_gate, monkeypatch):
    async with exploring(long_log, waits=False) as user:
        exits = []
        monkeypatch.setattr(user.app, "exit", lambda: exits.append(len(user.app.turns)))
        await user.send("e", "f", "q", "enter", "q")
        await user.until(lambda: exits)
        await user.pilot.pause(0.1)
        assert exits == [5]
        monkeypatch.undo()


@on_screen
async def test_a_key_waits_for_a_slow_filter_and_escape_cancels_one(long_log, monkeypatch):
    async with exploring(long_log) as user:
        gate = hold_back(monkeypatch, Filter, "apply")
        await user.send("g", *answering("f", "even"), "e")
        await user.sees("Filtering (Esc cancels)")
        assert user.state.cursor.event == 1
        gate.set()
        await user.rest()
        assert user.state.cursor.event == 400

        gate.clear()
        await user.send(*answering("f", "odd"), "e")
        await user.sees("Filtering (Esc cancels)")
        await user.press("escape")
        assert "Filtering cancelled." in user.text and "filter: even" in user.text
        assert user.state.cursor.event == 400


@on_screen
async def test_escape_leaves_a_screen_that_is_still_reading(long_log, stream_gate):
    async with exploring(long_log, waits=False) as user:
        await user.send("s", "down")
        await user.sees("1 key waiting")
        await user.send("escape")
        await user.sees("Candidates")
        stream_gate.set()
        await user.rest()
        assert "of 1,300" in user.text


@on_screen
async def test_a_refused_answer_keeps_its_prompt(long_log):
    async with exploring(long_log) as user:
        await user.answer("t", "@9999")
        assert "no such event" in user.text and "Go to" in user.text
        await user.send("backspace", "enter")
        await user.rest()
        assert user.state.cursor.event == 999


@on_screen
async def test_the_ui_thread_reads_no_file_and_asks_for_no_build(mcec, monkeypatch, tmp_path):
    on_the_ui_thread = []

    def watch(owner, name):
        method = getattr(owner, name)

        def watched(*arguments):
            if threading.current_thread() is threading.main_thread():
                on_the_ui_thread.append(name)
            return method(*arguments)

        monkeypatch.setattr(owner, name, watched)

    async with exploring(mcec) as user:
        for name in ("open", "size", "names", "children"):
            watch(Folder, name)
        watch(Lazy, "get")
        await user.send("c", *answering("t", "@3"), *answering("/", "ingrid"), "n", "Y", "escape", "F", "F")
        await user.send(*answering("w", tmp_path / "report.md"), "v", *answering("w", tmp_path / "shot.png"))
        await user.rest()
    assert (tmp_path / "report.md").exists() and (tmp_path / "shot.png").exists()
    assert on_the_ui_thread == []
