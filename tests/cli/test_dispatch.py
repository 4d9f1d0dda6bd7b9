import pkgutil
import subprocess
import sys

import pytest

from tests.support.terminal import TRAILVIEW
from trailview.cli import commands
from trailview.cli.dispatch import COMMANDS


def test_the_table_lists_every_command_module():
    assert sorted(COMMANDS) == sorted(
        module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)
    )


def test_a_command_imports_no_other(demo):
    script = """
import sys
from trailview.cli.main import run
run(["manifest", sys.argv[1]])
print(*(name for name in sys.modules if name.startswith("trailview.cli.commands.")), file=sys.stderr)
"""
    ending = subprocess.run([sys.executable, "-c", script, demo], capture_output=True, text=True)
    assert ending.stderr.split() == ["trailview.cli.commands.manifest"]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [("trailview su", "plain,summary"), ("trailview audit --rev", "plain,--reveal"), ("trailview ./", "file,./")],
)
def test_shell_completion(words, wanted, monkeypatch):
    monkeypatch.setenv("_TRAILVIEW_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert subprocess.run(TRAILVIEW, capture_output=True, text=True).stdout.split() == [wanted]
