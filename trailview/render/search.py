"""Lines for search hits."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from trailview.model.overview import CANDIDATE_ROW
from trailview.render.lines import Line, Span, highlighted, line, padded
from trailview.render.styles import Style
from trailview.search.rows import Hit, Results
from trailview.text.times import Clock
from trailview.text.words import counted, one_line

_KIND_WIDTH = 12
_LONGEST_TEXT = 600
_COLUMNS_BESIDE_TEXT = 34  # The time, the kind and the count of repeats.
_LEAST_ROOM = 10


def results_lines(results: Results, clock: Clock) -> Iterator[Line]:
    hits = results.hits
    if not hits:
        return
    for hit in hits:
        yield hit_line(hit, results.terms, clock)
    yield line((f"{len(hits):,} of {counted(results.total, 'hit')}, times in {clock.label(hits[0].t)}", Style.DIM))


def hit_line(hit: Hit, terms: Collection[str], clock: Clock, width: int | None = None) -> Line:
    """Within `width`, a long text is shown from just before its first match."""
    room = None if width is None else width - _COLUMNS_BESIDE_TEXT
    repeats = [(f"×{hit.repeats:,}", Style.ACCENT)] if hit.repeats > 1 else []
    picture = [] if hit.picture is None else [(f"  in {one_line(hit.picture.name)}", Style.ACCENT)]
    return line(
        (f"{clock.time(hit.t)} ", Style.DIM),
        _kind_span(hit.kind),
        *hit_spans(hit, terms, room),
        *picture,
        right=repeats,
    )


def hit_spans(hit: Hit, terms: Collection[str], room: int | None) -> tuple[Span, ...]:
    text = one_line(hit.text, _LONGEST_TEXT)
    if room is not None:
        text = _from_first_match(text, terms, room=max(room, _LEAST_ROOM))
    return highlighted([(text, Style.PLAIN)], terms)


def _kind_span(kind: str) -> Span:
    style = Style.ACCENT if kind == CANDIDATE_ROW else Style.DIM
    if len(kind) > _KIND_WIDTH:
        kind = kind.split(".", 1)[-1]  # The end of a dotted kind tells it from its kin, so the start gives way.
    return padded(kind, _KIND_WIDTH) + " ", style


def _from_first_match(text: str, terms: Collection[str], *, room: int) -> str:
    lowered = text.lower()
    first_end = min((lowered.index(term) + len(term) for term in terms if term in lowered), default=0)
    if first_end <= room:
        return text
    return "…" + text[first_end - room // 2 :]
