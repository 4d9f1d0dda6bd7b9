import subprocess

from tests.support.terminal import TRAILVIEW
from trailview.bundle.bundle import Bundle
from trailview.cli.main import run


def test_what_is_no_bundle_gets_one_line_with_the_remedy(cli, folder, tmp_path):
    assert "No such file" in cli.refusal("summary", tmp_path / "missing")
    assert "is empty; give a" in cli.refusal(folder({}))
    other = folder({"notes.txt": "hello", "manifest.json": '{"name": "a web app"}'})
    assert "holds no bundle" in cli.refusal("summary", other)
    assert "notes.txt: is not a bundle" in cli.refusal("summary", other / "notes.txt")
    assert "trailview window --help" in cli.refusal("window", other, "--nonsense")


def test_a_bug_is_reported_without_its_message(demo, monkeypatch, capsys):
    def crash(*_):
        raise KeyError("evidence")

    monkeypatch.setattr(Bundle, "quick_overview", crash)
    assert run(["summary", str(demo)]) == 2
    error = capsys.readouterr().err
    assert "KeyError in trailview.cli.commands.summary" in error and "evidence" not in error


def test_a_closed_pipe_ends_quietly(demo):
    process = subprocess.Popen([*TRAILVIEW, "window", demo, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.read(10)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)
