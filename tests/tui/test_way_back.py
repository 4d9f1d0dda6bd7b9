"""Esc returns to the list in which Enter was pressed, at the same row."""

import pytest

from tests.support.samples import demo_files
from tests.support.screen import exploring, on_screen
from trailview.tui.explorer.screen import ExplorerScreen

SIZES = [(80, 24), (120, 40)]
LISTS = {
    "story": ["s", "down", "down", "down"],
    "failures": ["x", "down"],
    "requests": ["R", "S", "down", "down"],
    "search": ["/", *"api", "down", "down"],
    "review": ["r", "f", *"mail", "enter"],
    "places in the review": ["r", "tab", "down"],
    "files": ["o", "down", "down"],
}


async def goes_and_comes_back(user, key="enter"):
    left = user.app.screen
    row = user.selected
    standing = (type(left), left.active_pane.id, left.active_pane.cursor)
    cursor = user.state.cursor
    await user.press(key)
    assert user.app.screen is not left
    await user.press("escape")
    front = user.app.screen
    assert (type(front), front.active_pane.id, front.active_pane.cursor) == standing
    assert user.selected == row and user.state.cursor == cursor


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", LISTS)
@on_screen
async def test_esc_returns_to_the_same_row(demo, name, size):
    async with exploring(demo, size) as user:
        await user.type(LISTS[name])
        await goes_and_comes_back(user)
        await goes_and_comes_back(user)


@on_screen
async def test_esc_returns_to_the_differences(demo, folder):
    async with exploring(demo) as user:
        await user.answer("d", folder(demo_files(passing=True)))
        while not isinstance(user.app.screen.pane.target, int):
            await user.press("down")
        await goes_and_comes_back(user)
        await goes_and_comes_back(user, "p")


@pytest.mark.parametrize("size", SIZES)
@on_screen
async def test_what_was_opened_since_is_undone_first(demo, size):
    async with exploring(demo, size) as user:
        await user.type(["s", "down", "enter", "e", "enter", "escape", "escape"])
        assert isinstance(user.app.screen, ExplorerScreen) and "Esc back" in user.message
        await user.press("escape")
        assert "Story" in user.text
        await user.press("escape", "escape")
        assert isinstance(user.app.screen, ExplorerScreen)
