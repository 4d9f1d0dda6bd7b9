"""A progress bar for work that turns out to take a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from trailview.cli.terminal import needs_ascii

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 0.4  # Seconds before work is worth a progress bar.


@contextmanager
def progress_bar(title: str) -> Iterator[ProgressBar]:
    bar = ProgressBar(title)
    try:
        yield bar
    finally:
        bar.remove()


class ProgressBar:
    """A `Progress`. It is drawn on standard error, and only if that is a terminal."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._is_wanted = sys.stderr.isatty()
        self._began = time.monotonic()
        self._shown: rich.progress.Progress | None = None

    def __call__(self, share: float) -> None:
        if self._is_wanted and self._shown is None and time.monotonic() - self._began > _PATIENCE:
            self._shown = _start_bar(self._title)
        if self._shown is not None:
            self._shown.update(self._shown.task_ids[0], completed=share)

    def make_way(self) -> None:
        """For lines on the same screen. It comes back once there have been none for a while."""
        if sys.stdout.isatty():
            self.remove()

    def remove(self) -> None:
        if self._shown is not None:
            self._shown.stop()
        self._shown = None
        self._began = time.monotonic()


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
