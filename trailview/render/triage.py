"""Lines for traces, stories and differences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.marks import Note
from trailview.model.overview import Overview
from trailview.model.story import Difference, Step
from trailview.model.verdicts import Judgement, Verdict
from trailview.render.events import sentence_spans
from trailview.render.lines import BLANK, Line, Span, line
from trailview.render.marks import note_line
from trailview.render.overview import LEVEL_SIGNS, LEVEL_STYLES, NOTHING_READ, field_lines, heading
from trailview.render.styles import Style
from trailview.text.times import Clock
from trailview.text.words import counted

if TYPE_CHECKING:  # The first screen does not wait for triage to be imported.
    from trailview.stacks.sources import Sources
    from trailview.triage.trace import Link, Trace

_WATERFALL_WIDTH = 6
_LONG_OFFSET_MS = 10_000
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600}
_SECONDS_IN_A_DAY = 86_400
_MOST_OF_A_UNIT = 999
_STORY_INDENT = len("09:35:01 ✖ ")


# Traces


def trace_lines(index: EventIndex, trace: Trace, sources: Sources) -> list[Line]:
    end = max(link.start + link.length for link in trace.links)
    lines = [_link_line(index, link, _place(index, link, trace, sources), whole=max(end, 1)) for link in trace.links]
    legend = _legend(trace)
    if legend:
        lines.append(line((legend, Style.DIM)))
    return lines


def _legend(trace: Trace) -> str:
    notes = []
    if any(link.written_before_failure for link in trace.links):
        notes.append("! written before the failure")
    if any(link.inferred for link in trace.links):
        notes.append("~ inferred from time")
    if trace.left_out:
        notes.append(f"{counted(trace.left_out, 'more event')} not shown")
    return "  ".join(notes)


def _link_line(index: EventIndex, link: Link, place: list[Span], *, whole: float) -> Line:
    return line(
        (f"{_offset(link.start):>5} ", Style.DIM),
        (_bar(link, whole), Style.ACCENT),
        " ",
        _sign(link),
        " ",
        *_sentence(index, link, is_placed=bool(place)),
        right=place,
        target=link.event,
    )


def _sentence(index: EventIndex, link: Link, *, is_placed: bool) -> list[Span]:
    """An error's own line ends in its place as it was recorded, which the mapped one beside it would contradict."""
    fact = index.fact(link.event)
    if is_placed and fact.problem and index.shape(link.event).role is Role.ERROR:
        return [(f"{fact.wording.label} {fact.problem}", Style.ERROR)]
    return list(sentence_spans(index, link.event, aligned=False))


def _offset(milliseconds: float) -> str:
    """In the smallest unit that keeps it within its column."""
    if milliseconds < _LONG_OFFSET_MS:
        return f"+{milliseconds:.0f}"
    seconds = milliseconds / 1000
    for unit, size in _SECONDS_IN.items():
        if seconds < _MOST_OF_A_UNIT * size:
            return f"+{seconds / size:.0f}{unit}"
    return f"+{seconds / _SECONDS_IN_A_DAY:.0f}d"


def _bar(link: Link, whole: float) -> str:
    first = _waterfall_column(link.start / whole)
    last = _waterfall_column((link.start + link.length) / whole)
    stroke = "━" * (last - first + 1) if link.length else "•"
    return (" " * first + stroke).ljust(_WATERFALL_WIDTH)


def _waterfall_column(share: float) -> int:
    return min(int(share * _WATERFALL_WIDTH), _WATERFALL_WIDTH - 1)


def _sign(link: Link) -> Span:
    if link.is_cause:
        return "✖", Style.ERROR
    if link.written_before_failure:
        return "!", Style.WARN
    if link.inferred:
        return "~", Style.DIM
    return " ", Style.DIM


def _place(index: EventIndex, link: Link, trace: Trace, sources: Sources) -> list[Span]:
    """The file and line of the cause, or of a write."""
    if not link.is_cause and index.shape(link.event).role != Role.WRITE:
        return []
    site = sources.site_at(index.fact(link.event).stacks, trace.failure if link.is_cause else None)
    if site is None or not site.frame.file:
        return []
    file_name = site.frame.file.replace("\\", "/").rpartition("/")[2]
    return [(file_name + (site.frame.position or ":?"), Style.BOLD if link.is_cause else Style.DIM)]


# Stories and differences


def story_lines(overview: Overview, judgement: Judgement, steps: Sequence[Step | Note], clock: Clock) -> Iterator[Line]:
    yield heading(overview, judgement, clock)
    yield BLANK
    if judgement.verdict is Verdict.UNKNOWN:
        yield NOTHING_READ
    elif not steps:
        yield line("No actions were recorded.")
    for step in steps:
        yield story_line(step, clock)


def story_line(step: Step | Note, clock: Clock) -> Line:
    if isinstance(step, Note):
        return note_line(step, clock)
    style = LEVEL_STYLES[step.level]
    return line(
        (clock.time(step.t, millis=False), Style.DIM),
        (f" {LEVEL_SIGNS[step.level]} ", style),
        (step.text, style),
        hang=_STORY_INDENT,
        target=step.event,
    )


def difference_lines(differences: Sequence[Difference], a: str, b: str) -> Iterator[Line]:
    yield from field_lines([("A", a), ("B", b)])
    yield BLANK
    if not differences:
        yield line(("No differences, times and ids aside.", Style.OK))
    for rank, difference in enumerate(differences, 1):
        style = Style.BOLD if rank == 1 else Style.PLAIN
        yield line((f"{rank:>2}. ", Style.DIM), (difference.text, style), hang=4, target=difference.a)
