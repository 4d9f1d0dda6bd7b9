"""One cursor, and the keys that move it."""

from tests.support.samples import stream_of
from tests.support.screen import exploring, on_screen


@on_screen
async def test_one_cursor_drives_the_panes(demo):
    async with exploring(demo) as user:
        await user.press("down")
        assert "spaces  12 → 11" in user.text
        await user.press("tab", "down", "down", "down")
        assert "· err ·" in user.text and "▸ 5 med" in user.text
        await user.press("c")
        assert "throw" in user.selected
        await user.press("escape")
        assert "booking is undefined" in user.selected


@on_screen
async def test_scrolling_reaches_every_event_once_through_sliding_windows(folder):
    async with exploring(folder(stream_of(*((n // 640, "mark", {"label": n}) for n in range(1300)))), (80, 24)) as user:
        pane = user.app.screen.active_pane
        seen = [1]
        assert "Events 1–500 of 1,300" in user.text
        for _ in range(1299):
            pane.action_step(1)
            seen.append(user.state.cursor.event)
            assert len(pane.lines) <= 500
        assert seen == list(range(1, 1301))
        await user.press("g", "]")
        assert "Events 501–1,000 of 1,300" in user.text
        await user.press("]", "]")
        assert "Events 1,001–1,300 of 1,300" in user.text and "last window" in user.text


@on_screen
async def test_folds_open_and_never_trap_the_cursor(folder):
    noise = ((0, "con", {"msg": f"tick {n}"}) for n in range(1200))
    async with exploring(folder(stream_of(*noise, (1, "mark", {"label": "end"})))) as user:
        assert "×500" in user.selected
        await user.press("enter", "down")
        assert "tick 1 " in user.selected
        await user.press("escape", *["down"] * 5)
        assert "end" in user.selected


@on_screen
async def test_errors_times_and_the_way_back(demo):
    async with exploring(demo, at="+1s") as user:
        assert "09:35:01.4" in user.selected
        await user.press("e")
        assert "422" in user.selected
        await user.answer("t", "09:36:36")
        assert "09:36:36" in user.selected
        await user.pilot.click("#timeline", offset=(60, 1))
        await user.rest()
        assert "09:35:5" in user.selected
        await user.press("escape", "escape", "z")
        assert "422" in user.selected and "+1:39.41" in user.selected and "since start" in user.text


@on_screen
async def test_at_80x24_enter_opens_the_detail_with_find_and_paths(demo):
    async with exploring(demo, (80, 24)) as user:
        assert "Detail" not in user.text
        await user.press("enter")
        await user.answer("/", '"fn"')
        await user.press("n", "y")
        assert "d.error.frames.1.fn" in user.text and user.app.clipboard == "createBooking"
        await user.press("tab", "g", "enter")
        assert "Trace" in user.text and "Pay now" in user.selected
        await user.press("escape")
        assert "Candidates 6" in user.text


@on_screen
async def test_a_line_of_megabytes_scrolls(folder):
    stack = "".join(f"at f{n} (a.js:1:1)\n" for n in range(250_000))
    async with exploring(folder(stream_of((0, "err", {"msg": "x" * 100_000, "stk": stack})))) as user:
        await user.press("enter", "G")
        assert "at f249999 (a.js:1:1)" in user.text
