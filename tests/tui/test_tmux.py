"""The screen as a real tmux holds it, which measures characters in its own way."""

import os
import shlex
import shutil
import subprocess
import sys
import time

import pytest

from tests.support.samples import LOG, stream_of

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")

DISPUTED = [
    "⚠\ufe0f",
    "👨\u200d👩\u200d👧\u200d👦",
    "🏳\ufe0f\u200d🌈",
    "🇯🇵",
    "👍🏽",
    "1\ufe0f\u20e3",
    "注文",
    "हिन्दी",
    "☰",
    "a\u200db",
    "\U0001fae8",
]


class Tmux:
    def __init__(self, folder):
        self._folder = folder

    def __call__(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *map(str, arguments)]
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        return subprocess.check_output(command, cwd=self._folder, env=environment, encoding="utf-8")

    def wait_for(self, text):
        deadline = time.monotonic() + 60
        while text not in self("capture-pane", "-p"):
            assert time.monotonic() < deadline, self("capture-pane", "-p")
            time.sleep(0.1)

    def ends_of_framed_rows(self):
        rows = self("capture-pane", "-p").splitlines()
        return {self._end_of(number) for number, row in enumerate(rows) if row.startswith(("│", "╭"))}

    def _end_of(self, row):
        self("copy-mode")
        self("send-keys", "-X", "top-line")
        self("send-keys", "-X", "-N", row, "cursor-down")
        self("send-keys", "-X", "end-of-line")
        found = self("display-message", "-p", "#{copy_cursor_x}")
        self("send-keys", "-X", "cancel")
        return int(found)


@pytest.fixture
def tmux(tmp_path):
    server = Tmux(tmp_path)
    yield server
    server("kill-server")


@pytest.mark.parametrize(("width", "spare"), [(80, 0), (80, 20), (120, 20)])
def test_borders_stay_straight(tmux, folder, width, spare):
    events = [(1000 * number, "con", {"lv": "log", "msg": f"{text} end"}) for number, text in enumerate(DISPUTED)]
    stream = folder(stream_of(*events)) / LOG
    # With columns to spare, a row that is too long shows as well.
    command = f"COLUMNS={width} " + shlex.join([sys.executable, "-m", "trailview", str(stream)])
    tmux("new-session", "-d", "-x", width + spare, "-y", 30, "-c", os.getcwd(), command)
    tmux.wait_for("No failure found")
    tmux.wait_for("注文 end")
    assert tmux.ends_of_framed_rows() == {width}
    tmux("send-keys", "t")
    tmux.wait_for("Go to")
    assert tmux.ends_of_framed_rows() == {width}
