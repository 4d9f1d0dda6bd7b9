"""Lines for failures, traces, stories and differences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.failures import Failure
from trailview.render.events import sentence_spans
from trailview.render.lines import BLANK, Line, Span, line
from trailview.render.overview import LEVEL_SIGNS, LEVEL_STYLES, field_lines
from trailview.stacks.parsing import own_frame
from trailview.text.times import Clock
from trailview.text.words import counted

if TYPE_CHECKING:
    from trailview.triage.compare import Difference
    from trailview.triage.story import Step
    from trailview.triage.trace import Link, Trace

_WATERFALL = 6


def headline(failures: Sequence[Failure], verdict: str) -> tuple[Line, Line]:
    """The worst failure: what broke, and below it where and what set it off."""
    if not failures:
        aside = {"unfinished": " so far", "fail": " in the events; the verdict is the producer's"}
        told = "No failure found" + aside.get(verdict, "")
        return line(("✔ " if verdict == "pass" else "", "ok"), (told, "dim")), BLANK
    worst = failures[0]
    counts = [f"×{worst.times:,}"] * (worst.times > 1) + [f"x: {len(failures) - 1} more"] * (len(failures) > 1)
    about: list[Span] = [(" ", "")]
    if worst.frame:
        about += [(" at ", "dim"), (worst.frame, "bold")]
    if worst.trigger:
        about += [(" after ", "dim"), (worst.trigger, "action"), (" (inferred)", "dim")]
    if worst.request and worst.request not in worst.message:
        about += [(" in ", "dim"), (worst.request, "net")]
    return line(("✖ ", "error"), (worst.message, "alarm"), right=[(" · ".join(counts), "dim")]), line(*about)


def failure_lines(failures: Sequence[Failure], clock: Clock) -> Iterator[Line]:
    for rank, failure in enumerate(failures, 1):
        when = clock.stamp(failure.t) + (f", event @{failure.event}" if failure.event else "")
        fields = (
            ("where", failure.frame),
            ("request", failure.request),
            ("trigger", failure.trigger and failure.trigger + " (inferred)" * failure.trigger_inferred),
            ("when", when + (f", {failure.times:,} times in all" if failure.times > 1 else "")),
        )
        if rank > 1:
            yield BLANK
        yield line((f"{rank}. ", "dim"), (failure.message, "alarm"), hang=3, target=failure.event)
        yield from (
            row._replace(target=failure.event)
            for row in field_lines(((name, text) for name, text in fields if text), 3)
        )


def trace_lines(index: EventIndex, trace: Trace) -> list[Line]:
    whole = max(max(link.start + link.length for link in trace.links), 1)
    lines = [_link_line(index, link, whole) for link in trace.links]
    legend = ["! written before the failure"] * any(link.written_before_failure for link in trace.links)
    legend += ["~ inferred from time"] * any(link.inferred for link in trace.links)
    legend += [f"{counted(trace.left_out, 'more event')} not shown"] * bool(trace.left_out)
    return lines + [line(("  ".join(legend), "dim"))] * bool(legend)


def _link_line(index: EventIndex, link: Link, whole: float) -> Line:
    first, last = (min(int(ms / whole * _WATERFALL), _WATERFALL - 1) for ms in (link.start, link.start + link.length))
    bar = (" " * first + ("━" * (last - first + 1) if link.length else "•")).ljust(_WATERFALL)
    sign = (
        ("✖", "error")
        if link.is_cause
        else ("!", "warn")
        if link.written_before_failure
        else ("~" if link.inferred else " ", "dim")
    )
    fact = index.fact(link.event)
    frame = own_frame(fact.frames) if link.is_cause or index.shape(link.event).role == Role.WRITE else None
    place = (
        [(f"{frame.file.rpartition('/')[2]}:{frame.line or '?'}", "bold" if link.is_cause else "dim")] if frame else []
    )
    offset = f"+{link.start:.0f}" if link.start < 10_000 else _long_offset(link.start / 1000)
    spans = (
        (f"{offset:>5} ", "dim"),
        (bar, "accent"),
        " ",
        sign,
        " ",
        *sentence_spans(index, link.event, aligned=False),
    )
    return line(*spans, right=place, target=link.event)


def _long_offset(seconds: float) -> str:
    unit, size = next(
        (unit, size)
        for unit, size in (("s", 1), ("m", 60), ("h", 3600), ("d", 86_400))
        if seconds < 999 * size or unit == "d"
    )
    return f"+{seconds / size:.0f}{unit}"


def story_line(step: Step, clock: Clock) -> Line:
    style = LEVEL_STYLES[step.level]
    return line(
        (clock.time(step.t, millis=False), "dim"),
        (f" {LEVEL_SIGNS[step.level]} ", style),
        (step.text, style),
        hang=11,
        target=step.event,
    )


def difference_lines(differences: Sequence[Difference], a: str, b: str) -> Iterator[Line]:
    yield from field_lines((("A", a), ("B", b)))
    yield BLANK
    for rank, difference in enumerate(differences, 1):
        yield line((f"{rank:>2}. ", "dim"), (difference.text, "bold" if rank == 1 else ""), hang=4, target=difference.a)
    if not differences:
        yield line(("No differences, times and ids aside.", "ok"))
