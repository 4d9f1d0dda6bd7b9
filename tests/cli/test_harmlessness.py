"""Evidence never acts: a command that reads a bundle does nothing else."""

import os
import shutil
import subprocess
import sys

from tests.support.drawing import drawn, screenshot, webm
from tests.support.extras import needs_media, needs_names
from tests.support.samples import contents, demo_files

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
assert not {{"textual", "torch", "transformers", "rapidocr", "onnxruntime", "av"}} & set(sys.modules)
"""
    ending = subprocess.run([sys.executable, "-c", script, demo], capture_output=True, text=True)
    assert ending.returncode == 0, ending.stderr


@needs_media
@needs_names
def test_reading_with_both_extras_connects_to_nothing_and_leaves_nothing(cli, folder, tmp_path):
    """Python's hook sees what Python does. Where there is strace, it sees the native libraries too."""
    cli("fetch-model")
    lines = ["Ingrid Vrabec wrote from ingrid@corp.example"]
    bundle = folder(demo_files() | {"a.png": screenshot(lines), "recording.webm": webm([drawn(lines)])})
    script = """
import sys
from trailview.cli.main import run
reached = []
REACHING = ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo", "socket.gethostby")
sys.addaudithook(lambda event, _: event.startswith(REACHING) and reached.append(event))
bundle, copy = sys.argv[1:]
assert run(["search", bundle, "vrabec", "--ocr"]) == 0
assert run(["audit", bundle, "--ocr", "--names"]) == 1
assert run(["scrub", bundle, "--ocr", "--names", "--keep-media", "--out", copy]) == 0
assert reached == [], reached
"""
    calls = tmp_path / "calls"
    command = [sys.executable, "-c", script, bundle, tmp_path / "copy"]
    if strace := shutil.which("strace"):
        command = [strace, "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", calls, *command]
    temporary = folder({}, "temporary")
    ending = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"TMPDIR": str(temporary)})
    assert ending.returncode == 0, ending.stderr
    assert contents(temporary) == {}
    if strace:
        assert "AF_INET" not in calls.read_text()
