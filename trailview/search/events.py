"""Searching whole events, where stacks, bodies and row values are."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.events.fulltext import events_holding, plain_blocks
from trailview.events.index import EventIndex
from trailview.model.json import Json
from trailview.model.progress import Progress
from trailview.search.rows import Hit, Results
from trailview.search.words import EXACT, INSIDE, TYPO, Vocabulary, words_of
from trailview.text import jsonio
from trailview.text.words import one_line

_CONTEXT = 40


class EventSearch:
    """Scans the stored text for each query. A word index of it would outweigh the stream."""

    def __init__(self, index: EventIndex) -> None:
        self._index = index
        self._vocabulary: tuple[int, Vocabulary] | None = None

    def search(self, query: str, limit: int, progress: Progress) -> Results:
        found: set[int] | None = None
        spellings: list[list[str]] = []
        for word in dict.fromkeys(words_of(query) or query.casefold().split()):
            terms = [word]
            holders = self._holding(terms, progress)
            if not holders and (terms := list(self._words(progress).near(word))):
                holders = self._holding(terms, progress)
            spellings.append(terms)
            if not (found := holders if found is None else found & holders):
                break
        grouped: dict[str, list[int]] = {}
        for position, number in enumerate(sorted(found or (), key=self._index.sort_key)):
            if position % 500 == 0:
                progress(position / len(found or ()))
            grouped.setdefault(self._text(number, spellings), []).append(number)
        hits = [self._hit(text, numbers, words_of(query)) for text, numbers in grouped.items()]
        hits.sort(key=lambda hit: -hit.score)
        return Results(tuple(hits[:limit]), len(hits), frozenset(term for terms in spellings for term in terms))

    def _holding(self, terms: list[str], progress: Progress) -> set[int]:
        return events_holding(self._index, lambda text: any(term in text for term in terms), progress)

    def _words(self, progress: Progress) -> Vocabulary:
        if self._vocabulary is None or self._vocabulary[0] != len(self._index):
            words: set[str] = set()
            for _, text in plain_blocks(self._index, progress):
                words.update(word for word in set(words_of(text)) if len(word) < 32 and not word.isdigit())
            self._vocabulary = len(self._index), Vocabulary(words)
        return self._vocabulary[1]

    def _text(self, number: int, spellings: list[list[str]]) -> str:
        """The event's sentence, and then the values that hold the words which it lacks."""
        text = self._index.fact(number).sentence
        for terms in spellings:
            if not any(term in text.casefold() for term in terms):
                snippets = (
                    _snippet(value, term) for value in _texts(self._index.event(number).stored, "") for term in terms
                )
                text += " · " + next(filter(None, snippets), terms[0])
        return text

    def _hit(self, text: str, numbers: list[int], query: list[str]) -> Hit:
        present = words_of(text)
        score = sum(EXACT if word in present else INSIDE if word in text.casefold() else TYPO for word in query)
        score += len(query) > 1 and " ".join(query) in " ".join(present)
        first = self._index.event(numbers[0])
        return Hit(first.t, first.kind, text, len(numbers), score - min(len(text), 999) / 1000, None, numbers)


def _texts(value: Json, key: str) -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _texts(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _texts(member, key)
    else:
        yield f"{key}: {jsonio.as_text(value)}"


def _snippet(text: str, term: str) -> str:
    at = text.casefold().find(term)
    if at < 0:
        return ""
    start, end = max(at - _CONTEXT, 0), at + len(term) + _CONTEXT
    return "…" * (start > 0) + one_line(text[start:end]) + "…" * (end < len(text))


def merged(rows: Results, events: Results, limit: int) -> Results:
    """Both kinds of hit, best first. An event hit that only repeats a row's text is left out."""
    told = {hit.text for hit in rows.hits}
    fresh = [hit for hit in events.hits if hit.text not in told]
    hits = sorted((*rows.hits, *fresh), key=lambda hit: -hit.score)
    return Results(
        tuple(hits[:limit]), rows.total + events.total - (len(events.hits) - len(fresh)), rows.terms | events.terms
    )
