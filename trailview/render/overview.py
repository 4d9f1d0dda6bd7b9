"""Lines for a bundle as a whole: its heading, candidates, markers and environment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from trailview.model.attachments import Dated, Offer
from trailview.model.events import Level
from trailview.model.overview import Candidate, Marker, MarkerKind, Overview
from trailview.model.verdicts import Judgement, Verdict
from trailview.render.lines import BLANK, Line, Span, cell_width, line, padded
from trailview.render.styles import Style
from trailview.text import jsonio
from trailview.text.inert import inert
from trailview.text.times import Clock, duration
from trailview.text.words import clip, counted, one_line

LEVEL_STYLES = {Level.DEBUG: Style.DIM, Level.INFO: Style.PLAIN, Level.WARN: Style.WARN, Level.ERROR: Style.ERROR}
LEVEL_SIGNS = {Level.DEBUG: " ", Level.INFO: " ", Level.WARN: "!", Level.ERROR: "✖"}
VERDICT_STYLES = {
    Verdict.FAIL: Style.ERROR,
    Verdict.PASS: Style.OK,
    Verdict.UNFINISHED: Style.WARN,
    Verdict.UNKNOWN: Style.WARN,
}
NOTHING_READ = line(("Nothing could be read.", Style.WARN))

_SEVERITY_STYLES = {"critical": Style.ERROR, "high": Style.ERROR, "medium": Style.WARN}
_BRIEF_SEVERITIES = {"medium": "med"}  # The others are cut to their first letters.
_BRIEF_SEVERITY_WIDTH = 4
_SEVERITY_WIDTH = 8
_MARKER_NOUNS = {
    MarkerKind.ERROR: "error",
    MarkerKind.REQUEST: "failed request",
    MarkerKind.CONSOLE: "console error",
    MarkerKind.STEP: "failed step",
    MarkerKind.INCIDENT: "incident",
}
_SEPARATOR = " · "
_LONGEST_NAME = 40
_LONGEST_WHOLE_ID = 16
_LONGEST_TITLE = 1000
_WIDEST_FIELD_NAME = 28
_LONGEST_FIELD_VALUE = 2000
_MOST_MARKERS_PRINTED = 200


# The heading


class _Rank(IntEnum):
    """How telling a piece of the heading is, the most telling first."""

    VERDICT = auto()
    NAME = auto()
    START = auto()
    EVENT_COUNT = auto()
    DURATION = auto()
    ID = auto()
    MARKER_COUNT = auto()


class _Piece(NamedTuple):
    rank: _Rank
    text: str
    style: Style = Style.PLAIN


def heading(overview: Overview, judgement: Judgement | None, clock: Clock, width: int | None = None) -> Line:
    """Identity, verdict and counts. Where they do not fit, the least telling pieces go first."""
    name = " ".join(filter(None, (overview.app, overview.release))) or overview.format
    pieces = [_Piece(_Rank.NAME, clip(name, _LONGEST_NAME), Style.TITLE)]
    if judgement is not None:
        pieces.append(_Piece(_Rank.VERDICT, _verdict_text(judgement), VERDICT_STYLES[judgement.verdict]))
    if overview.id:
        pieces.append(_Piece(_Rank.ID, overview.id if width is None else _short_id(overview.id), Style.DIM))
    pieces += _extent_pieces(overview, clock)
    pieces += _marker_pieces(overview.markers)
    if width is not None:
        pieces = _fitted(pieces, width)
    return _joined(pieces)


def _verdict_text(judgement: Judgement) -> str:
    text = judgement.verdict.upper()
    if judgement.differs_from_recorder:
        return f"{text} (recorder: {judgement.recorder.verdict})"
    return text


def _short_id(whole: str) -> str:
    if len(whole) <= _LONGEST_WHOLE_ID:
        return whole
    return f"{whole[:4]}…{whole[-4:]}"


def _extent_pieces(overview: Overview, clock: Clock) -> Iterator[_Piece]:
    if overview.start is not None:
        yield _Piece(_Rank.START, clock.date(overview.start))
        if overview.end is not None and overview.end > overview.start:
            yield _Piece(_Rank.DURATION, duration(overview.end - overview.start))
    if overview.event_count is not None:
        yield _Piece(_Rank.EVENT_COUNT, counted(overview.event_count, "event"))


def _marker_pieces(markers: Iterable[Marker]) -> Iterator[_Piece]:
    counts = Counter(marker.kind for marker in markers if _is_counted(marker))
    for kind, noun in _MARKER_NOUNS.items():
        if counts[kind]:
            yield _Piece(_Rank.MARKER_COUNT, counted(counts[kind], noun))


def _is_counted(marker: Marker) -> bool:
    """Every step has a marker, but the heading counts only those that failed."""
    return marker.kind is not MarkerKind.STEP or marker.level is Level.ERROR


def _fitted(pieces: list[_Piece], width: int) -> list[_Piece]:
    """The name and the verdict always stay. If even they are too wide, the name is cut."""
    kept = list(pieces)
    while _width_of(kept) > width:
        least_telling = max(reversed(kept), key=lambda piece: piece.rank)
        if least_telling.rank <= _Rank.NAME:
            return _with_name_cut(kept, _width_of(kept) - width)
        kept.remove(least_telling)
    return kept


def _with_name_cut(pieces: list[_Piece], excess: int) -> list[_Piece]:
    name, *others = pieces
    room = max(_width_of([name]) - excess, 1)
    return [name._replace(text=padded(name.text, room)), *others]


def _width_of(pieces: Iterable[_Piece]) -> int:
    return cell_width(inert(_SEPARATOR.join(piece.text for piece in pieces)))


def _joined(pieces: Iterable[_Piece]) -> Line:
    spans: list[Span] = []
    for piece in pieces:
        if spans:
            spans.append((_SEPARATOR, Style.DIM))
        spans.append((piece.text, piece.style))
    return line(*spans)


# Sections and fields


def section(title: str, note: str = "") -> Line:
    if note:
        return line((title, Style.TITLE), (f"  {note}", Style.DIM))
    return line((title, Style.TITLE))


def field_lines(
    fields: Iterable[tuple[str, str | Dated]], indent: int = 0, clock: Clock | None = None
) -> Iterator[Line]:
    """Fields without a value are left out."""
    listed = [(name, _field_text(value, clock)) for name, value in fields if value]
    widest = max((cell_width(name) for name, _ in listed), default=0)
    width = min(widest, _WIDEST_FIELD_NAME)
    for name, value in listed:
        label = " " * indent + name + " " * (width - cell_width(name)) + "  "
        spans = ((label, Style.DIM), (clip(value, _LONGEST_FIELD_VALUE), Style.PLAIN))
        yield Line(spans, hang=indent + width + 2, value=value)


def _field_text(value: str | Dated, clock: Clock | None) -> str:
    if isinstance(value, str):
        return value
    return value.text.format((clock or Clock()).date(value.t))


# Candidates, markers and the environment


def candidate_line(rank: int, candidate: Candidate, *, brief: bool = False) -> Line:
    severity = _brief_severity_span(candidate) if brief else _severity_span(candidate)
    return line(_rank_span(rank), severity, one_line(candidate.title))


def _rank_span(rank: int) -> Span:
    return f"{rank:>2} ", Style.DIM


def _severity_span(candidate: Candidate) -> Span:
    return padded(candidate.severity, _SEVERITY_WIDTH + 1), _severity_style(candidate)


def _brief_severity_span(candidate: Candidate) -> Span:
    word = _BRIEF_SEVERITIES.get(candidate.severity, candidate.severity[:_BRIEF_SEVERITY_WIDTH])
    return padded(word, _BRIEF_SEVERITY_WIDTH + 1), _severity_style(candidate)


def _severity_style(candidate: Candidate) -> Style:
    return _SEVERITY_STYLES.get(candidate.severity, Style.DIM)


def candidate_lines(candidate: Candidate, clock: Clock, *, stack: Sequence[Line] = ()) -> list[Line]:
    window = " to ".join(clock.time(t, millis=False).strip() for t in candidate.window or ())
    whereabouts = f" · {candidate.id} · {clock.stamp(candidate.t)}"
    return [
        line((clip(candidate.title, _LONGEST_TITLE), Style.BOLD)),
        line((candidate.severity, _severity_style(candidate)), (whereabouts, Style.DIM)),
        *stack,
        *field_lines([*_candidate_fields(candidate), ("window", window)], clock=clock),
    ]


def _candidate_fields(candidate: Candidate) -> list[tuple[str, str | Dated]]:
    return [("message", candidate.message or ""), ("frame", candidate.frame or ""), *candidate.fields]


def marker_line(marker: Marker, clock: Clock, *, millis: bool = True) -> Line:
    sign = "›" if marker.kind is MarkerKind.NAVIGATION else LEVEL_SIGNS[marker.level]
    style = LEVEL_STYLES[marker.level] if marker.is_bad else Style.DIM
    return line((clock.time(marker.t, millis=millis), Style.DIM), (f" {sign} ", style), marker.text)


def environment_lines(overview: Overview, clock: Clock, indent: int = 0) -> list[Line]:
    fields = [("id", overview.id or ""), ("format", overview.format), ("started", clock.date(overview.start))]
    for name, value in jsonio.flattened(dict(overview.environment)).items():
        fields.append((name, jsonio.as_text(value) or "unknown"))
    return list(field_lines(fields, indent))


# The summary


def summary_lines(overview: Overview, judgement: Judgement, clock: Clock) -> Iterator[Line]:
    yield heading(overview, judgement, clock)
    yield from _reason_lines(judgement)
    yield BLANK
    yield from _candidates_section(overview.candidates, clock)
    yield BLANK
    yield from _markers_section(overview.markers, clock)
    yield BLANK
    yield section("Environment")
    yield from environment_lines(overview, clock, indent=2)


def _reason_lines(judgement: Judgement) -> Iterator[Line]:
    """Why the verdict is what it is, where the recorder's candidates and markers need not show it."""
    if judgement.verdict is Verdict.UNKNOWN:
        yield NOTHING_READ
    elif judgement.differs_from_recorder and judgement.reason:
        yield line(("Not in the recorder's verdict: ", Style.DIM), (one_line(judgement.reason), Style.ERROR))


def _candidates_section(candidates: Sequence[Candidate], clock: Clock) -> Iterator[Line]:
    yield section(f"Candidates ({len(candidates)})", "in the producer's order")
    for rank, candidate in enumerate(candidates, 1):
        yield line(
            _rank_span(rank),
            (f"{candidate.id} ", Style.DIM),
            (f"{clock.time(candidate.t)} ", Style.DIM),
            _severity_span(candidate),
            one_line(candidate.title),
        )
        if rank == 1:
            yield from field_lines(_candidate_fields(candidate), indent=5, clock=clock)


def _markers_section(markers: Sequence[Marker], clock: Clock) -> Iterator[Line]:
    yield section(f"Markers ({len(markers):,})", f"times in {clock.label()}")
    for marker in markers[:_MOST_MARKERS_PRINTED]:
        yield line("  ", *marker_line(marker, clock).spans)
    left_out = len(markers) - _MOST_MARKERS_PRINTED
    if left_out > 0:
        yield line((f"  {left_out:,} more; --json lists them all", Style.DIM))


def command_lines(offers: Iterable[Offer]) -> Iterator[Line]:
    """The commands among a format's offers, each with its purpose as a shell comment."""
    commands = [offer for offer in offers if offer.purpose]
    if not commands:
        return
    yield BLANK
    yield section("Commands", "trailview runs none of them")
    fields = [(offer.text, f"# {offer.purpose}") for offer in commands]
    yield from field_lines(fields, indent=2)
