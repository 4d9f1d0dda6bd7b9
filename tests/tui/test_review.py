"""The review and its scrub."""

from tests.support.samples import LOG, contents, demo_files
from tests.support.screen import exploring, on_screen


@on_screen
async def test_reviewing_revealing_keeping_adding_and_scrubbing(folder, tmp_path):
    picture = demo_files("mcec")["screenshot.png"]
    async with exploring(folder(demo_files() | {"a.png": picture, "b.png": picture})) as user:
        await user.press("r", "down", "down")
        assert "signed in as [EMAIL-1]" in user.text and "tulloch" not in user.text and "free text value" in user.text
        await user.press("v", "space")
        assert "signed in as morag.tulloch@example.com" in user.text and "kept" in user.selected
        await user.press("enter")
        assert "signed in as" in user.selected
        await user.press("r")
        await user.answer("a", "Tiree")
        await user.press("G", "enter")
        assert "b.png · 1 of 1" in user.text
        await user.press("escape", "space")
        await user.answer("w", tmp_path / "copy")
        assert "An audit of the copy found nothing" in user.text
    copy = contents(tmp_path / "copy")
    assert b"morag.tulloch@" in copy[LOG] and b"Tiree" not in copy[LOG] and "b.png" in copy and "a.png" not in copy
