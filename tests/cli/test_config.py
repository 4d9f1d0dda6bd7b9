import pytest

import trailview
from tests.support.samples import demo_files
from trailview.bundle.config import load_config
from trailview.cli import config as finding
from trailview.cli.config import find_config

FILE = "trailview.toml"


def ignoring(word):
    return f'[noise]\nignore = ["{word}"]\n'


@pytest.fixture
def project(folder, monkeypatch):
    """A project with a settings file, a bundle that has one too, and a user's own."""
    files = {f"app/session/{name}": data for name, data in demo_files().items()}
    files |= {f"app/{FILE}": 'sources = ["dist", "."]\n' + ignoring("project"), "app/src/a.js": ""}
    files |= {f"app/session/{FILE}": ignoring("bundle"), f"app/session/a/b/c/{FILE}": ignoring("deep")}
    root = folder(files | {f"user/trailview/{FILE}": ignoring("user")})
    monkeypatch.delenv("TRAILVIEW_NO_CONFIG")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(root / "user"))
    monkeypatch.setenv("APPDATA", str(root / "user"))
    # A developer may have a settings file somewhere above the test's folder.
    upwards = finding._files_upwards
    monkeypatch.setattr(finding, "_files_upwards", lambda: [file for file in upwards() if file.is_relative_to(root)])
    monkeypatch.chdir(root / "app")
    return root


@pytest.mark.parametrize(
    ("here", "expected"),
    [
        ("app", "project"),
        ("app/src", "project"),
        ("app/session", "project"),
        ("app/session/a/b/c", "project"),
        (".", "user"),
    ],
)
def test_the_nearest_file_outside_a_bundle_counts(project, monkeypatch, here, expected):
    monkeypatch.chdir(project / here)
    config = find_config(None, ())
    assert config.ignore == (expected,)
    assert ("lies inside a bundle" in str(config.notices[-1])) == ("session" in here)


def test_a_file_inside_a_bundle_counts_when_it_is_named(project):
    assert find_config(f"session/{FILE}", ()).ignore == ("bundle",)


def test_sources_are_relative_to_the_file_and_follow_the_options(project, monkeypatch):
    monkeypatch.chdir(project / "app/src")
    expected = [project / "app/src", project / "app/dist", project / "app"]
    assert find_config(None, ["."]).sources == tuple(map(str, expected))


@pytest.mark.parametrize("command", [("summary", "session"), ("list", "."), ("diff", "session", "session")])
def test_the_file_is_named_once(cli, project, command):
    notices = cli.json(*command)["notices"]
    assert [notice for notice in notices if FILE in notice] == [f"settings are from {project / 'app' / FILE}"]


def test_a_report_does_not_name_the_file(cli, project):
    ending = cli("export", "session", "--format", "md")
    assert FILE in ending.err and FILE not in ending.out


def test_the_options_may_stand_before_the_command(cli, project):
    assert cli.json("--source", "src", "--config", FILE, "summary", "session")["verdict"] == "fail"


def test_the_python_api_looks_for_no_file(project):
    assert not any(FILE in notice for notice in trailview.open_bundle("session").notices)
    assert f"settings are from {FILE}" in trailview.open_bundle("session", config=FILE, sources="src").notices


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('source = ["a"]', "`source`: unknown key; the keys are sources, noise.ignore"),
        ('[noise]\nignored = ["a"]', "`noise.ignored`: unknown key"),
        ("[colours]", "`colours`: unknown key"),
        ('noise = ["a"]', "`noise`: must be a table"),
        ('sources = "dist"', "`sources`: must be a list of strings"),
        ("[noise]\nignore = [1]", "`noise.ignore`: must be a list of strings"),
        (ignoring("status:many"), "`noise.ignore`: filter term `status:many`"),
        (ignoring(" "), "an empty filter"),
        ("sources = [", "is not valid TOML"),
        (b"\xff\xfe", "is not valid TOML"),
    ],
)
def test_a_mistake_is_refused_by_name(cli, folder, demo, text, words):
    file = folder({FILE: text}) / FILE
    refusal = cli.refusal("summary", demo, "--config", file)
    assert str(file) in refusal and words in refusal


def test_what_is_named_must_be_there(cli, demo):
    assert "nowhere.toml: No such file" in cli.refusal("summary", demo, "--config", "nowhere.toml")
    assert "nowhere: no such folder" in cli.refusal("summary", demo, "--source", "nowhere")


def test_a_byte_order_mark_does_no_harm(folder):
    assert load_config(folder({FILE: "\ufeff" + ignoring("a")}) / FILE).ignore == ("a",)
