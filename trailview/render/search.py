"""Lines for search hits."""

from __future__ import annotations

from collections.abc import Collection

from trailview.render.lines import Line, highlighted, line, padded
from trailview.search.rows import Hit
from trailview.text.times import Clock
from trailview.text.words import one_line

_KIND_WIDTH = 12


def hit_line(hit: Hit, terms: Collection[str], clock: Clock, width: int | None = None) -> Line:
    """Within `width`, a long text is shown from just before its first match."""
    text = one_line(hit.text, 600)
    places = [at + len(term) for term in terms if (at := text.lower().find(term)) >= 0]
    if width is not None and places and min(places) > (room := max(width - 34, 10)):
        text = "…" + text[min(places) - room // 2 :]
    return line(
        (f"{clock.time(hit.t)} ", "dim"),
        (padded(hit.kind.removeprefix("backend."), _KIND_WIDTH) + " ", "accent" if hit.kind == "candidate" else "dim"),
        *highlighted([(text, "")], terms),
        right=[(f"×{hit.repeats:,}", "accent")] if hit.repeats > 1 else [],
    )
