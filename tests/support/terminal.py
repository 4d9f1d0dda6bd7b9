"""Runs a program in a real pty and keeps a model of its screen. POSIX only."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

TRAILVIEW = (sys.executable, "-m", "trailview")
ENTER, ESCAPE, DOWN, UP = "\r", "\x1b", "\x1b[B", "\x1b[A"
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<=>][\d;]*u")
_LOOK = ("COLORTERM", "COLORFGBG", "NO_COLOR", "COLUMNS", "LINES", "LC_ALL", "LC_CTYPE", "TMUX", "TRAILVIEW_THEME")


class Session:
    def __init__(self, *command, size=(120, 40), env=None, stdin=None, cwd=None, controlling=True):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._feed = pyte.ByteStream(self.screen).feed
        self.fd, child = os.openpty()
        self._set_size(*size)
        environment = {name: value for name, value in os.environ.items() if name not in _LOOK}
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=child if stdin is None else stdin,
            stdout=child,
            stderr=child,
            cwd=cwd,
            env=environment | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def send(self, keys):
        self.began = time.perf_counter()
        os.write(self.fd, keys.encode())

    def _pump(self, seconds):
        """When output arrived, or None if none did."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return None
        data = b""
        try:
            while select.select([self.fd], [], [], 0)[0] and len(data) < 1 << 20:
                data += os.read(self.fd, 65536)
        except OSError:  # The program has closed its end.
            time.sleep(0.01)
        arrived = time.perf_counter()
        self.output += data
        self._feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        return arrived if data else None

    def expect(self, text, timeout=60):
        """Wait until the screen shows `text`. Returns the seconds since the start or the last key."""
        arrived = time.perf_counter()
        deadline = arrived + timeout
        while text not in self.text:
            assert time.perf_counter() < deadline, f"{text!r} is not on the screen:\n{self.text}"
            arrived = self._pump(0.05) or arrived
        return arrived - self.began

    def rest(self, quiet=0.5):
        while self._pump(quiet):
            pass

    def wait(self, timeout=30):
        deadline = time.perf_counter() + timeout
        while self.process.poll() is None:
            assert time.perf_counter() < deadline, f"still running:\n{self.text}"
            self._pump(0.02)
        self.rest(0)
        return self.process.returncode
