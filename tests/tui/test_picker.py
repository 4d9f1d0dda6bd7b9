"""Choosing among many bundles."""

import pytest

from tests.support.screen import answering, exploring, on_screen
from tests.support.sessions import session_files, write_root
from trailview.bundle.bundle import Bundle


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
