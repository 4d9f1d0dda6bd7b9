"""What the commands write: lines for people, JSON for programs, notices and progress."""

from __future__ import annotations

import math
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from trailview.model.json import Json
from trailview.model.notices import Notice
from trailview.model.progress import Progress, no_progress
from trailview.render.lines import Line, layout
from trailview.text import jsonio
from trailview.text.inert import inert, inert_json

_SGR = {
    "dim": "2",
    "bold": "1",
    "title": "1",
    "error": "31",
    "alarm": "1;31",
    "warn": "33",
    "ok": "32",
    "accent": "36",
    "action": "35",
    "net": "34",
    "db": "36",
    "key": "34",
    "string": "32",
    "number": "36",
    "constant": "35",
    "match": "1;4",
    "added": "32",
    "removed": "31",
}
_PATIENCE = 0.4  # Seconds before work is worth a progress bar.


def needs_ascii(stream: TextIO) -> bool:
    """Whether the locale or the terminal rules out anything but ASCII."""
    environ = os.environ
    ctype = environ.get("LC_CTYPE", "")
    if sys.flags.utf8_mode and ctype in ("C.UTF-8", "UTF-8"):
        ctype = ""  # Python sets this itself when it finds the C locale.
    locale = environ.get("LC_ALL") or ctype or environ.get("LANG") or "utf-8"
    is_console = stream.isatty() and environ.get("TERM", "").startswith(("linux", "vt1", "vt2"))
    return is_console or any("utf" not in name.lower() for name in (locale, stream.encoding or "utf-8"))


def complain(message: str) -> None:
    print(f"trailview: {inert(message, ascii_only=needs_ascii(sys.stderr))}", file=sys.stderr)


def print_notices(notices: Iterable[Notice | str]) -> None:
    sys.stdout.flush()
    for notice in notices:
        complain(f"note: {notice}")


def print_lines(lines: Iterable[Line], *, ascii_only: bool = False) -> None:
    ascii_only = ascii_only or needs_ascii(sys.stdout)
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    for line in lines:
        (row,) = layout(line, None, ascii_only=ascii_only)
        text = "".join(
            f"\x1b[{_SGR[style]}m{text}\x1b[0m" if coloured and style in _SGR and text else text for text, style in row
        )
        sys.stdout.write(text.rstrip(" ") + "\n")


def print_document(text: str) -> None:
    """As UTF-8 whatever the locale, since a document is for a file or another program."""
    sys.stdout.flush()
    data = memoryview(text.encode())
    for start in range(0, len(data), 4096):  # A large write into a closed pipe can fail without saying so.
        sys.stdout.buffer.write(data[start : start + 4096])


def token_estimate(text: str) -> int:
    return math.ceil(len(text) / 4)


def json_reply(answer: dict[str, Json], notices: Iterable[Notice | str]) -> tuple[str, int]:
    """The reply as printed, and its token estimate."""
    body = {key: value for key, value in answer.items() if key != "tokenEstimate"} | {
        "notices": list(map(str, notices))
    }
    start = (
        inert_json(jsonio.dumps(body, indent=True), ascii_only=needs_ascii(sys.stdout)).removesuffix("\n}")
        + ',\n  "tokenEstimate": '
    )
    estimate = token_estimate(f"{start}0\n}}")
    for _ in range(2):  # The estimate counts its own digits.
        estimate = token_estimate(f"{start}{estimate}\n}}")
    return f"{start}{answer.get('tokenEstimate', estimate)}\n}}", estimate


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal and the work takes a while."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    began = time.monotonic()
    bar: Any = None

    def advance(share: float) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - began > _PATIENCE:
            from rich.console import Console
            from rich.progress import BarColumn, TaskProgressColumn
            from rich.progress import Progress as Bar

            columns = [] if needs_ascii(sys.stderr) else [BarColumn()]
            bar = Bar(
                title,
                *columns,
                TaskProgressColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            bar.add_task(title, total=1)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=share)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()
