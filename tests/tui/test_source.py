import sys

import pytest

from tests.support.screen import exploring, on_screen
from tests.support.sources import PROJECT, crash
from trailview.bundle.config import load_config
from trailview.tui.editor import editor_command


@pytest.fixture(autouse=True)
def no_editor(monkeypatch):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("EDITOR", raising=False)


@on_screen
async def test_the_detail_shows_the_stack_mapped_with_its_source(folder):
    async with exploring(folder(crash()), config=load_config(None, [folder(PROJECT)])) as user:
        for text in ("at fee src/pay.js:2:22", "▸ 2 │   return card.issuer.fee;", "at pay src/pay.js:7:26"):
            assert text in user.text
        await user.press("x", "O")
        assert "▸ 2 │" in user.text and "No editor is set" in user.message


@on_screen
async def test_without_maps_it_says_how_to_supply_them(folder):
    async with exploring(folder(crash())) as user:
        assert "index-Ab3dEf9h.js is minified" in user.text
        await user.press("O")
        assert "--source DIR" in user.message


@pytest.mark.parametrize(
    ("editor", "words"),
    [
        ("vim", "+7 {}"),
        ("/opt/bin/emacsclient -t", "-t +7 {}"),
        ("code --wait", "--wait --goto {}:7"),
        ("hx", "{}:7"),
        ("idea", "--line 7 {}"),
        ("unheard-of", "{}"),
    ],
)
def test_each_editor_gets_the_line_in_its_own_way(monkeypatch, tmp_path, editor, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EDITOR", "other")
    monkeypatch.setenv("VISUAL", editor)
    monkeypatch.setattr("shutil.which", lambda program: program)
    path = tmp_path / "-c {line}; $x.js"
    assert editor_command(path.name, 7) == [editor.split()[0], *(word.format(path) for word in words.split())]


def test_the_key_hands_the_terminal_to_the_editor_and_takes_it_back(folder):
    pytest.importorskip("termios")
    from tests.support.terminal import ENTER, TRAILVIEW, Session

    project = folder(PROJECT | {"vi": f"#!{sys.executable}\nimport sys\ninput(f'editing {{sys.argv[1:]}}')\n"})
    (project / "vi").chmod(0o755)
    command = (*TRAILVIEW, folder(crash()), "--source", project)
    with Session(*command, size=(200, 40), env={"EDITOR": str(project / "vi")}) as session:
        session.expect("card.issuer.fee")
        session.send("O")
        session.expect(f"editing ['+2', '{project / 'src/pay.js'}']")
        session.send(ENTER)
        session.expect("Opened src/pay.js:2.")
        session.send("q")
        assert session.wait() == 0
