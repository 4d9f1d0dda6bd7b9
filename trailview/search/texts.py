"""A word index over a list of texts, which forgives typos and the order of words."""

from __future__ import annotations

import heapq
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from trailview.model.progress import Progress, no_progress
from trailview.search.words import Meanings, Vocabulary, words_of

PHRASE_BONUS = 1

_LENGTH_PER_POINT = 1000
_LONGEST_COUNTED = _LENGTH_PER_POINT - 1  # So that length only decides between texts whose words score the same.
_SHORTLIST = 300  # How many of the best texts are read again, to look for the query as a phrase.
_STRONG_MARGIN = 2  # A prefix where the best match has the whole word is still strong. A typo is not.
_POSITION_BITS = 32


class Match(NamedTuple):
    position: int
    score: float


class Matches(NamedTuple):
    """The best of `total` matches, best first, and the words that matched."""

    matches: tuple[Match, ...]
    total: int
    terms: frozenset[str]

    def strong(self) -> list[Match]:
        """Those nearly as good as the best. For a list that is narrowed rather than ranked."""
        if not self.matches:
            return []
        weakest = _points(self.matches[0]) - _STRONG_MARGIN
        return [match for match in self.matches if _points(match) >= weakest]


def _points(match: Match) -> int:
    """The score without its length penalty."""
    return int(match.score + 1)


def length_penalty(text: str) -> float:
    """Less than a point, which puts the shorter of two equal matches first."""
    return min(len(text), _LONGEST_COUNTED) / _LENGTH_PER_POINT


def holds_phrase(text: str, words: list[str]) -> bool:
    """Whether there are several words, and they stand side by side in `text`."""
    return len(words) > 1 and " ".join(words) in " ".join(words_of(text))


class TextIndex:
    """Finds texts by their words. Whoever extends one while another thread searches it must lock it."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.texts: list[str] = []
        self._lengths = array("H")
        self._postings: dict[str, array[int]] = {}  # For each word, the positions of the texts that have it.
        self._vocabulary = Vocabulary()
        self.extend(texts)

    def extend(self, texts: Iterable[str]) -> None:
        """Adds all of `texts`, or none if iterating over them raises."""
        added = []
        postings: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        for position, text in enumerate(texts, len(self.texts)):
            added.append(text)
            for word in set(words_of(text)):
                postings[word].append(position)
        self.texts += added
        self._lengths.extend(min(len(text), _LONGEST_COUNTED) for text in added)
        self._add_postings(postings)

    def _add_postings(self, postings: dict[str, array[int]]) -> None:
        if not self._postings:  # The first lot is the large one: a copy of it would raise the peak of memory.
            self._postings = postings
            self._vocabulary.extend(postings)
            return
        self._vocabulary.extend([word for word in postings if word not in self._postings])
        for word, positions in postings.items():
            self._postings.setdefault(word, array("I")).extend(positions)

    def search(
        self, query: str, limit: int, progress: Progress = no_progress, *, text_count: int | None = None
    ) -> Matches:
        """Among the first `text_count` texts, or else all."""
        words = words_of(query)
        if words:
            scores, terms = self._search_words(words, progress)
        else:  # Signs or emoji only.
            signs = query.strip()
            scores = self._search_signs(signs)
            terms = {signs}
        if text_count is not None and text_count < len(self.texts):
            scores = {position: score for position, score in scores.items() if position < text_count}
        best = self._ranked(scores, words, limit)
        return Matches(tuple(best), len(scores), frozenset(terms))

    def _search_signs(self, signs: str) -> dict[int, int]:
        if not signs:
            return {}
        return {position: 1 for position, text in enumerate(self.texts) if signs in text}

    def _search_words(self, words: list[str], progress: Progress) -> tuple[dict[int, int], set[str]]:
        """The score of each text that has all the words, and the terms to highlight in it."""
        as_typed = {word: self._vocabulary.holding(word) for word in words}
        # A word that exists is taken as meant, unless that finds nothing.
        guesses = {word: self._vocabulary.near(word) for word in as_typed if word not in as_typed[word]}
        scores = self._scores(as_typed, guesses, progress)
        if not scores and len(as_typed) > 1:
            guesses = {word: self._vocabulary.near(word) for word in as_typed}
            scores = self._scores(as_typed, guesses, progress)
        terms = set(words)
        for word, guessed in guesses.items():
            terms |= guessed.keys() - as_typed[word].keys()
        return scores, terms

    def _scores(
        self, as_typed: dict[str, Meanings], guesses: dict[str, Meanings], progress: Progress
    ) -> dict[int, int]:
        all_meanings = [guesses.get(word, {}) | found for word, found in as_typed.items()]
        narrowest, *others = sorted(all_meanings, key=len)
        progress(0)
        totals = self._scores_of_word(narrowest)
        for meanings in others:
            if not totals:
                break
            progress(0)
            scores = self._scores_of_word(meanings)
            totals = {position: totals[position] + scores[position] for position in totals.keys() & scores.keys()}
        return totals

    def _scores_of_word(self, meanings: Meanings) -> dict[int, int]:
        scores: dict[int, int] = {}
        for word in sorted(meanings, key=meanings.__getitem__):  # The best meaning comes last, and stays.
            scores.update(dict.fromkeys(self._postings[word], meanings[word]))
        return scores

    def _ranked(self, scores: dict[int, int], words: list[str], limit: int) -> list[Match]:
        lengths = self._lengths

        def rank(position: int) -> int:
            # By score, length and position. One integer compares faster than a tuple, and this runs for every match.
            cost = lengths[position] - _LENGTH_PER_POINT * scores[position]
            return (cost << _POSITION_BITS) + position

        matches = []
        for position in heapq.nsmallest(max(limit, _SHORTLIST), scores, key=rank):
            text = self.texts[position]
            points = scores[position]
            if holds_phrase(text, words):
                points += PHRASE_BONUS
            matches.append(Match(position, points - length_penalty(text)))
        matches.sort(key=lambda match: -match.score)
        return matches[:limit]
