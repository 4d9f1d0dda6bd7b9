"""Tab in a prompt for a path."""

import pytest

from tests.support.screen import exploring, on_screen


@pytest.mark.parametrize("keys", ["d", "w", "rw", "rS"])
@on_screen
async def test_every_prompt_for_a_path_completes_it(demo, tmp_path, keys):
    (tmp_path / "tickets").mkdir()
    async with exploring(demo) as user:
        await user.press(*keys)
        await user.type([*f"{tmp_path}/tic", "tab", *"new"])
        assert user.app.screen.field.text == f"{tmp_path}/tickets/new"


@on_screen
async def test_the_choices_are_inert_and_counted_and_go_with_the_next_key(demo, tmp_path):
    for name in ("run-\x1b[2J[b]", *(f"run-{number:03}" for number in range(300))):
        (tmp_path / name).touch()
    async with exploring(demo, (80, 24)) as user:
        await user.type(["d", *f"{tmp_path}/r", "tab"])
        assert user.app.screen.field.text == f"{tmp_path}/run-"
        assert r"run-\x1b[2J[b]  run-000" in user.text
        assert (
            f"and {301 - user.text.partition('Compare with')[2].partition('more')[0].count('run-')} more" in user.text
        )
        await user.press("2")
        assert "run-000" not in user.text and "The path of another bundle" in user.text


@on_screen
async def test_tab_does_nothing_in_other_prompts(demo, tmp_path):
    (tmp_path / "tickets").mkdir()
    async with exploring(demo) as user:
        await user.type(["f", *f"{tmp_path}/tic", "tab"])
        assert user.app.screen.field.text == f"{tmp_path}/tic"
