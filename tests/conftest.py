import json
import sys
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tests.support.samples import demo_files
from trailview.cli.main import run

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
sys.setrecursionlimit(10_000)  # As the entry point does.


class Ending(NamedTuple):
    code: int
    out: str
    err: str


class CommandLine:
    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *arguments, code=0):
        ending = Ending(run(list(map(str, arguments))), *self._capture.readouterr())
        assert "internal error" not in ending.err, ending.err
        assert code is None or ending.code == code, ending
        return ending

    def json(self, *arguments, code=0):
        return json.loads(self(*arguments, "--json", code=code).out)

    def refusal(self, *arguments):
        ending = self(*arguments, code=2)
        assert ending.out == "" and ending.err.count("\n") == 1, ending
        return ending.err

    def every_event(self, path, *options):
        page = self.json("window", path, *options)
        events = page["events"]
        while page["next"]:
            page = self.json("window", path, *options, "--after", page["next"])
            assert 0 < len(page["events"]) <= 500
            events += page["events"]
        return events


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("LC_ALL", "LC_CTYPE", "NO_COLOR", "TMUX", "TRAILVIEW_THEME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)


@pytest.fixture
def folder(tmp_path):
    """Writes files to a new folder. A value of None leaves that file out."""
    numbers = count()

    def write(files, name=None):
        path = tmp_path / (name or f"bundle-{next(numbers)}")
        path.mkdir(parents=True)
        for file, data in files.items():
            if data is not None:
                (path / file).parent.mkdir(parents=True, exist_ok=True)
                (path / file).write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.fixture
def demo(folder):
    return folder(demo_files())


@pytest.fixture
def mcec(folder):
    return folder(demo_files("mcec"))


@pytest.fixture
def pikopod(folder):
    return folder(demo_files("pikopod")) / "incident.json"
