"""Evidence never acts: a command that reads a bundle does nothing else."""

import subprocess
import sys

from tests.support.samples import contents

# Each command, with the arguments that follow its path, and its exit code on the demo.
READING = {
    ("summary",): 0,
    ("manifest",): 0,
    ("window",): 0,
    ("explain",): 0,
    ("story",): 0,
    ("requests",): 0,
    ("page",): 0,
    ("audit",): 1,
    ("remains",): 0,
    ("list",): 0,
    ("latest",): 0,
    ("search", "booking"): 0,
    ("search", "xylophone"): 1,
    ("evidence", "cand_0001"): 0,
    ("export", "--format=md"): 0,
}


def test_no_command_changes_a_bundle_or_writes_beside_it(cli, demo, tmp_path):
    before = contents(tmp_path)
    for (name, *arguments), code in READING.items():
        cli(name, demo, *arguments, code=code)
    assert contents(tmp_path) == before


def test_commands_load_no_textual_and_open_no_socket(demo):
    script = f"""
import sys
from trailview.cli.main import run
opened = []
sys.addaudithook(lambda event, _: event.startswith(("socket.", "subprocess.")) and opened.append(event))
for (name, *arguments), code in {READING!r}.items():
    assert run([name, sys.argv[1], *arguments]) == code, name
assert opened == []
assert "textual" not in sys.modules
"""
    ending = subprocess.run([sys.executable, "-c", script, demo], capture_output=True, text=True)
    assert ending.returncode == 0, ending.stderr
