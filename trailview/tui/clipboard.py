"""The ways to the clipboard beside OSC 52, which a terminal may ignore, and which tmux ignores by default.

Where a way is missing there is nothing to report: the message on copying says what to do if no text arrives.
"""

from __future__ import annotations

import os
import subprocess
from contextlib import suppress

_TMUX_SECONDS = 5


def copy_locally(text: str) -> None:
    """It runs other programs, so it belongs in a job."""
    import pyperclip  # Deferred: the first screen does not need it.

    if "TMUX" in os.environ:
        with suppress(OSError, subprocess.SubprocessError):
            command = ["tmux", "load-buffer", "-w", "-"]
            subprocess.run(command, input=text.encode(), capture_output=True, timeout=_TMUX_SECONDS)
    if "SSH_CONNECTION" not in os.environ or "DISPLAY" in os.environ:
        with suppress(OSError, subprocess.SubprocessError, pyperclip.PyperclipException):
            pyperclip.copy(text)
