"""Clicks and the wheel."""

import pytest
from textual import events

from tests.support.samples import stream_of
from tests.support.screen import exploring, on_screen


@pytest.fixture
def marks(folder):
    return folder(stream_of(*((n * 1000, "mark", {"label": f"step {n}"}) for n in range(1, 102))))


async def click(user, selector, x, y, times=1):
    await user.pilot.click(selector, offset=(x, y), times=times)
    await user.rest()


async def wheel(user, selector, turn):
    x, y = user.app.screen.query_one(selector).region.offset
    user.app.post_message(turn(None, x, y, 0, 0, 0, False, False, False))
    await user.rest()


@on_screen
async def test_a_click_activates_a_pane_and_chooses_its_line(demo):
    async with exploring(demo) as user:
        await click(user, "#markers", 5, 0)
        assert (user.state.pane, user.state.cursor.candidate.id) == ("markers", "cand_0001")
        await click(user, "#candidates", 5, 2)
        assert user.selected.startswith(" 2 high") and "spaces  12 → 11" in user.text


@on_screen
async def test_a_double_click_opens_the_line(marks):
    async with exploring(marks, (80, 24)) as user:
        await click(user, "#events", 5, 4, times=2)
        assert "Detail" in user.text and "@4 · mark" in user.text
        await user.press("escape")
        assert "step 4" in user.selected


@on_screen
async def test_a_double_click_in_a_dialog_chooses(marks):
    async with exploring(marks) as user:
        await user.type(":plain words")
        await click(user, "#palette", 5, 1, times=2)
        assert "Story" in user.text.split("\n")[0]


@on_screen
async def test_the_wheel_moves_the_cursor_of_the_pane_under_it(marks):
    async with exploring(marks) as user:
        await user.press("tab")
        await wheel(user, "#events", events.MouseScrollDown)
        await wheel(user, "#events", events.MouseScrollDown)
        await wheel(user, "#events", events.MouseScrollUp)
        assert (user.state.cursor.event, user.state.pane) == (4, "detail")


@on_screen
async def test_clicks_on_the_timeline_go_to_their_time(marks):
    async with exploring(marks) as user:
        await click(user, "#timeline", 60, 1)
        assert "step 52" in user.selected
        await wheel(user, "#timeline", events.MouseScrollDown)
        assert "step 52" in user.selected
        await click(user, "#timeline", 119, 0, times=2)
        assert "step 101" in user.selected
        await click(user, "#timeline", 0, 1)
        assert user.state.cursor.event == 1
