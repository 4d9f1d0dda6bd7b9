"""Searching whole events, where stacks, bodies and row values are."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.events.fulltext import events_holding, plain_blocks
from trailview.events.index import EventIndex
from trailview.model.json import Json
from trailview.model.progress import Progress, reporting
from trailview.search.rows import Hit, Results
from trailview.search.texts import PHRASE_BONUS, holds_phrase, length_penalty
from trailview.search.words import EXACT, INSIDE, TYPO, Vocabulary, words_of
from trailview.text import jsonio
from trailview.text.colours import without_colours
from trailview.text.words import one_line

_SNIPPET_CONTEXT = 40
_LONGEST_WORD = 31  # Longer runs of letters are hashes and tokens, which nobody mistypes.

_Spellings = list[str]
"""One word of the query as it was typed, or else the words that it may be a typo of."""


class EventSearch:
    """Scans the stored text for each query. A word index of it would outweigh the stream."""

    def __init__(self, index: EventIndex) -> None:
        self._index = index
        self._vocabulary = Vocabulary()
        self._events_in_vocabulary = 0

    def search(self, query: str, limit: int, progress: Progress) -> Results:
        words = words_of(query)
        found, all_spellings = self._holding_all(words or query.casefold().split(), progress)
        groups: dict[str, list[int]] = {}
        for number in reporting(sorted(found, key=self._index.sort_key), progress):
            groups.setdefault(text_with_values(self._index, number, all_spellings), []).append(number)
        hits = [self._hit(text, numbers, words) for text, numbers in groups.items()]
        hits.sort(key=lambda hit: -hit.score)
        return Results(tuple(hits[:limit]), len(hits), frozenset().union(*all_spellings))

    def _holding_all(self, words: list[str], progress: Progress) -> tuple[set[int], list[_Spellings]]:
        found: set[int] = set()
        all_spellings: list[_Spellings] = []
        for word in dict.fromkeys(words):
            holders, spellings = self._holding_word(word, progress)
            found = found & holders if all_spellings else holders
            all_spellings.append(spellings)
            if not found:
                break
        return found, all_spellings

    def _holding_word(self, word: str, progress: Progress) -> tuple[set[int], _Spellings]:
        holders = self._holding_any([word], progress)
        if holders:
            return holders, [word]
        guesses = list(self._current_vocabulary(progress).near(word))
        if not guesses:
            return set(), []
        return self._holding_any(guesses, progress), guesses

    def _holding_any(self, terms: list[str], progress: Progress) -> set[int]:
        return events_holding(self._index, lambda text: any(term in text for term in terms), progress)

    def _current_vocabulary(self, progress: Progress) -> Vocabulary:
        if self._events_in_vocabulary != len(self._index):
            words: set[str] = set()
            for _, text in plain_blocks(self._index, progress):
                words.update(word for word in set(words_of(text)) if len(word) <= _LONGEST_WORD and not word.isdigit())
            self._vocabulary = Vocabulary(words)
            self._events_in_vocabulary = len(self._index)
        return self._vocabulary

    def _hit(self, text: str, numbers: list[int], words: list[str]) -> Hit:
        first = self._index.event(numbers[0])
        return Hit(first.t, first.kind, text, repeats=len(numbers), score=_score(text, words), events=numbers)


def text_with_values(index: EventIndex, number: int, all_spellings: list[_Spellings]) -> str:
    """The event's sentence, and then the values that hold the words which it lacks."""
    text = index.fact(number).sentence
    for spellings in all_spellings:
        if not any(term in text.casefold() for term in spellings):
            text += " · " + _first_snippet(index.event(number).stored, spellings)
    return text


def _score(text: str, words: list[str]) -> float:
    """On the scale of `TextIndex`, so that both kinds of hit can be merged."""
    present = words_of(text)
    points = 0
    for word in words:
        if word in present:
            points += EXACT
        elif word in text.casefold():
            points += INSIDE
        else:
            points += TYPO
    if holds_phrase(text, words):
        points += PHRASE_BONUS
    return points - length_penalty(text)


def _first_snippet(stored: Json, spellings: _Spellings) -> str:
    for text in _labelled_values(stored, ""):
        for term in spellings:
            at = text.casefold().find(term)
            if at >= 0:
                return _snippet(text, at - _SNIPPET_CONTEXT, at + len(term) + _SNIPPET_CONTEXT)
    return spellings[0]


def _labelled_values(value: Json, key: str) -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _labelled_values(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _labelled_values(member, key)
    else:
        yield f"{key}: {without_colours(jsonio.as_text(value))}"


def _snippet(text: str, start: int, end: int) -> str:
    snippet = one_line(text[max(start, 0) : end])
    if start > 0:
        snippet = "…" + snippet
    if end < len(text):
        snippet += "…"
    return snippet


def merged(rows: Results, events: Results, limit: int) -> Results:
    """Both kinds of hit, best first. An event hit that only repeats a row's text is left out."""
    row_texts = {hit.text for hit in rows.hits}
    fresh = [hit for hit in events.hits if hit.text not in row_texts]
    repeated = len(events.hits) - len(fresh)
    hits = sorted([*rows.hits, *fresh], key=lambda hit: -hit.score)
    return Results(tuple(hits[:limit]), rows.total + events.total - repeated, rows.terms | events.terms)
