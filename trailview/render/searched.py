"""Lines for the bundles that a search of many has hit."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.catalog.searching import Finds, Query, Searched
from trailview.render.lines import BLANK, Line, line
from trailview.render.search import hit_line
from trailview.render.styles import Style
from trailview.text.times import Clock
from trailview.text.words import counted

_HITS_PRINTED = 3
_PRINTED_WIDTH = 160  # Of a hit, up to its first match.


def searched_lines(searched: Searched, query: Query, clock: Clock) -> Iterator[Line]:
    identity = searched.entry.identity
    names = " · ".join(filter(None, (identity.user, f"{identity.app} {identity.release}".strip())))
    yield line((clock.date(identity.start), Style.DIM), (f"  {names}", Style.BOLD))
    yield line(searched.entry.path)
    shown = searched.finds.hits[:_HITS_PRINTED]
    for hit in shown:
        told = hit_line(hit, query.terms.texts, clock, _PRINTED_WIDTH)
        yield line("  ", *told.spans, right=told.right)
    if more := more_hits(searched.finds, len(shown)):
        yield line((f"  {more}", Style.DIM))
    yield BLANK


def more_hits(finds: Finds, shown: int) -> str:
    if finds.total is None:
        return "perhaps more"
    return f"{finds.total - shown:,} more" if finds.total > shown else ""


def searched_total(shown: int, count: int, searched: int, damaged: int) -> Line:
    total = f"Found in {count:,} of {counted(searched, 'session')}"
    if shown < count:
        total += f"; {shown:,} shown, the newest first"
    if damaged:
        total += f" · {damaged:,} damaged"
    return line((total, Style.DIM))
