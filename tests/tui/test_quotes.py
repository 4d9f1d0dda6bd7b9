"""The text of screenshots in the explorer's detail and search."""

import pytest

from tests.support.extras import uninstall_extras
from tests.support.picture_text import FakeOcr, failed_run
from tests.support.screen import exploring, hold_back, on_screen
from trailview.media.reading import PictureReader
from trailview.tui.screens.picture import PictureScreen

SMALL = (80, 24)


@pytest.fixture
def ocr(monkeypatch):
    return FakeOcr(monkeypatch)


@pytest.fixture
def run(folder, ocr):
    after = ocr.screenshot("Timetable", "", "The disk is", "read-only.")
    return folder(failed_run(ocr.screenshot("Timetable"), after))


@on_screen
async def test_the_detail_comes_first_and_its_quote_later(run, monkeypatch):
    gate = hold_back(monkeypatch, PictureReader, "read")
    async with exploring(run, SMALL, waits=False) as user:
        await user.send("enter", *["down"] * 6)
        await user.until(lambda: not user.app.turns and "Reading its text by OCR" in user.text)
        assert "picture after.png" in user.text
        selected = user.selected
        gate.set()
        await user.rest()
        assert "new since before.png" in user.text and "> The disk is" in user.text
        assert "1 other line left out" in user.text
        assert user.selected == selected


@on_screen
async def test_a_picture_that_the_cursor_has_left_is_not_read(run, ocr, monkeypatch):
    gate = hold_back(monkeypatch, PictureReader, "read")
    async with exploring(run, waits=False) as user:
        await user.sees("Reading its text by OCR")
        await user.answer("t", "@1")
        gate.set()
        await user.rest()
        assert ocr.readings == [] and "OCR" not in user.text


@on_screen
async def test_without_the_extra_the_detail_and_search_say_how_to_get_it(mcec, monkeypatch):
    uninstall_extras(monkeypatch)
    async with exploring(mcec, SMALL) as user:
        await user.press("enter")
        assert "picture failure-capture.png" in user.text and "pip install '.[media]'" in user.text
        await user.press("escape", "/", "shift+tab")
        assert "pip install '.[media]'" in user.message


@on_screen
async def test_a_hit_in_a_picture_leads_to_it_and_to_its_event(run):
    async with exploring(run, SMALL) as user:
        await user.press("/")
        assert "Shift+Tab pictures too" in user.message
        await user.send("shift+tab", *"disk is read", "enter")
        await user.rest()
        assert isinstance(user.app.screen, PictureScreen) and "after.png" in user.text
        await user.press("escape")
        assert "ok" in user.selected and "capture after.png" in user.selected


@on_screen
async def test_reading_the_pictures_can_be_stopped(run, monkeypatch):
    hold_back(monkeypatch, PictureReader, "read")
    async with exploring(run, SMALL, waits=False) as user:
        await user.send("/", *"save", "shift+tab")
        await user.sees("Reading the text in pictures")
        await user.send("shift+tab")
        await user.sees("3 hits")


@on_screen
async def test_a_bundle_without_pictures_offers_and_reads_none(pikopod, ocr):
    async with exploring(pikopod) as user:
        await user.press("/")
        assert "Shift+Tab" not in user.text
        await user.press("shift+tab")
        assert "no pictures" in user.message and ocr.readings == []
