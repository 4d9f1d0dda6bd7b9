"""The review's keys for the optional extras."""

import io

from PIL import Image

from tests.support.drawing import box_of, screenshot
from tests.support.extras import needs_media, needs_names, uninstall_extras
from tests.support.samples import contents, demo_files
from tests.support.screen import exploring, hold_back, on_screen
from trailview.model.config import Config, Policy
from trailview.privacy.recognisers import Recognisers

ADDRESS = "ingrid.vrabec@corp.example"
LINES = ["Payment was refused", f"Receipt sent to {ADDRESS} today"]


@on_screen
async def test_without_the_extras_their_keys_say_how_to_install_them(demo, monkeypatch):
    uninstall_extras(monkeypatch)
    async with exploring(demo, (80, 24)) as user:
        await user.press("r", "o")
        assert "pip install '.[media]'" in user.message
        await user.press("n")
        assert "pip install '.[names]'" in user.message and "values found" in user.text


@needs_media
@on_screen
async def test_a_picture_is_read_outlined_and_kept_painted(folder, tmp_path):
    async with exploring(folder(demo_files() | {"a.png": screenshot(LINES), "b.png": screenshot(["Bye"])})) as user:
        await user.press("r", "o")
        await user.answer("f", "a.png")
        await user.press("g")
        assert "Receipt sent to [EMAIL-2] today" in user.text and "vrabec" not in user.text
        await user.press("enter")
        assert "a.png" in user.text and "EMAIL-2" in user.text and "Review" not in user.text
        await user.press("escape", "G", "space")
        assert "a.png: 1 finding" in user.selected and "kept, painted" in user.text
        await user.answer("w", tmp_path / "copy")
        assert "1 finding painted over" in user.text
    copy = contents(tmp_path / "copy")
    assert "b.png" not in copy
    assert len(Image.open(io.BytesIO(copy["a.png"])).crop(box_of(ADDRESS, LINES)).getcolors()) == 1


@needs_media
@on_screen
async def test_a_picture_kept_to_be_painted_is_dropped_again_without_ocr(folder):
    async with exploring(folder(demo_files() | {"a.png": screenshot(LINES)})) as user:
        await user.press("r", "o", "G", "space", "o")
        assert "dropped" in user.text and "kept" not in user.text


@needs_media
@on_screen
async def test_esc_stops_the_reading_and_leaves_the_review_as_it_was(folder, monkeypatch):
    hold_back(monkeypatch, Recognisers, "transcript_of")
    async with exploring(folder(demo_files() | {"a.png": screenshot(LINES)}), (80, 24)) as user:
        await user.press("r")
        before = user.text
        await user.send("o")
        await user.sees("Esc stops")
        await user.press("escape")
        assert user.text == before


@needs_names
@on_screen
async def test_a_missing_model_is_named_and_the_findings_stay(demo):
    async with exploring(demo, config=Config(privacy=Policy(names_model="nobody/nothing"))) as user:
        await user.press("r", "n")
        assert "fetch-model" in user.message and "values found" in user.text
