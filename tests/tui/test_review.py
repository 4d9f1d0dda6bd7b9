"""The review and its scrub."""

from tests.support.samples import LOG, contents, demo_files
from tests.support.screen import exploring, on_screen
from trailview.bundle.bundle import Bundle
from trailview.bundle.config import load_config
from trailview.privacy.rules import Rules
from trailview.privacy.scrub import scrub


@on_screen
async def test_reviewing_revealing_keeping_adding_and_scrubbing(folder, tmp_path):
    picture = demo_files("mcec")["screenshot.png"]
    async with exploring(folder(demo_files() | {"a.png": picture, "b.png": picture})) as user:
        await user.press("r", "down", "down", "down")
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
        assert "The copy was checked" in user.text
    copy = contents(tmp_path / "copy")
    assert b"morag.tulloch@" in copy[LOG] and b"Tiree" not in copy[LOG] and "b.png" in copy and "a.png" not in copy


@on_screen
async def test_the_placeholders_are_those_of_the_copy_after_keeping_and_adding(folder, tmp_path):
    notes = b"from ann1@corp.example\nto bob2@corp.example on Tiree\n"
    async with exploring(folder(demo_files() | {"a.txt": notes})) as user:
        await user.press("r")
        await user.answer("f", "a.txt")
        await user.press("g", "space", "down")
        await user.answer("a", "Tiree")
        assert "email" in user.selected.replace("-", "") and "kept" not in user.selected
        shown = user.text
        await user.answer("w", tmp_path / "copy")
    kept, replaced = contents(tmp_path / "copy")["a.txt"].decode().splitlines()
    assert "ann1@" in kept and "bob2" not in replaced and replaced in shown


@on_screen
async def test_saved_decisions_give_the_same_copy(folder, tmp_path):
    bundle = folder(demo_files() | {"a.txt": b"zorblat quux\n"})
    (tmp_path / "team.toml").write_text("# ours\n[noise]\nignore = ['chat']\n")
    async with exploring(bundle) as user:
        await user.press("r", "space", "r")
        await user.answer("f", "zorblat")
        await user.press("G", "space")
        assert "removed: zorblat quux" in user.text
        await user.press("escape", "g", "d", "q")
        assert "Discard the review's unsaved decisions?" in user.text
        await user.press("escape")
        await user.answer("S", tmp_path / "team.toml")
        assert "sensitive" in user.text
        await user.answer("w", tmp_path / "copy")
    saved = tmp_path / "team-2.toml"
    config = load_config(saved)
    assert config.ignore == ("chat",) and config.privacy.drop and saved.stat().st_mode & 0o077 == 0
    scrub(Bundle.open(bundle).privacy_subject, tmp_path / "again", Rules().under(config.privacy))
    copy = contents(tmp_path / "copy")
    assert copy == contents(tmp_path / "again") and b"zorblat" not in copy["a.txt"]


@on_screen
async def test_a_narrow_review_offers_the_scrub_and_keeps_a_field_under_strict(folder):
    async with exploring(folder(demo_files()), size=(80, 24)) as user:
        await user.press("r")
        assert "w scrub" in user.message and "derived file" in user.app.screen.panes[1].lines[-1].text
        await user.press("r", "s", "g", "down")
        assert "replaced: " in user.selected and "w scrub" in user.message
        await user.press("K")
        assert "replaced: " not in user.selected
