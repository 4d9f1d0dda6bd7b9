"""A word index over search rows, with repeats of one text kept once."""

from __future__ import annotations

import heapq
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import isnan, nan
from typing import NamedTuple

from trailview.model.overview import SearchRow
from trailview.model.progress import Progress, no_progress
from trailview.search.words import Vocabulary, words_of
from trailview.text.times import whole

_RERANKED = 300


class Hit(NamedTuple):
    """One matching text. `t` and `kind` are those of the first of the `repeats` rows that have it."""

    t: float | None
    kind: str
    text: str
    repeats: int
    score: float = 0
    group: int | None = None
    events: Sequence[int] = ()


class Results(NamedTuple):
    """The best of `total` hits, and the words that matched."""

    hits: tuple[Hit, ...]
    total: int
    terms: frozenset[str] = frozenset()


class Occurrence(NamedTuple):
    """Where a hit leads: to `ref`, or else to the `nth` event of that time and kind."""

    t: float | None
    kind: str
    nth: int
    ref: str | None


class RowIndex:
    def __init__(self, rows: Iterable[SearchRow], progress: Progress = no_progress) -> None:
        self._times, self._groups, self._kinds = array("d"), array("I"), []
        self._refs: dict[int, str] = {}
        self._first_rows, self._counts = array("I"), array("I")
        postings: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        groups: dict[str, int] = {}
        kinds: dict[str, str] = {}
        for row, (t, kind, text, ref) in enumerate(rows):
            group = groups.get(text)
            if group is None:
                group = groups[text] = len(groups)
                self._first_rows.append(row)
                self._counts.append(0)
                for word in set(words_of(text)):
                    postings[word].append(group)
            self._counts[group] += 1
            self._times.append(nan if t is None else t)
            self._groups.append(group)
            self._kinds.append(kinds.setdefault(kind, kind))
            if ref is not None:
                self._refs[row] = ref
        progress(1)
        self._texts, self._postings = list(groups), postings
        groups.clear()  # Before the vocabulary is built, to keep the peak down.
        self._lengths = array("H", (min(len(text), 999) for text in self._texts))
        self._vocabulary = Vocabulary(self._postings)

    def search(self, query: str, limit: int, progress: Progress = no_progress) -> Results:
        words = list(dict.fromkeys(words_of(query)))
        if not words:  # Signs or emoji only.
            sign = query.strip()
            return self._best(
                {group: 1 for group, text in enumerate(self._texts) if sign and sign in text}, sign, {sign}, limit
            )
        meanings = [self._vocabulary.holding(word) for word in words]
        # A word that exists is taken as meant, unless that finds nothing.
        guessed = [
            self._vocabulary.near(word) | found if word not in found else found
            for word, found in zip(words, meanings, strict=True)
        ]
        scores = self._scores(guessed, progress)
        if not scores and len(words) > 1:
            guessed = [self._vocabulary.near(word) | found for word, found in zip(words, meanings, strict=True)]
            scores = self._scores(guessed, progress)
        terms = {
            *words,
            *(term for guess, found in zip(guessed, meanings, strict=True) for term in guess.keys() - found.keys()),
        }
        return self._best(scores, query, terms, limit)

    def _scores(self, meanings: list[dict[str, int]], progress: Progress) -> dict[int, int]:
        totals: dict[int, int] | None = None
        for found in sorted(meanings, key=len):
            progress(0)
            scores: dict[int, int] = {}
            for word in sorted(found, key=found.__getitem__):
                scores.update(dict.fromkeys(self._postings[word], found[word]))
            totals = (
                scores
                if totals is None
                else {group: totals[group] + scores[group] for group in totals.keys() & scores.keys()}
            )
            if not totals:
                break
        return totals or {}

    def _best(self, scores: dict[int, int], query: str, terms: set[str], limit: int) -> Results:
        lengths, phrase = self._lengths, " ".join(words_of(query))
        shortlist = heapq.nsmallest(
            max(limit, _RERANKED), scores, key=lambda group: (lengths[group] - 1000 * scores[group] << 32) + group
        )
        hits = []
        for group in shortlist:
            row, text = self._first_rows[group], self._texts[group]
            score = scores[group] + (" " in phrase and phrase in " ".join(words_of(text))) - lengths[group] / 1000
            hits.append(Hit(self._time(row), self._kinds[row], text, self._counts[group], score, group))
        hits.sort(key=lambda hit: -hit.score)
        return Results(tuple(hits[:limit]), len(scores), frozenset(terms))

    def occurrence(self, group: int, repeat: int) -> Occurrence:
        row = next(row for count, row in enumerate(_positions(self._groups, group)) if count == repeat)
        kind = self._kinds[row]
        same_time = () if isnan(self._times[row]) else _positions(self._times, self._times[row])
        nth = sum(earlier < row and self._kinds[earlier] == kind for earlier in same_time)
        return Occurrence(self._time(row), kind, nth, self._refs.get(row))

    def _time(self, row: int) -> float | None:
        return None if isnan(self._times[row]) else whole(self._times[row])


def _positions(values: Sequence[float], wanted: float) -> Iterator[int]:
    position = -1
    while True:
        try:
            position = values.index(wanted, position + 1)
        except ValueError:
            return
        yield position
