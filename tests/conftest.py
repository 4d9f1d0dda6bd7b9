import os
import sys
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.support.command_line import CommandLine
from tests.support.samples import demo_files
from trailview.runtime import DEEPEST_CALLS

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
sys.setrecursionlimit(DEEPEST_CALLS)  # As the entry point does.
os.environ["TRAILVIEW_NO_CONFIG"] = "1"  # A developer's own trailview.toml must not count.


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
            if data is None:
                continue
            target = path / file
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data.encode() if isinstance(data, str) else data)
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
