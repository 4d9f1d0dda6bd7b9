"""The manual's commands run, and its tables match the code."""

import re
import shlex
from pathlib import Path

import click
import pytest

from trailview.cli.main import cli as commands
from trailview.tui.keys import KEYS

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"))}


def text_of(name):
    return PAGES[name].read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(name))


@pytest.mark.parametrize(
    "name", ["README.md", "many.md", "triage.md", "requests.md", "review.md", "support.md", "handover.md"]
)
def test_the_documented_commands_run_and_print_what_is_quoted(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    printed = ""
    for line in "".join(blocks(name, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "mkdir":
            Path(*arguments).mkdir()
        elif program == "trailview":
            printed += cli(*arguments, code=int("exits 1" in line)).out
    assert printed and all(quoted in printed for quoted in blocks(name, "text"))


def test_the_python_example_runs(cli, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cli("demo", "--out", "session")
    exec(*blocks("commands.md", "python"), {})
    assert "priceVehicle src/fares.ts:88 2" in capsys.readouterr().out


def test_the_key_tables_are_the_bindings():
    section = text_of("commands.md").partition("## Keys")[2].partition("## Shell")[0]
    assert sorted(re.findall(r"(?m)^\| `(.+)` \| (.+) \|$", section)) == sorted((key.label, key.help) for key in KEYS)


def test_every_command_and_option_is_documented():
    page, context = text_of("commands.md"), click.Context(commands)
    common = re.search(r"Every command also takes (.*?)\. ", page)[1]
    for name in commands.list_commands(context):
        row = re.search(rf"(?m)^\| `{name}\b.*", page)[0]
        options = {one.opts[0] for one in commands.get_command(context, name).params if isinstance(one, click.Option)}
        assert set(re.findall(r"--[a-z0-9-]+", row + common)) == options


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\(([^)#:]+)\)", text_of(name))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_to_sections_lead_to_one(name):
    for page, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", text_of(name)):
        headings = re.findall(r"(?m)^#+ (.+)$", text_of(Path(page).name or name))
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
