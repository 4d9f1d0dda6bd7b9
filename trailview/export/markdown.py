"""A report for a ticket. Bundle text appears in code only, where Markdown makes nothing of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence

from trailview.model.failures import Failure
from trailview.model.overview import Overview
from trailview.text import jsonio
from trailview.text.inert import inert
from trailview.text.times import Clock, duration
from trailview.text.words import clip, counted
from trailview.triage.story import Step

_VERDICTS = {
    "fail": "failed",
    "pass": "no failure recorded",
    "unfinished": "unfinished",
    "unknown": "nothing could be read",
}
_MOST_FAILURES, _MOST_STEPS = 20, 300


def report(
    summary: Overview,
    verdict: str,
    failures: Sequence[Failure],
    story: Sequence[Step],
    notices: Iterable[str],
    clock: Clock,
    mask: Callable[[str], str],
) -> str:
    def safe(text: str) -> str:
        return inert(clip(mask(text), 1000))

    def code(text: str) -> str:
        text = safe(text).strip() or "?"
        fence = _fence(text, 1)
        return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"

    def block(rows: list[str]) -> list[str]:
        fence = _fence("\n".join(rows), 3)
        return [f"{fence}text", *rows, fence]

    length = (
        ""
        if summary.start is None or summary.end is None
        else f", lasting {duration(max(summary.end - summary.start, 0))}"
    )
    lines = [f"# Bug report: {code(' '.join(filter(None, (summary.app, summary.release))) or summary.format)}", ""]
    lines += [f"- Result: {_VERDICTS[verdict]}", f"- Started: {clock.date(summary.start)}{length}"]
    lines += [
        f"- Recording: {code(summary.id or 'several incidents')} ({summary.format}, "
        f"{counted(summary.event_count or 0, 'event')})"
    ]
    lines += [f"- Note: {code(notice)}" for notice in notices]

    lines += ["", "## Failures", ""]
    for rank, failure in enumerate(failures[:_MOST_FAILURES], 1):
        repeats = f", {failure.times:,} times" if failure.times > 1 else ""
        lines.append(f"{rank}. {code(failure.message)} at {clock.stamp(failure.t)}{repeats}")
        details = (
            ("Where", failure.frame),
            ("Request", failure.request),
            ("Set off by (inferred from timing)", failure.trigger),
        )
        lines += [f"{' ' * len(f'{rank}. ')}- {name}: {code(text)}" for name, text in details if text]
    if len(failures) > _MOST_FAILURES:
        lines += ["", f"{counted(len(failures) - _MOST_FAILURES, 'lesser failure')} left out."]
    lines += [] if failures else ["None found."]

    steps = [f"{clock.time(step.t, millis=False)}  {safe(step.text)}" for step in story]
    if len(steps) > _MOST_STEPS:
        steps[_MOST_STEPS // 3 : -_MOST_STEPS * 2 // 3] = [f"({len(steps) - _MOST_STEPS:,} steps left out)"]
    lines += [
        "",
        f"## What happened (times in {clock.label()})",
        "",
        *(block(steps) if steps else ["No actions were recorded."]),
    ]

    settings = [
        safe(f"{name}: {jsonio.as_text(value)}") for name, value in jsonio.flattened(dict(summary.environment)).items()
    ]
    lines += ["", "## Environment", "", *(block(settings) if settings else ["Not recorded."])]
    return "\n".join(lines) + "\n"


def _fence(text: str, least: int) -> str:
    return "`" * max(least, max(map(len, re.findall("`+", text)), default=0) + 1)
