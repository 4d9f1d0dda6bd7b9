"""Lines for a bundle as a whole: its heading, candidates, markers and environment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from trailview.model.attachments import Dated
from trailview.model.events import Level
from trailview.model.overview import Candidate, Marker, Overview
from trailview.model.verdicts import Judgement
from trailview.render.lines import BLANK, Line, Span, cell_width, line, padded
from trailview.text import jsonio
from trailview.text.times import Clock, duration
from trailview.text.words import clip, counted, one_line

LEVEL_STYLES = {Level.DEBUG: "dim", Level.INFO: "", Level.WARN: "warn", Level.ERROR: "error"}
LEVEL_SIGNS = {Level.DEBUG: " ", Level.INFO: " ", Level.WARN: "!", Level.ERROR: "✖"}
VERDICT_STYLES = {"fail": "error", "pass": "ok", "unfinished": "warn", "unknown": "warn"}
_SEVERITY_STYLES = {"critical": "error", "high": "error", "medium": "warn"}
_MARKER_NOUNS = {
    "error": "error",
    "request": "failed request",
    "console": "console error",
    "step": "failed step",
    "incident": "incident",
}
_MOST_MARKERS_PRINTED = 200


def heading(summary: Overview, judgement: Judgement | None, clock: Clock, width: int | None = None) -> Line:
    """Identity and counts. Where they do not fit, the least telling pieces go first."""
    tally = Counter[str](
        marker.kind for marker in summary.markers if marker.kind != "step" or marker.level == Level.ERROR
    )
    id_ = summary.id or ""
    length = None if summary.start is None or summary.end is None else max(summary.end - summary.start, 0)
    pieces: list[tuple[int, Span]] = [
        (0, (clip(" ".join(filter(None, (summary.app, summary.release))) or summary.format, 40), "title")),
        (1, (judgement.verdict.upper(), VERDICT_STYLES[judgement.verdict]) if judgement else ("", "")),
        (5, (id_ if width is None or len(id_) <= 16 else f"{id_[:4]}…{id_[-4:]}", "dim")),
        (2, (clock.date(summary.start) if summary.start is not None else "", "")),
        (4, (duration(length) if length else "", "")),
        (3, (counted(summary.event_count, "event") if summary.event_count is not None else "", "")),
        *(
            (6 + rank, (counted(tally[kind], noun), ""))
            for rank, (kind, noun) in enumerate(_MARKER_NOUNS.items())
            if tally[kind]
        ),
    ]
    pieces = [piece for piece in pieces if piece[1][0]]
    while width is not None and len(pieces) > 1 and sum(cell_width(text) + 3 for _, (text, _) in pieces) - 3 > width:
        pieces.remove(max(pieces))
    return line(*[span for _, piece in pieces for span in ((" · ", "dim"), piece)][1:])


def candidate_line(rank: int, candidate: Candidate, *, brief: bool = False) -> Line:
    severity = candidate.severity[:4].replace("medi", "med") if brief else candidate.severity
    style = _SEVERITY_STYLES.get(candidate.severity, "dim")
    return line((f"{rank:>2} ", "dim"), (padded(severity, 5 if brief else 9), style), one_line(candidate.title))


def marker_line(marker: Marker, clock: Clock, *, millis: bool = True) -> Line:
    sign = "›" if marker.kind == "navigation" else LEVEL_SIGNS[marker.level]
    return line(
        (clock.time(marker.t, millis=millis), "dim"), (f" {sign} ", LEVEL_STYLES[marker.level] or "dim"), marker.text
    )


def section(title: str, note: str = "") -> Line:
    return line((title, "title"), *([(f"  {note}", "dim")] if note else []))


def field_lines(
    fields: Iterable[tuple[str, str | Dated]], indent: int = 0, clock: Clock | None = None
) -> Iterator[Line]:
    """Fields without a value are left out."""
    date = (clock or Clock()).date
    listed = [
        (name, value if isinstance(value, str) else value.text.format(date(value.t))) for name, value in fields if value
    ]
    width = min(max((cell_width(name) for name, _ in listed), default=0), 28)
    for name, value in listed:
        label = " " * indent + name + " " * max(width - cell_width(name), 0) + "  "
        yield Line(((label, "dim"), (clip(value, 2000), "")), hang=indent + width + 2, value=value)


def candidate_lines(candidate: Candidate, clock: Clock) -> list[Line]:
    style = _SEVERITY_STYLES.get(candidate.severity, "dim")
    window = " to ".join(clock.time(t, millis=False).strip() for t in candidate.window or ())
    fields = [
        ("message", candidate.message or ""),
        ("frame", candidate.frame or ""),
        *candidate.fields,
        ("window", window),
    ]
    return [
        line((clip(candidate.title, 1000), "bold")),
        line((candidate.severity, style), (f" · {candidate.id} · {clock.stamp(candidate.t)}", "dim")),
        *field_lines(fields, 0, clock),
    ]


def environment_lines(summary: Overview, clock: Clock, indent: int = 0) -> list[Line]:
    identity = [("id", summary.id or ""), ("format", summary.format), ("started", clock.date(summary.start))]
    settings = (
        (name, jsonio.as_text(value) or "unknown")
        for name, value in jsonio.flattened(dict(summary.environment)).items()
    )
    return list(field_lines([*identity, *settings], indent))


def summary_lines(summary: Overview, judgement: Judgement, clock: Clock) -> Iterator[Line]:
    yield heading(summary, judgement, clock)
    yield BLANK
    yield section(f"Candidates ({len(summary.candidates)})", "in the producer's order")
    for rank, candidate in enumerate(summary.candidates, 1):
        number, severity, title = candidate_line(rank, candidate).spans
        yield line(number, (f"{candidate.id} ", "dim"), (f"{clock.time(candidate.t)} ", "dim"), severity, title)
        if rank == 1:
            about = (("message", candidate.message or ""), ("frame", candidate.frame or ""), *candidate.fields)
            yield from field_lines(about, 5, clock)
    yield BLANK
    yield section(f"Markers ({len(summary.markers):,})", f"times in {clock.label()}")
    yield from (line("  ", *marker_line(marker, clock).spans) for marker in summary.markers[:_MOST_MARKERS_PRINTED])
    if len(summary.markers) > _MOST_MARKERS_PRINTED:
        yield line((f"  {len(summary.markers) - _MOST_MARKERS_PRINTED:,} more; --json lists them all", "dim"))
    yield BLANK
    yield section("Environment")
    yield from environment_lines(summary, clock, 2)
