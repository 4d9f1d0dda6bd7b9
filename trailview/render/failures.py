"""Lines for failures, for what was set aside, and for the recorder's suspicions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trailview.bundle.references import anchor_of
from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.facts import Fact
from trailview.model.failures import FailedStep, Failure
from trailview.model.overview import Candidate, Overview
from trailview.model.verdicts import Verdict
from trailview.render.lines import BLANK, Line, Span, line
from trailview.render.overview import NOTHING_READ, field_lines, heading
from trailview.render.source import excerpt_lines
from trailview.render.styles import Style
from trailview.render.triage import trace_lines
from trailview.text.times import Clock
from trailview.text.words import clip, counted

if TYPE_CHECKING:  # The first screen does not wait for triage to be imported.
    from trailview.stacks.sources import Sources
    from trailview.triage.assessment import Assessment

_LONGEST_TITLE = 200
_MOST_LINKS_PRINTED = 60


def headline(assessment: Assessment) -> tuple[Line, Line]:
    """The worst failure: what broke, and below it where and what set it off. The rest is counted beside it."""
    if not assessment.failures:
        counts = _behind_the_key(assessment)
        return _no_failure_line(assessment, right=counts), BLANK
    worst = assessment.failures[0]
    repeats = f"×{worst.times:,}" if worst.times > 1 else ""
    counts = " · ".join(filter(None, (repeats, _behind_the_key(assessment))))
    what = line(("✖ ", Style.ERROR), (worst.message, Style.ALARM), right=[(counts, Style.DIM)])
    return what, _circumstances_line(worst)


def _behind_the_key(assessment: Assessment) -> str:
    """Beside a failure there is no room for the suspicions, which the candidates show anyway."""
    counts = []
    if len(assessment.failures) > 1:
        counts.append(f"{len(assessment.failures) - 1:,} more")
    if assessment.noise:
        counts.append(f"{len(assessment.noise):,} noise")
    if assessment.suspicions and not assessment.failures:
        counts.append(counted(len(assessment.suspicions), "suspicion"))
    return f"x: {', '.join(counts)}" if counts else ""


def _no_failure_line(assessment: Assessment, right: str) -> Line:
    judgement = assessment.judgement
    counts = [(right, Style.DIM)]
    if judgement.verdict is Verdict.UNKNOWN:
        return NOTHING_READ
    if assessment.is_provisional:
        return line(("No failure in the events. Reading the page replay…", Style.DIM))
    if judgement.verdict is Verdict.UNFINISHED:
        return line(("No failure found so far", Style.DIM), right=counts)
    if judgement.recorder.verdict is Verdict.FAIL:
        return line(("No failure found, though the recorder's verdict is fail", Style.DIM), right=counts)
    return line(("✔ ", Style.OK), ("No failure found", Style.DIM), right=counts)


def _circumstances_line(failure: Failure) -> Line:
    spans: list[Span] = []
    if failure.frame:
        spans += [(" at ", Style.DIM), (str(failure.frame), Style.BOLD)]
    if failure.trigger:
        spans += [(" after ", Style.DIM), (failure.trigger, Style.ACTION), (" (inferred)", Style.DIM)]
    if failure.request and failure.request not in failure.message:
        spans += [(" in ", Style.DIM), (failure.request, Style.NETWORK)]
    if failure.symptom and failure.symptom.frame:
        spans += [(" · test at ", Style.DIM), (failure.symptom.frame.place.rpartition("/")[2], Style.BOLD)]
    return line(" ", *spans)


def explanation_lines(overview: Overview, assessment: Assessment, sources: Sources, clock: Clock) -> Iterator[Line]:
    """Every failure, and the trace of the worst."""
    yield heading(overview, assessment.judgement, clock)
    yield BLANK
    if assessment.judgement.verdict is Verdict.UNKNOWN:
        yield NOTHING_READ
        return
    if assessment.failures:
        yield from failure_lines(assessment.failures, clock)
        yield from _trace_of_the_worst(assessment, sources)
    else:
        yield line("No failure found.")
    yield from aside_lines(assessment, clock)


def _trace_of_the_worst(assessment: Assessment, sources: Sources) -> Iterator[Line]:
    cause = assessment.failures[0].event
    if cause is not None:
        yield BLANK
        yield line(("Trace of failure 1", Style.TITLE), (", in milliseconds from its start", Style.DIM))
        yield from trace_lines(assessment.events, assessment.tracer.trace(cause, most=_MOST_LINKS_PRINTED), sources)


def failure_lines(failures: Sequence[Failure], clock: Clock) -> Iterator[Line]:
    for rank, failure in enumerate(failures, 1):
        if rank > 1:
            yield BLANK
        yield line((f"{rank}. ", Style.DIM), (failure.message, Style.ALARM), hang=3, target=failure.event)
        for row in field_lines(_failure_fields(failure, clock), indent=3):
            yield row._replace(target=failure.event)
        if failure.frame and failure.excerpt:
            for row in excerpt_lines(failure.excerpt, failure.frame.file, indent=3):
                yield row._replace(target=failure.event)
        if failure.step:
            for row in step_lines(failure.step, is_a_symptom=failure.symptom is not None, indent=3):
                yield row._replace(target=failure.step.event)


def step_lines(step: FailedStep, *, is_a_symptom: bool, indent: int) -> Iterator[Line]:
    """Of a step that is itself the failure, only the call log is left to show."""
    margin = " " * indent
    if is_a_symptom:
        yield line((f"{margin}The test then failed", Style.TITLE), (" (joined by time)", Style.DIM))
        event = "" if step.event is None else f"event @{step.event}"
        yield from field_lines([("where", ", ".join(filter(None, (str(step.frame or ""), event))))], indent=indent)
        if step.frame and step.excerpt:
            yield from excerpt_lines(step.excerpt, step.frame.file, indent=indent)
        yield from field_lines([("error", step.message)], indent=indent)
    if step.log:
        yield line((f"{margin}Call log", Style.TITLE))
        for entry in step.log:
            yield line((f"{margin}  {entry}", Style.DIM), hang=indent + 4)


def aside_lines(assessment: Assessment, clock: Clock) -> Iterator[Line]:
    """What does not count towards the verdict."""
    if assessment.noise:
        yield from _noise_lines(assessment.noise)
    if assessment.suspicions:
        yield from _suspicion_lines(assessment.suspicions, assessment.events, clock)


def _noise_lines(all_noise: Sequence[Failure]) -> Iterator[Line]:
    yield BLANK
    yield line(("Set aside as noise", Style.TITLE))
    for noise in all_noise:
        repeats = f" ×{noise.times:,}" if noise.times > 1 else ""
        yield line(("· ", Style.DIM), noise.message, (repeats, Style.DIM), hang=2, target=noise.event)
        yield line((f"  {noise.reason}", Style.DIM), hang=2, target=noise.event)


def _suspicion_lines(suspicions: Sequence[Candidate], events: EventIndex, clock: Clock) -> Iterator[Line]:
    yield BLANK
    yield line(("The recorder's suspicions", Style.TITLE), (", which trailview could not confirm", Style.DIM))
    by_title: dict[str, list[Candidate]] = {}
    for candidate in suspicions:
        by_title.setdefault(clip(candidate.title, _LONGEST_TITLE), []).append(candidate)
    for title, (first, *others) in by_title.items():
        more = f" and {len(others):,} more" if others else ""
        whereabouts = f" · {clock.time(first.t, millis=False).strip()} · {first.id}{more}"
        yield line(("? ", Style.DIM), title, (whereabouts, Style.DIM), hang=2, target=anchor_of(events, first))


def finding_lines(failure: Failure, fact: Fact) -> list[Line]:
    """What trailview makes of an event, above the event itself. It leaves out what the event's own line says."""
    if failure.reason is not None:
        return [line(("Set aside as noise: ", Style.DIM), str(failure.reason), hang=2), BLANK]
    lines = []
    if failure.fault.is_silent or failure.message not in fact.sentence:
        lines.append(line(("✖ ", Style.ERROR), (failure.message, Style.ALARM), hang=2))
    if shown := _shown(failure):
        lines += field_lines([("shown", shown)])
    return [*lines, BLANK] if failure.fault.is_silent else lines


def _shown(failure: Failure) -> str:
    return "" if failure.fault is Fault.SHOWN else failure.shown or ""


def _failure_fields(failure: Failure, clock: Clock) -> list[tuple[str, str]]:
    return [
        ("where", str(failure.frame or "")),
        ("built as", failure.minified_frame.place if failure.minified_frame else ""),
        ("request", failure.request or ""),
        ("trigger", _trigger(failure)),
        ("shown", _shown(failure)),
        ("screenshot", failure.screenshot or ""),
        ("when", _when(failure, clock)),
        ("fingerprint", failure.fingerprint),
    ]


def _trigger(failure: Failure) -> str:
    if failure.trigger:
        return f"{failure.trigger} (inferred)"
    return "none: the app polls by itself" if failure.is_background else ""


def _when(failure: Failure, clock: Clock) -> str:
    text = clock.stamp(failure.t)
    if failure.event is not None:
        text += f", event @{failure.event}"
    if failure.times > 1:
        text += f", {failure.times:,} times in all"
    return text
