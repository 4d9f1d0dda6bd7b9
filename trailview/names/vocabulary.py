"""A model's tokenizer, asked word by word, which works alike for WordPiece, SentencePiece and BPE."""

from __future__ import annotations

import threading
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

MOST_TOKENS_OF_A_WORD = 10  # The first carries its label, and so many more are enough to go by.
_REMEMBERED_WORDS = 100_000


class Vocabulary:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._lock = threading.Lock()  # A tokenizer cannot be used by two threads at once.
        self._unknown: int = tokenizer.unk_token_id or 0
        self.tokens_of = lru_cache(_REMEMBERED_WORDS)(self._look_up)
        self.is_cased = self.tokens_of("A") != self.tokens_of("a")
        sample = tokenizer("a", return_special_tokens_mask=True)
        own = [position for position, is_special in enumerate(sample["special_tokens_mask"]) if not is_special]
        self.opening: tuple[int, ...] = tuple(sample["input_ids"][: own[0]])
        self.closing: tuple[int, ...] = tuple(sample["input_ids"][own[-1] + 1 :])

    def has(self, word: str) -> bool:
        """Whether the word, in this very case, was frequent enough in the model's reading to be one token."""
        tokens = self.tokens_of(word)
        return len(tokens) == 1 and tokens[0] != self._unknown

    def encode(self, words: Iterable[str]) -> tuple[int, ...]:
        tokens = [token for word in words for token in self.tokens_of(word)]
        return (*self.opening, *tokens, *self.closing)

    def _look_up(self, word: str) -> tuple[int, ...]:
        """Never none, so that each word gets a label."""
        valid = unicodedata.normalize("NFC", word).encode("utf-8", "replace").decode()
        with self._lock:
            tokens = self._tokenizer.encode(f" {valid}", add_special_tokens=False)  # For BPE, a space begins a word.
        return tuple(tokens[:MOST_TOKENS_OF_A_WORD]) or (self._unknown,)
