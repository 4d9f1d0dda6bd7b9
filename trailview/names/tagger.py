"""Asking a token classifier about many sentences: in batches, and through overlapping windows where they are long."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from trailview.model.progress import Progress, no_progress
from trailview.names.labels import Category
from trailview.names.vocabulary import MOST_TOKENS_OF_A_WORD, Vocabulary

Words = tuple[str, ...]

_MOST_TOKENS = 512
_MARGINS_IN_A_WINDOW = 6
_TOKENS_IN_A_BATCH = 512  # Larger ones are no faster on a CPU, and take longer to cancel.
_DECIMALS = 2  # The last ones depend on the size of the batch.


class Odds(NamedTuple):
    """That a word is part of the name of each. What is left to 1 is for its being no name."""

    person: float
    place: float
    other: float


class _Window(NamedTuple):
    words: Words
    own: slice  # The words around these are context, and have their own windows.


class Tagger:
    def __init__(self, network: Any, vocabulary: Vocabulary, categories: list[Category], *, most_tokens: int) -> None:
        """`categories` has one for each of the network's labels."""
        self.vocabulary = vocabulary
        self._network = network
        self._categories = categories
        room = min(most_tokens, _MOST_TOKENS) - len(vocabulary.encode(()))
        self._words_in_a_window = max(room // MOST_TOKENS_OF_A_WORD, 1)

    def tag(self, sentences: Sequence[Words], progress: Progress = no_progress) -> list[list[Odds]]:
        """For each sentence, the odds of each word."""
        windows = [list(self._windows(sentence)) for sentence in sentences]
        odds = self._odds_of({window.words for several in windows for window in several}, progress)
        return [[each for window in several for each in odds[window.words][window.own]] for several in windows]

    def _windows(self, sentence: Words) -> Iterator[_Window]:
        if len(sentence) <= self._words_in_a_window:
            yield _Window(sentence, slice(None))
            return
        margin = self._words_in_a_window // _MARGINS_IN_A_WINDOW
        step = self._words_in_a_window - 2 * margin
        for start in range(0, len(sentence), step):
            before = min(start, margin)
            yield _Window(sentence[start - before : start + step + margin], slice(before, before + step))

    def _odds_of(self, windows: Iterable[Words], progress: Progress) -> dict[Words, list[Odds]]:
        tokens = {words: self.vocabulary.encode(words) for words in windows}
        total = sum(map(len, tokens.values()))
        done = 0
        odds = {}
        for batch in _batches(tokens):
            progress(done / total)
            rows = [tokens[words] for words in batch]
            for words, by_token in zip(batch, self._classify(rows), strict=True):
                odds[words] = list(self._by_word(words, by_token))
            done += sum(map(len, rows))
        return odds

    def _classify(self, rows: list[tuple[int, ...]]) -> list[list[list[float]]]:
        """By row, token and label."""
        import torch  # Of the extra, and loaded with the network.

        with torch.inference_mode():
            logits = self._network(input_ids=torch.tensor(rows)).logits
            shares: list[list[list[float]]] = logits.softmax(dim=-1).tolist()
        return shares

    def _by_word(self, words: Words, by_token: list[list[float]]) -> Iterator[Odds]:
        position = len(self.vocabulary.opening)
        for word in words:
            shares = by_token[position]
            yield Odds(
                person=self._share_of(Category.PERSON, shares),
                place=self._share_of(Category.PLACE, shares),
                other=self._share_of(Category.OTHER, shares),
            )
            position += len(self.vocabulary.tokens_of(word))

    def _share_of(self, wanted: Category, by_label: list[float]) -> float:
        pairs = zip(self._categories, by_label, strict=True)
        return round(sum(share for category, share in pairs if category is wanted), _DECIMALS)


def _batches(tokens: dict[Words, tuple[int, ...]]) -> Iterator[list[Words]]:
    """Each of one length, so that nothing is padded, and no answer depends on its neighbours."""
    in_order = sorted(tokens, key=lambda words: (len(tokens[words]), words))
    for length, group in groupby(in_order, key=lambda words: len(tokens[words])):
        alike = list(group)
        size = max(_TOKENS_IN_A_BATCH // length, 1)
        for start in range(0, len(alike), size):
            yield alike[start : start + size]
