"""A progress bar for work that turns out to take a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from trailview.cli.terminal import needs_ascii
from trailview.model.progress import Progress, no_progress

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 0.4  # Seconds before work is worth a progress bar.


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """The bar is drawn on standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    bar = _LateBar(title)
    try:
        yield bar.advance
    finally:
        bar.remove()


class _LateBar:
    def __init__(self, title: str) -> None:
        self._title = title
        self._began = time.monotonic()
        self._shown: rich.progress.Progress | None = None

    def advance(self, share: float) -> None:
        if self._shown is None and time.monotonic() - self._began > _PATIENCE:
            self._shown = _start_bar(self._title)
        if self._shown is not None:
            self._shown.update(self._shown.task_ids[0], completed=share)

    def remove(self) -> None:
        if self._shown is not None:
            self._shown.stop()


def _start_bar(title: str) -> rich.progress.Progress:
    # Deferred: importing Rich takes longer than most commands do.
    import rich.console
    import rich.progress

    columns: list[str | rich.progress.ProgressColumn] = [title]
    if not needs_ascii(sys.stderr):
        columns.append(rich.progress.BarColumn())
    columns.append(rich.progress.TaskProgressColumn())
    console = rich.console.Console(stderr=True)
    bar = rich.progress.Progress(*columns, console=console, transient=True, redirect_stdout=False)
    bar.add_task(title, total=1)
    bar.start()
    return bar
