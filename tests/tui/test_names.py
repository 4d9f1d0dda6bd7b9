"""The names that a replay gives to actions come after the first screen, and move nothing."""

import pytest

from tests.support.reminders import reminder_files
from tests.support.samples import append, error_line
from tests.support.screen import exploring, hold_back, on_screen
from trailview.bundle.bundle import Bundle
from trailview.tui.explorer.state import Change


@pytest.fixture
def session(folder):
    return folder(reminder_files())


@on_screen
async def test_the_failure_does_not_wait_for_them_and_they_keep_the_users_place(session, monkeypatch):
    gate = hold_back(monkeypatch, Bundle, "named_events")
    async with exploring(session, (140, 40), waits=False) as user:
        await user.sees("at send src/mail.ts:8:3")
        await user.send("up", "+", "tab", "down", "down")
        detail = user.app.screen.query_one("#detail")
        await user.until(lambda: detail.cursor == 2)
        cursor = user.state.cursor
        assert "Send reminder" not in user.text

        gate.set()
        await user.rest()
        assert (user.state.cursor, detail.cursor) == (cursor, 2)
        assert "Events 1–2 of 2" in user.text
        assert "Send reminder" in user.text.split("╭")[0]
        for pane in ("#events", "#detail", "#trace"):
            assert any("Send reminder" in line.text for line in user.app.screen.query_one(pane).lines)


@on_screen
async def test_they_never_leave_the_screen_while_following(session):
    async with exploring(session, follow=True) as user:
        state = user.state
        shown = []
        state.subscribe(lambda _change: shown.append(state.events.fact(3).subject), to=Change.VIEW | Change.NAMES)
        append(session, error_line(20_000, "later"))
        await user.sees("later")
        await user.rest()
        assert shown and all("Send reminder" in subject for subject in shown)
