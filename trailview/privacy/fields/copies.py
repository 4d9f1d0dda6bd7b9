"""Finding dropped values again in derived files, which cut, quote, lower-case and reflow them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

# Escapes and placeholders part words, and are none themselves.
_WORD = re.compile(r"\\++[nrt]?|%5B[A-Z_-]+\d*%5D|%[0-7][0-9A-Fa-f]|\[[A-Z_-]+(?:-\d+)?\]|(?P<word>[^\W_]+)")
_RUN = 3  # So many words in a row of a longer value are a copy of it.
_SHORTEST_TEXT = 3
_SHORTEST_NUMBER = 5
_SHORTEST_CUT = 6
_CUT_MARKS = ("…", "...")
_AS_A_KEY = re.compile(r"""[\\"'`]*\s?[:=|]\s?[\\"'`]*""")
_ENDS_A_KEY = re.compile(r"""\\*"\s?:|=""")
_WITHIN_A_PHRASE = (" ", "-", "_")

_Words = tuple[str, ...]


class Copy(NamedTuple):
    start: int
    end: int
    value: str


class Copies:
    def __init__(self) -> None:
        self._under_keys: set[tuple[str, str]] = set()
        self._runs: dict[_Words, str] = {}
        self._after_keys: dict[_Words, str] = {}  # Values too short to be known without their key.
        self._keys_of_plain_words: dict[str, set[str]] = {}
        self._beginnings: dict[str, str] = {}

    def add(self, key: str, value: str) -> None:
        if (key, value) in self._under_keys:
            return
        self._under_keys.add((key, value))
        for spelling in {value, unquote(value), quote(value, errors="replace"), json.dumps(value)}:
            words = _folded(_words_in(spelling))
            if len(words) == 1 and words[0].isascii() and words[0].isalpha() and words[0] in value:
                self._keys_of_plain_words.setdefault(words[0], set()).update(_folded(_words_in(key)))
            if _is_telling(words):
                self._add_runs(words, value)
            elif words:
                self._after_keys[(*_folded(_words_in(key))[-1:], *words)] = value

    def _add_runs(self, words: _Words, value: str) -> None:
        for start in range(max(len(words) - _RUN, 0) + 1):
            self._runs.setdefault(words[start : start + _RUN], value)
        if len(words[0]) >= _SHORTEST_CUT or len(words) > 1:
            self._beginnings.setdefault("".join(words)[:_SHORTEST_CUT], value)

    def has(self, key: str, value: str) -> bool:
        return (key, value) in self._under_keys

    def find(self, text: str) -> list[Copy]:
        """In order, with those that overlap made one."""
        if not self._under_keys:
            return []
        merged: list[Copy] = []
        for copy in sorted(self._candidates(text)):
            if merged and copy.start < merged[-1].end:
                merged[-1] = merged[-1]._replace(end=max(copy.end, merged[-1].end))
            else:
                merged.append(copy)
        return merged

    def _candidates(self, text: str) -> Iterator[Copy]:
        matches = _words_in(text)
        words = _folded(matches)
        present = set(words)
        for first in range(len(words)):
            for last in range(first, min(first + _RUN + 1, len(words))):
                run = words[first : last + 1]
                end = matches[last].end()
                if first == last and self._is_an_ordinary_word(matches, first, present):
                    continue
                if value := self._runs.get(run) or self._cut_short(run, text, end):
                    yield Copy(matches[first].start(), _with_cut_word(text, matches, last), value)
                elif last > first and run in self._after_keys and _is_key(text, matches, first):
                    yield Copy(matches[first + 1].start(), end, self._after_keys[run])

    def _is_an_ordinary_word(self, matches: list[re.Match[str]], position: int, present: set[str]) -> bool:
        """A value that is one lower-case word is no copy as a key, or amid a sentence that does not name its field."""
        word = matches[position]
        keys = self._keys_of_plain_words.get(word[0].casefold())
        if keys is None:
            return False
        if _ENDS_A_KEY.match(word.string, word.end()):
            return True
        if not 0 < position < len(matches) - 1 or not keys.isdisjoint(present):
            return False
        before = word.string[matches[position - 1].end() : word.start()]
        after = word.string[word.end() : matches[position + 1].start()]
        return before in _WITHIN_A_PHRASE and after in _WITHIN_A_PHRASE

    def _cut_short(self, run: _Words, text: str, end: int) -> str | None:
        if not text.startswith(_CUT_MARKS, end):
            return None
        letters = "".join(run)
        value = self._beginnings.get(letters[:_SHORTEST_CUT])
        if value and "".join(_folded(_words_in(value))).startswith(letters):
            return value
        return None


def _words_in(text: str) -> list[re.Match[str]]:
    return [match for match in _WORD.finditer(text) if match["word"]]


def _folded(matches: list[re.Match[str]]) -> _Words:
    return tuple(match[0].casefold() for match in matches)


def _is_telling(words: _Words) -> bool:
    letters = "".join(words)
    if not letters.isascii():
        return len(letters) > 1
    return len(letters) >= (_SHORTEST_NUMBER if letters.isdigit() else _SHORTEST_TEXT)


def _is_key(text: str, matches: list[re.Match[str]], position: int) -> bool:
    return bool(_AS_A_KEY.fullmatch(text, matches[position].end(), matches[position + 1].start()))


def _with_cut_word(text: str, matches: list[re.Match[str]], last: int) -> int:
    """Where a run ends, with the next word if the text is cut off in that."""
    if last + 1 < len(matches) and text.startswith(_CUT_MARKS, matches[last + 1].end()):
        return matches[last + 1].end()
    return matches[last].end()
