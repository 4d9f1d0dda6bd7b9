"""Stopping as Ctrl+Z stops any other program. POSIX only."""

from __future__ import annotations

import os
import signal
import sys


def stop_until_in_front() -> None:
    """The terminal must have been handed back already.

    Textual's own way stops this process alone, with a signal that is never refused. That hangs the terminal under a
    wrapper such as `uv run`, and where there is no shell to come back to, as under `ssh -t HOST trailview`.
    """
    if sys.platform == "win32":
        return
    import termios

    handlers = {number: signal.signal(number, signal.SIG_DFL) for number in (signal.SIGTSTP, signal.SIGCONT)}
    try:
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        if os.isatty(0):
            termios.tcdrain(0)  # After `bg`, this stops the process again until `fg`.
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
