"""What the terminal at hand can do."""

from __future__ import annotations

import os
import sys
from typing import TextIO

from trailview.cli.windows import handles_escapes

_ASCII_TERMINALS = ("linux", "vt1", "vt2")
_STDIN = 0
_STDOUT = 1
_STDERR = 2


def needs_ascii(stream: TextIO) -> bool:
    """Whether the locale or the terminal rules out anything but ASCII."""
    if stream.isatty() and os.environ.get("TERM", "").startswith(_ASCII_TERMINALS):
        return True
    encoding = stream.encoding or "utf-8"
    return "utf" not in _locale().lower() or "utf" not in encoding.lower()


def _locale() -> str:
    ctype = os.environ.get("LC_CTYPE", "")
    if sys.flags.utf8_mode and ctype in ("C.UTF-8", "UTF-8"):
        ctype = ""  # Python sets this itself when it finds the C locale.
    return os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or "utf-8"


def shows_colour() -> bool:
    return _is_a_screen() and not os.environ.get("NO_COLOR")


def _is_a_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and handles_escapes()


def claim_terminal() -> bool:
    """Connect all three standard streams to the terminal, as the explorer needs. False where there is none."""
    if not _is_a_screen():
        return False
    if not os.isatty(_STDIN) and not _reconnect_keyboard():
        return False
    if not os.isatty(_STDERR):
        os.dup2(_STDOUT, _STDERR)  # Textual draws on standard error.
    return True


def _reconnect_keyboard() -> bool:
    """Where standard input carried the bundle, it is swapped for the keyboard."""
    device = "CONIN$" if os.name == "nt" else "/dev/tty"
    try:
        keyboard = os.open(device, os.O_RDWR)
    except OSError:
        return False
    os.dup2(keyboard, _STDIN)
    os.close(keyboard)
    return True
