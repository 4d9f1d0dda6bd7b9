"""The screens that the explorer opens, and the ways out of a bundle."""

import json

from tests.support.samples import demo_files
from tests.support.screen import exploring, on_screen
from trailview.formats.pikopod.demo import incident


@on_screen
async def test_story_files_environment_and_comparison(demo, folder):
    async with exploring(demo, (80, 24)) as user:
        await user.press("s", "down", "down", "enter")
        assert "Find sailings" in user.selected
        await user.press("i")
        assert "c93d7aa" in user.text and "Firefox" in user.text
        await user.press("o")
        assert "cold" in user.text and "Start with manifest.json" in user.text
        await user.press("enter")
        assert "# Candidates" in user.text
        await user.answer("d", folder(demo_files(passing=True)))
        await user.answer("/", "201 in B")
        await user.press("enter")
        assert "← 500" in user.selected


@on_screen
async def test_copying_warns_of_findings_and_the_report_is_masked(mcec, tmp_path):
    async with exploring(mcec) as user:
        await user.answer("/", "ingrid")
        await user.press("y")
        assert "Ingrid Halvorsen" in user.app.clipboard and "holds: name" in user.text
        await user.press("m", "y")
        assert user.app.clipboard.startswith("# Bug report") and "Ingrid" not in user.app.clipboard
        await user.answer("w", tmp_path / "ticket.md")
        assert (tmp_path / "ticket.md").read_text() == user.app.clipboard


@on_screen
async def test_an_incident_of_an_array_is_saved_and_its_commands_copied(folder, tmp_path):
    async with exploring(folder({"all.json": json.dumps([incident(), incident(429)])}) / "all.json") as user:
        await user.press("down", "Y", "down", "down", "down", "enter")
        assert user.app.clipboard == "pikopod reproduce ./incident-fp_3c8e51a0d429.json"
        await user.answer("w", tmp_path / "one.json")
        assert json.loads((tmp_path / "one.json").read_bytes()) == incident(429)


@on_screen
async def test_the_palette_and_help_come_from_the_table_of_keys(demo):
    async with exploring(demo) as user:
        await user.answer(":", "plain wrods")
        assert "Story" in user.text
        await user.press("escape", "?")
        assert "What broke?" in user.text and "Next error" in user.text
