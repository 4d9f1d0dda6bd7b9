"""What a text must hold if a query is to find it, typos included. Only such texts need to be indexed."""

from __future__ import annotations

from trailview.files.lines.picking import MAY_BE_DAMAGED, MAY_HIDE_LETTERS, LinePicker
from trailview.search.words import typos_allowed, words_of

_MOST_WORDS = 12
_LONGEST_CUE = 24  # A word's beginning has no more typos than the whole of it.


class Cue:
    """It passes every text with a word that one of `words` may mean, so that an index of those guesses alike."""

    def __init__(self, words: list[str]) -> None:
        pattern = "|".join(_however_misspelt(word[:_LONGEST_CUE], typos_allowed(word)) for word in words)
        self.in_stored_lines = LinePicker(f"(?i:{pattern})|{MAY_HIDE_LETTERS}|{MAY_BE_DAMAGED}")
        self._in_words = LinePicker(pattern)

    def is_in(self, text: str) -> bool:
        return self._in_words.is_in(" ".join(words_of(text)).encode())


def cue_of(query: str) -> Cue | None:
    """None for a query that has no words, or too many."""
    words = list(dict.fromkeys(words_of(query)))
    return Cue(words) if 0 < len(words) <= _MOST_WORDS else None


def _however_misspelt(word: str, typos: int) -> str:
    """Words are letters and digits, which a pattern takes as they are."""
    if typos == 0:
        return word
    if typos == 1:
        return _with_one_typo(word)
    # Two typos leave one half whole, or are one in each. The letter between keeps one swap from touching both.
    middle = len(word) // 2
    first = word[:middle]
    second = word[middle + 1 :]
    return f"{first}|{second}|(?:{_with_one_typo(first)}).(?:{_with_one_typo(second)})"


def _with_one_typo(word: str) -> str:
    forms = []
    for position, letter in enumerate(word):
        before = word[:position]
        after = word[position + 1 :]
        forms.append(f"{before}.?{after}")  # Changed, or left out.
        forms.append(f"{before}.{letter}{after}")  # One too many.
        if after:
            forms.append(f"{before}{after[0]}{letter}{after[1:]}")  # Swapped.
    return "|".join(forms)
