"""The table of requests in the explorer."""

from tests.support.samples import append, lines, recorder
from tests.support.screen import exploring, on_screen
from trailview.tui.explorer.state import TRACE


@on_screen
async def test_it_starts_at_the_cursor_and_enter_goes_to_the_trace(demo):
    async with exploring(demo, (80, 24)) as user:
        await user.press("R")
        assert "500" in user.selected and "/api/bookings" in user.selected
        await user.press("S", "S")
        assert "worst first" in user.text and "500" in user.selected
        await user.answer("f", "status:4xx")
        assert "1 of " in user.text and "filter: status:4xx" in user.text
        url = user.selected.split()[-1]
        await user.press("enter")
        assert user.state.pane == TRACE and url in user.selected
        await user.press("R")
        assert "filter: status:4xx" in user.text


@on_screen
async def test_a_long_poll_unfolds_into_windows_of_500_rows(folder):
    session = recorder()
    for turn in range(1300):
        session.request("GET", f"/unread?_={turn}", after=1000)
    async with exploring(folder(session.files()), (80, 24)) as user:
        await user.press("R")
        assert "×1,300" in user.selected
        await user.press("space")
        assert "rows 1–500 of 1,300" in user.text and len(user.app.screen.pane.lines) == 500
        await user.send(*["pagedown"] * 30)
        await user.rest()
        assert user.selected.endswith(f"_={30 * user.app.screen.pane.screenful}")
        await user.press("G")
        assert "rows 801–1,300 of 1,300" in user.text and user.selected.endswith("_=1299")
        await user.press("[")
        assert user.selected.endswith("_=799")
        await user.press("space")
        assert "×1,300" in user.selected


@on_screen
async def test_it_keeps_up_with_a_followed_log(folder):
    session = recorder()
    session.request("GET", "/first")
    path = folder(session.live_files())
    async with exploring(path, follow=True) as user:
        await user.press("R")
        append(path, lines(session.request("GET", "/second")))
        await user.sees("/second")
        assert "/first" in user.selected
