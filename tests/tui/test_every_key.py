"""No key ends the explorer, whatever the screen's size or the bundle's state."""

import shutil

import pytest

from tests.support.mutations import small_files, write_mutated
from tests.support.reminders import reminder_files
from tests.support.replay_mutations import mutated_replay
from tests.support.screen import exploring, on_screen
from trailview.tui.keys import Place, keys_of

TOUR = (
    "down tab down tab down enter down tab down enter escape escape e E ] [ c b = - + escape z G g s down enter "
    "x escape i escape o enter escape escape m escape r tab escape v escape Y escape ? escape : escape T "
    "p . , . tab right enter escape space p p s p escape escape n"
)
PAGE_TOUR = "p , , , , . . g . . . G e s down enter / v o u c h e r enter p"


@pytest.mark.parametrize("size", [(80, 24), (1, 1), (20, 6), (101, 12)])
@on_screen
async def test_no_size_crashes_and_ascii_stays_ascii(mcec, size):
    async with exploring(mcec, size, ascii_only=True) as user:
        for key in TOUR.split():
            await user.press(key)
            assert user.text.isascii()
        await user.pilot.resize_terminal(120, 40)
        await user.sees("labelsmith-print")


@pytest.mark.parametrize("size", [(80, 24), (1, 1), (20, 6), (101, 12)])
@on_screen
async def test_nor_does_any_size_crash_the_page(folder, size):
    async with exploring(folder(reminder_files()), size, ascii_only=True) as user:
        for key in ("p", ",", ",", "tab", "enter", "G", ".", "escape", "s", "p", "left"):
            await user.press(key)
            assert user.text.isascii()
        await user.pilot.resize_terminal(120, 40)
        await user.sees("notes.test/invoices")


@pytest.mark.parametrize(("format_", "seed"), [("crumbtrail", 5), ("crumbtrail", 6), ("mcec", 6), ("pikopod", 2)])
@on_screen
async def test_a_mutated_bundle_survives_every_key(folder, format_, seed):
    async with exploring(write_mutated(folder, format_, seed), lenient=True) as user:
        assert user.state.bundle.format.name == format_
        assert len(user.state.events) > 0
        await user.press(*TOUR.split())
        assert "q quit" in user.text or "Search first" in user.text


@pytest.mark.parametrize("damage", ["wrong_types", "odd_strings", "cycles", "cut_gzip", "odd_manifest"])
@on_screen
async def test_a_mutated_replay_survives_the_keys_of_the_page(folder, damage):
    async with exploring(folder(mutated_replay(damage, seed=0))) as user:
        for key in PAGE_TOUR.split():
            await user.press(key)
            assert "internal error" not in user.text
        assert "skerry-ferries" in user.text


@pytest.mark.parametrize("format_", ["crumbtrail", "mcec", "pikopod"])
@on_screen
async def test_a_deleted_bundle_survives_every_key(folder, monkeypatch, tmp_path, format_):
    monkeypatch.chdir(tmp_path)  # Where the keys that write put their files.
    path = folder(small_files(format_))
    opened = path / "incident.json" if format_ == "pikopod" else path
    async with exploring(opened, (80, 24)) as user:
        explorer = user.app.screen
        shutil.rmtree(path)
        for key in keys_of(Place.EXPLORER):
            if key.action == "leave":
                continue
            await user.send(key.names.split()[0])
            await user.rest()
            if user.app.screen is not explorer:
                await user.send("n", "y", "enter", "w", "enter")
                await user.rest()
            while user.app.screen is not explorer:
                await user.press("escape")
        await user.press("F")
        assert "is gone" in user.message
        assert len(user.state.events) > 0
