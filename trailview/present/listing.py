"""Lines for a list of bundles."""

from __future__ import annotations

from trailview.catalog import Entry
from trailview.display.lines import Line, Span, line, padded
from trailview.display.times import Clock, duration


def list_heading(clock: Clock, app_width: int) -> Line:
    return line(
        (
            f"{padded(f'start, {clock.label()}', 17)}{padded('app', app_width)} {padded('release', 8)} {'length':>7}  first failure",
            "dim",
        )
    )


def entry_line(entry: Entry, clock: Clock, app_width: int) -> Line:
    glance, moment = entry.glance, clock.moment(entry.glance.start)
    length = duration(max(glance.end - glance.start, 0)) if glance.start is not None and glance.end is not None else ""
    return line(
        (f"{moment:%Y-%m-%d %H:%M} " if moment else " " * 17, "dim"),
        (padded(glance.app or glance.id or "", app_width) + " ", "bold"),
        padded(glance.release, 8) + " ",
        (f"{' '.join(length.split()[:2]):>7}  ", "dim"),
        _state(entry),
        target=entry,
    )


def _state(entry: Entry) -> Span:
    if entry.problem:
        return f"! unreadable: {entry.problem}", "warn"
    if entry.failure is not None:
        return f"✖ {entry.failure}", "error"
    if entry.glance.live:
        return "● unfinished", "accent"
    return "none" if entry.examined else "…", "dim"
