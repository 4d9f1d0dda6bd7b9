"""Lines for a list of bundles."""

from __future__ import annotations

import re
from typing import NamedTuple

from trailview.catalog.entries import Entry
from trailview.render.lines import Line, Span, line, padded
from trailview.text.times import Clock


class Columns(NamedTuple):
    """How a list is laid out. On a narrow screen the year makes way for the failure."""

    clock: Clock
    width: int = 160

    @property
    def _widths(self) -> tuple[int, int]:
        return 16 if self.width >= 100 else 11, max(14, min(self.width // 6, 28))

    def heading(self) -> Line:
        start, app = self._widths
        titles = padded(f"start {self.clock.label()}", start), padded("app", app), "release", " length"
        return line((" ".join(titles) + "  first failure", "dim"))

    def line(self, entry: Entry) -> Line:
        (start, app), glance, moment = self._widths, entry.identity, self.clock.moment(entry.identity.start)
        length = ""
        if glance.start is not None and glance.end is not None:
            minutes, seconds = divmod(round(max(glance.end - glance.start, 0) / 1000), 60)
            length = f"{minutes}m {seconds:02}s" if minutes < 100 else f"{minutes // 60}h"
        return line(
            ((f"{moment:%Y-%m-%d %H:%M}" if moment else "")[-start:].ljust(start + 1), "dim"),
            (padded(glance.app or glance.id or "", app) + " ", "bold"),
            padded(glance.release, 7) + " ",
            (f"{re.sub('^0m 0?', '', length):>7}  ", "dim"),
            _state(entry),
            target=entry,
        )


def _state(entry: Entry) -> Span:
    if entry.problem:
        return f"! unreadable: {entry.problem}", "warn"
    if entry.failure is not None:
        return f"✖ {entry.failure}", "error"
    if entry.identity.is_live:
        return "● unfinished", "accent"
    return "none" if entry.is_examined else "…", "dim"
