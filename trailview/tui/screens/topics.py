"""The long texts that the explorer opens with one key. All that writes them runs in jobs."""

from __future__ import annotations

from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.model.marks import Note
from trailview.model.progress import Progress
from trailview.render.failures import aside_lines, failure_lines
from trailview.render.files import file_lines, file_list, markdown_lines
from trailview.render.lines import BLANK, line
from trailview.render.marks import woven
from trailview.render.overview import environment_lines, field_lines
from trailview.render.styles import Style
from trailview.render.triage import difference_lines, story_line
from trailview.text.times import Clock
from trailview.tui.screens.outbox import written_report
from trailview.tui.screens.topic import Material, Text, Topic
from trailview.tui.widgets.lines import LinesOf

_NONE_FOUND = "No failure found"
_WITH_ENTER = frozenset({"enter", "report", "copy"})


def _story(material: Material, progress: Progress) -> Text:
    # Deferred: the first screen needs no exporter.
    from trailview.export.notes import notes_of
    from trailview.export.story import masked_steps

    steps = material.bundle.story(progress)
    if not material.reveals:
        steps = masked_steps(material.bundle, steps, progress)
    told = woven(steps, notes_of(material.bundle, material.marks, progress, reveal=material.reveals))
    return Text(
        LinesOf(told, lambda step: story_line(step, material.clock)),
        material.bundle.events(progress),
        moments=[None if isinstance(step, Note) else step.answered_at for step in told],
        marks=[position for position, step in enumerate(told) if isinstance(step, Note)],
    )


def _story_footnote(clock: Clock) -> str:
    date = clock.date(clock.start)
    return f"{date} · times since start" if clock.relative else date


def _failures(material: Material, progress: Progress) -> Text:
    assessment = material.bundle.assessment(progress)
    lines = list(failure_lines(assessment.failures, material.clock)) or [line((_NONE_FOUND, Style.DIM))]
    if advice := material.bundle.sources(progress).advice(failure.frame for failure in assessment.failures):
        lines += [BLANK, line((advice, Style.DIM))]
    lines += aside_lines(assessment, material.clock)
    return Text(lines, assessment.events)


def _environment(material: Material, _progress: Progress) -> Text:
    lines = [line(("! ", Style.WARN), str(notice), hang=2) for notice in material.bundle.notices]
    if lines:
        lines.append(BLANK)
    lines += field_lines([("path", material.bundle.source.label)])
    lines.append(BLANK)
    lines += environment_lines(material.overview, material.clock)
    return Text(lines)


def _report(material: Material, progress: Progress) -> Text:
    report = written_report(material.bundle, material.clock, material.marks, progress)
    return Text(markdown_lines(report.text), document=report)


def _files(material: Material, _progress: Progress) -> Text:
    return Text(file_list(material.bundle))


def _file(name: str, material: Material, _progress: Progress) -> Text:
    return Text(file_lines(material.bundle.source, name))


def _differences(other: Bundle, path: str, material: Material, progress: Progress) -> Text:
    bundle = material.bundle
    lines = list(difference_lines(bundle.differences_from(other, progress), bundle.source.label, path))
    lines += [line((f"! B: {notice}", Style.WARN), hang=2) for notice in other.notices]
    return Text(lines, bundle.events(progress))


STORY = Topic(
    "Story",
    _story,
    empty="No actions were recorded",
    hinted=_WITH_ENTER,
    keeps_up=True,
    footnote=_story_footnote,
    is_masked=True,
)
FAILURES = Topic("Failures, worst first", _failures, hinted=_WITH_ENTER, keeps_up=True)
ENVIRONMENT = Topic("Environment", _environment, keeps_up=True)
FILES = Topic("Files", _files, hinted=_WITH_ENTER)
REPORT = Topic(
    "Report",
    _report,
    hinted=frozenset({"copy"}),
    footnote=lambda _clock: "masked by the audit · y copies all of it · w writes it to a file",
)


def file_named(name: str) -> Topic:
    return Topic(name, partial(_file, name), empty="An empty file")


def differences_from(other: Bundle, path: str) -> Topic:
    return Topic("Differences", partial(_differences, other, path), hinted=_WITH_ENTER, release=other.close)
