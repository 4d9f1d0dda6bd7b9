"""Looking inside many bundles for the same words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from trailview.catalog.entries import Entry
from trailview.catalog.readings import Opener, damage_in
from trailview.catalog.workers import Task, Trouble, in_order, processes_for
from trailview.errors import TrailviewError
from trailview.formats.walking import Found
from trailview.model.overview import PAGE_ROW, SearchRow
from trailview.model.progress import Progress
from trailview.search.rows import Hit
from trailview.search.terms import Terms, split_query
from trailview.text.words import clip

_MOST_HITS = 20  # Of one bundle.
_MOST_ROWS = 10_000
_LONGEST_TEXT = 2000


class Query(NamedTuple):
    text: str
    in_whole_events: bool = False

    @property
    def terms(self) -> Terms:
        return Terms(split_query(self.text))

    def check(self) -> None:
        if not split_query(self.text):
            raise TrailviewError("the query is empty; give a word to look for")


class Finds(NamedTuple):
    """In one bundle."""

    hits: tuple[Hit, ...] = ()  # What the user did or saw comes first.
    total: int | None = None  # None where the search stopped at the first.
    damage: str = ""


class Searched(NamedTuple):
    entry: Entry  # With the damage that was met.
    finds: Finds


def search_each(
    listed: Sequence[Entry], query: Query, opener: Opener, progress: Progress, *, in_full: int
) -> Iterator[Searched]:
    """Every entry, in order. Once `in_full` of them have hits, the search of the others ends at their first."""
    with_hits = 0

    def tasks() -> Iterator[Task[Finds]]:
        for entry in listed:
            yield Task(entry.found, partial(_search, opener, query, is_thorough=with_hits < in_full))

    for number, answer in in_order(tasks(), len(listed), processes_for(len(listed)), progress):
        finds = Finds(damage=answer.cause) if isinstance(answer, Trouble) else answer
        with_hits += bool(finds.hits)
        entry = listed[number]
        yield Searched(entry._replace(problem=entry.problem or finds.damage), finds)


def _search(opener: Opener, query: Query, found: Found, progress: Progress, *, is_thorough: bool) -> Finds:
    bundle = opener.open(found)
    holding = bundle.rows_holding(query.terms, progress, whole_events=query.in_whole_events)
    most = _MOST_ROWS if is_thorough else 1
    rows = list(islice(holding, most))
    hits = _folded(_one_for_each_event(rows))
    total = len(hits) if len(rows) < most else None
    return Finds(tuple(hits[:_MOST_HITS]), total, damage_in(bundle))


def _one_for_each_event(rows: Sequence[SearchRow]) -> list[SearchRow]:
    """An action can have the recorder's row, trailview's, and one with its control's name. The last is the best."""
    own = list({row.ref: row for row in rows if _names_an_event(row)}.values())
    told = {(row.t, row.kind) for row in own}
    others = [row for row in rows if not _names_an_event(row) and (row.t, row.kind) not in told]
    return own + sorted(others, key=lambda row: row.kind != PAGE_ROW)


def _names_an_event(row: SearchRow) -> bool:
    return (row.ref or "").startswith("@")


def _folded(rows: Iterable[SearchRow]) -> list[Hit]:
    hits: dict[str, Hit] = {}
    for row in rows:
        hit = hits.get(row.text) or Hit(row.t, row.kind, clip(row.text, _LONGEST_TEXT), repeats=0)
        hits[row.text] = hit._replace(repeats=hit.repeats + 1)
    return list(hits.values())
