"""A pane is one class, and one line in the registry."""

import pytest

from tests.support.samples import stream_of
from tests.support.screen import exploring, on_screen
from trailview.render.lines import line
from trailview.tui import keys
from trailview.tui.explorer.panes import registry
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.state import Change, PaneId


class NumberPane(ExplorerPane):
    DEFAULT_CSS = "NumberPane { height: 4; }"
    pane_id = PaneId("number")
    area = Area.CLOSE_UP
    follows = Change.CURSOR
    caption = "Number"

    def state_changed(self, change):
        self.show([line(f"The cursor is on number {self.state.cursor.event}")])

    def action_skip(self, count):
        self.state.move_to(self.state.cursor.event + count)


@pytest.fixture
def marks(folder, monkeypatch):
    monkeypatch.setattr(registry, "PANES", (*registry.PANES, NumberPane))
    return folder(stream_of(*((n, "mark", {"label": n}) for n in range(20))))


@on_screen
async def test_it_stands_in_its_area_and_follows_the_cursor(marks):
    async with exploring(marks) as user:
        assert "The cursor is on number 1 " in user.text
        await user.press("down")
        assert "The cursor is on number 2 " in user.text
        region = user.app.screen.query_one("#number").region
        assert (region.height, region.right, region.bottom) == (4, 120, 39)


@on_screen
async def test_at_80x24_it_takes_the_screen_while_it_is_active(marks):
    async with exploring(marks, (80, 24)) as user:
        assert "Number" not in user.text
        await user.press("G", "tab", "tab", "tab")
        assert "The cursor is on number 20" in user.text
        assert "Detail" not in user.text and "Events" not in user.text
        await user.press("escape")
        assert "Events" in user.text and "Number" not in user.text


@on_screen
async def test_its_own_keys_work_only_while_it_is_active(marks, monkeypatch):
    place = keys.Place.PICTURE  # A real pane would add a place of its own.
    own_key = keys.Key(place, "]", "skip(10)", help="Skip ten", hint="skip")
    other_keys = [key._replace(places=key.places & ~place) for key in keys.KEYS]
    monkeypatch.setattr(keys, "KEYS", (*other_keys, own_key))
    monkeypatch.setattr(NumberPane, "place", place)
    async with exploring(marks) as user:
        await user.press("]")
        assert "last window" in user.text
        await user.press("tab", "tab", "tab", "]")
        assert "The cursor is on number 11" in user.text and "] skip" in user.text
