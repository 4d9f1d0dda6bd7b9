"""Searching and filtering in the explorer."""

from tests.support.samples import stream_of
from tests.support.screen import exploring, on_screen


@on_screen
async def test_search_as_you_type_and_step_through_hits(demo):
    async with exploring(demo) as user:
        await user.press("/")
        await user.type("pay nwo")
        assert "Nothing found" in user.text
        await user.press("ctrl+u")
        await user.type("clikc pay")
        assert 'click "Pay now"' in user.text and "×2" in user.text
        await user.press("enter")
        first = user.selected
        await user.press("n")
        assert "Pay now" in user.selected and user.selected != first and "repeat 2 of 2" in user.text
        await user.press("N")
        assert user.selected == first
        await user.press("/", "tab")
        await user.type("createBooking")
        await user.press("enter")
        assert "throw" in user.selected


@on_screen
async def test_a_hit_among_the_hidden_events_still_shows(folder):
    scroll = (1, "scr", {"el": "document", "dir": "dn", "pos": [0, 1244]})
    async with exploring(folder(stream_of((0, "mark", {"label": "start"}), scroll))) as user:
        await user.answer("/", "scroll 1244")
        assert "scroll" in user.selected and "hidden" in user.selected


@on_screen
async def test_filters_and_their_keys(demo):
    async with exploring(demo) as user:
        await user.press("=")
        assert "Events 1–7 of 7 · 2,701 filtered out" in user.text
        await user.press("-")
        assert "Events 1–6 of 6" in user.text
        await user.answer("f", "level:loud")
        assert "`level:loud` (column 1)" in user.text
        await user.press("escape", "escape", "b")
        assert "of 2,708" in user.text
