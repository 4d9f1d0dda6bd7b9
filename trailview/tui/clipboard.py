"""The ways to the clipboard beside OSC 52, which a terminal may ignore, and which tmux ignores by default.

Where a way is missing there is nothing to report: the message on copying says what to do if no text arrives.
"""

from __future__ import annotations

import os
import subprocess
import sys
from contextlib import suppress

_SECONDS = 5
_THROUGH_TMUX = ["tmux", "load-buffer", "-w", "-"]
# pyperclip hands its own standard streams to xclip and the like, whose complaints would land on the screen.
# With -P, nothing is imported from the current folder, which may be a bundle.
_THROUGH_PYPERCLIP = [
    sys.executable,
    "-P",
    "-c",
    "import pyperclip, sys; pyperclip.copy(sys.stdin.buffer.read().decode())",
]


def copy_locally(text: str) -> None:
    """It runs other programs, so it belongs in a job."""
    if "TMUX" in os.environ:
        _hand_over(text, _THROUGH_TMUX)
    if "SSH_CONNECTION" not in os.environ or "DISPLAY" in os.environ:
        _hand_over(text, _THROUGH_PYPERCLIP)


def _hand_over(text: str, command: list[str]) -> None:
    data = text.encode("utf-8", "replace")
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run(command, input=data, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=_SECONDS)
