"""Choosing among many bundles."""

import re
import shutil
import time

import pytest

from tests.support.samples import LOG, START, error_line, recorder
from tests.support.screen import answering, exploring, hold_back, on_screen
from tests.support.sessions import session_files, write_fleet, write_root
from trailview.bundle.bundle import Bundle
from trailview.catalog.entries import entries
from trailview.catalog.readings import Opener
from trailview.files.limits import Limits
from trailview.formats.locate import locate
from trailview.tui.picker.backlog import Backlog


@pytest.fixture
def root(folder, tmp_path):
    return write_root(folder, tmp_path)


@on_screen
async def test_from_the_picker_to_a_session_and_back(root):
    async with exploring(root, (80, 24)) as user:
        assert all(text in user.text for text in ("6 bundles", "✖ Quota exceeded", "unfinished", "unreadable"))
        await user.press("f")
        assert "3 of 6 bundles · failing only" in user.text
        await user.answer("/", "dsik")
        assert "1 of 6" in user.text and "notes 1.0 · FAIL" in user.text
        await user.press("enter", "s")
        assert 'Clicked "Open"' in user.text
        await user.press("escape", "escape")
        assert "1 of 6" in user.text


@on_screen
async def test_the_picker_finds_a_session_that_was_finalized_meanwhile(root):
    async with exploring(root) as user:
        final = root / "acme/notes/2026-03-14/live"
        (root / ".sessions/live").rename(final)
        for name, data in session_files("live", 4, error="Came last").items():
            (final / name).write_bytes(data)
        await user.press("enter")
        assert "✖ Came last" in user.text
        await user.press("escape")
        assert "Came last" in user.selected


@on_screen
async def test_a_burst_of_keys_goes_from_the_list_into_a_session(root):
    async with exploring(root, waits=False) as user:
        await user.sees("✖ Disk full")
        await user.send(*answering("/", "quota"), "enter", "g", "e")
        await user.rest()
        assert "Quota exceeded" in user.selected and user.state.pane == "events"


@on_screen
async def test_a_bundle_is_closed_with_its_explorer(root, monkeypatch):
    closed = []
    monkeypatch.setattr(Bundle, "close", lambda bundle: closed.append(bundle.first_look().id))
    async with exploring(root) as user:
        await user.press("enter", "escape")
        assert closed == ["live"]
        await user.press("down", "enter")
    assert closed == ["live", "quiet"]


@pytest.fixture
def fleet(folder, tmp_path):
    return write_fleet(folder, tmp_path)


def listed(user):
    return re.findall(r"(?m)^.[ ▸]\S+ \S+ (s\d) ", user.text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2.14.1", ["s5", "s4", "s3"]),
        ("user:u1 order", ["s4", "s3"]),
        ("u1", ["s4", "s3", "s1"]),
        ("since:2026-03-14T13:00 release:2.14.1", ["s5"]),
        ("10:35", ["s2"]),
        ("14/s2", ["s2"]),
    ],
)
@on_screen
async def test_the_filter_is_exact(fleet, text, wanted):
    async with exploring(fleet, (80, 24)) as user:
        await user.answer("/", text)
        assert listed(user) == wanted


@on_screen
async def test_sorting_and_copying_a_path(fleet):
    async with exploring(fleet, (80, 24)) as user:
        await user.press("S", "S")
        assert listed(user) == ["s4", "s3", "s1", "s2", "s5", "s6", "s7"] and "by user" in user.text
        await user.press("y")
        assert user.app.clipboard == str(fleet / "2026-03-14/s4")


@on_screen
async def test_the_recorders_verdict_is_named_until_trailviews_replaces_it(fleet, folder, monkeypatch):
    folder(session_files("s8", 9, error="ResizeObserver loop limit exceeded"), "fleet/s8")
    gate = hold_back(monkeypatch, Opener, "read")
    async with exploring(fleet, waits=False) as user:
        await user.sees("recorder: ResizeObserver")
        gate.set()
        await user.rest()
        assert user.selected.endswith(" none")


def test_rows_on_screen_are_judged_first(fleet):
    backlog = Backlog()
    backlog.add(entries(locate(fleet, Limits()), lenient=False))
    backlog.prefer([str(fleet / "2026-03-14/s2")])
    chores = [backlog.take() for _ in range(3)]
    assert [(chore.entry.identity.id, chore.reads) for chore in chores] == [("s2", False), ("s2", True), ("s7", False)]


@on_screen
async def test_from_an_issue_to_a_session_at_its_failure_and_back(fleet):
    async with exploring(fleet, (80, 24)) as user:
        await user.press("tab")
        assert "2 issues in 5 of 7 sessions" in user.text and "2 of 3" in user.text
        await user.press("enter")
        assert listed(user) == ["s7", "s6", "s4", "s3"]
        await user.press("down", "enter")
        assert "Order 5 not found" in user.selected
        await user.press("escape", "escape")
        assert "Order 8 not found" in user.selected and "2 issues" in user.text


@on_screen
async def test_a_word_that_no_row_has_is_looked_for_inside(fleet, folder):
    session = recorder(id="s0", start=START, userId="u7")
    session.click("open", "Open", 0)
    session.emit("inp", {"el": {"name": "promo", "tag": "input"}, "val": "SPRING20", "ev": "change"}, 5)
    session.emit("err", {"msg": "Later"}, 9000)
    folder(session.files(), "fleet/s0")
    async with exploring(fleet, (80, 24)) as user:
        await user.answer("/", "spring20")
        assert "In 1 of 8 sessions" in user.text and "u7" in user.selected
        await user.press("enter")
        assert "SPRING20" in user.selected
        await user.press("escape", "escape")
        await user.answer("s", "Quota")
        assert listed(user) == ["s2"]


@on_screen
async def test_a_search_can_be_stopped(fleet, monkeypatch):
    async with exploring(fleet) as user:
        monkeypatch.setattr(Bundle, "rows_holding", lambda _self, _terms, progress, **_: forever(progress))
        await user.send(*answering("s", "order"))
        await user.sees("7 to go")
        await user.press("escape")
        assert "stopped, with 7 not searched" in user.text


def forever(progress):
    while True:
        progress(0)
        time.sleep(0.01)


@on_screen
async def test_who_else_asks_for_the_folder_only_without_a_picker(fleet):
    async with exploring(fleet / "2026-03-14/s3") as user:
        await user.press("W", "enter")
        assert listed(user) == ["s7", "s6", "s4", "s3"]
        await user.press("enter", "W")
        assert "4 of 7 bundles · 2 users" in user.text


@on_screen
async def test_who_else_looks_among_the_live_sessions_too(root):
    async with exploring(root / "acme/planner/2026-03-14/short") as user:
        await user.press("W", "enter")
        await user.sees("1 of 6 bundles")


@on_screen
@pytest.mark.parametrize("typed", ["07be32", "id:07be32"])
async def test_the_end_of_an_id_finds_its_session(fleet, folder, typed):
    folder(session_files("ses_4f1c9a07be32", 9), "fleet/other")
    async with exploring(fleet, (80, 24)) as user:
        await user.answer("/", typed)
        assert "1 of 8 bundles" in user.text and "…07be32" in user.text


@on_screen
async def test_following_takes_in_new_sessions_and_those_that_grow(fleet, folder):
    async with exploring(fleet, follow=True) as user:
        live = folder(recorder(id="s9", start=START + 10**8).live_files(), "fleet/.sessions/s9")
        await user.sees("unfinished")
        (live / LOG).write_bytes(error_line(10**8, "Came last"))
        await user.sees("● Came last")
        shutil.rmtree(live)
        await user.sees("7 bundles")
