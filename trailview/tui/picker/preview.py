"""A few lines about one bundle of a list."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.catalog.entries import Entry
from trailview.catalog.readings import Opener
from trailview.model.overview import Overview
from trailview.render.lines import Line, line
from trailview.render.overview import candidate_line, heading, marker_line
from trailview.render.styles import Style
from trailview.text.times import Clock
from trailview.tui.jobs import Job

_SCROLLING_PAUSE = 0.02
_LINES = 6
_MOST_FAILURES = 3


def preview_lines(opener: Opener, entry: Entry, clock: Clock, width: int, job: Job) -> list[Line]:
    job.wait(_SCROLLING_PAUSE)
    overview = opener.open(entry.found).first_look()
    lines = [heading(overview, entry.judgement, clock, width), _whose(entry)]
    if entry.problem:
        lines.append(line((f"! {entry.told_problem}", Style.WARN)))
    lines += _failure_lines(entry, clock) if entry.is_read else _marker_lines(overview, clock)
    for rank, candidate in enumerate(overview.candidates[: max(_LINES - len(lines), 0)], 1):
        lines.append(line(("recorder", Style.DIM), *candidate_line(rank, candidate, brief=True).spans))
    return lines


def _whose(entry: Entry) -> Line:
    identity = entry.identity
    named = {"id": identity.id, "user": identity.user}
    if identity.account != identity.user:
        named["account"] = identity.account
    spans = [span for name, value in named.items() if value for span in ((f"{name} ", Style.DIM), f"{value}  ")]
    return line(*spans)


def _failure_lines(entry: Entry, clock: Clock) -> Iterator[Line]:
    for failure in (entry.failures or ())[:_MOST_FAILURES]:
        repeats = [(f"×{failure.times:,}", Style.ACCENT)] if failure.times > 1 else []
        yield line(
            (clock.time(failure.t, millis=False), Style.DIM), (f" ✖ {failure.message}", Style.ERROR), right=repeats
        )


def _marker_lines(overview: Overview, clock: Clock) -> list[Line]:
    bad = [marker for marker in overview.markers if marker.is_bad]
    return [marker_line(marker, clock, millis=False) for marker in bad[:_MOST_FAILURES]]
