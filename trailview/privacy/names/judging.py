"""From the model's odds for each word, to the names in a passage.

The model has read sentences. Given a label or a log line, it takes any rare word with a capital for a name, so there
it needs a second reason: a name list, words around a full name, or being very sure.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from trailview.names.labels import Category
from trailview.names.tagger import Odds, Words
from trailview.privacy.names.lexicon import (
    PARTICLES,
    Lexicon,
    begins_a_given_name,
    is_an_acronym,
    is_anybodys_name,
    is_given_name,
    is_listed,
    names_a_thing,
)
from trailview.privacy.names.tones import Tone, tone_of

_LIKELY = 0.5
_FAIRLY_SURE = 0.8
_SURE = 0.9
_VERY_SURE = 0.98
_POSSIBLE = 0.3
_LEADS_TO_A_PLACE = ("from", "to", "in", "near")


class Mention(NamedTuple):
    first: int  # The positions of its words in the passage.
    last: int
    category: Category


class Judge:
    """Of one passage, in the case in which the model was shown it."""

    def __init__(self, words: Words, odds: list[Odds], lexicon: Lexicon) -> None:
        self._words = words
        self._odds = [_in_its_sentence(each, before) for each, before in zip(odds, ("", *words), strict=False)]
        self._lexicon = lexicon
        self._tone = tone_of(words, lexicon)

    def mentions(self) -> Iterator[Mention]:
        for run in self._runs():
            person = fmean(self._odds[position].person for position in run)
            place = fmean(self._odds[position].place for position in run)
            words = [self._words[position] for position in run]
            if any(names_a_thing(word) and not is_anybodys_name(word) for word in words):
                continue
            is_initialled = person >= _SURE and self._has_an_initial(run) and bool(self._rare(words))
            if is_initialled or (person >= place and self._is_a_person(words, person + place)):
                yield Mention(self._start_of_name(run), run[-1], Category.PERSON)
            elif place > person and self._is_a_place(words, place):
                yield Mention(run[0], run[-1], Category.PLACE)

    def _runs(self) -> Iterator[list[int]]:
        """The positions of words that may be one name, without the initials and particles between them."""
        telling = [position for position in range(len(self._words)) if not self._is_a_link(position)]
        for can_be_part, group in groupby(telling, key=self._can_be_part):
            run = list(group)
            if can_be_part and any(map(self._is_likely, run)):
                yield run

    def _start_of_name(self, run: list[int]) -> int:
        """In `Ask Ingrid`, the first word has its capital only for being the first."""
        word = self._words[run[0]]
        is_a_verb = run[0] == 0 and word.istitle() and self._lexicon.is_common(word) and not is_anybodys_name(word)
        if is_a_verb and len(run) > 1:
            return run[1]
        return run[0] - 2 if self._has_an_initial(run) else run[0]

    def _has_an_initial(self, run: list[int]) -> bool:
        return run[0] > 1 and self._words[run[0] - 1] == "." and _is_an_initial(self._words[run[0] - 2])

    def _is_a_link(self, position: int) -> bool:
        word = self._words[position]
        if word == "." and position > 0:
            return _is_an_initial(self._words[position - 1])
        return word in PARTICLES or (_is_an_initial(word) and position > 0)

    def _can_be_part(self, position: int) -> bool:
        """A rare or listed word beside a name is the rest of that name, whatever the model takes it for."""
        word = self._words[position]
        if not _may_be_a_name(word):
            return False
        if self._is_likely(position):
            return True
        is_named = word.istitle() and sum(self._odds[position]) >= _LIKELY
        return is_named and (is_listed(word) or not self._lexicon.is_common(word))

    def _is_likely(self, position: int) -> bool:
        """The model takes many a foreign name for a company's."""
        odds = self._odds[position]
        word = self._words[position]
        if odds.person + odds.place >= _LIKELY:
            return True
        is_about_people = self._tone is Tone.TALK or any(each.person >= _LIKELY for each in self._odds)
        is_in_a_name = is_about_people or self._is_followed_by_a_rare_word(position)
        return is_in_a_name and sum(odds) >= _LIKELY and is_given_name(word) and not self._lexicon.is_common(word)

    def _is_followed_by_a_rare_word(self, position: int) -> bool:
        following = (self._words[each] for each in range(position + 1, len(self._words)) if not self._is_a_link(each))
        word = next(following, "")
        return word.istitle() and not self._lexicon.is_common(word)

    def _is_a_person(self, words: list[str], odds: float) -> bool:
        rare = self._rare(words)
        if not rare:
            return odds >= (_SURE if len(words) == 1 else _FAIRLY_SURE) and self._can_be_an_everyday_name(words)
        if self._tone is Tone.TALK or any(map(is_listed, rare)) or not _has_case(rare[0]):
            return True
        if len(words) > 1:
            return self._is_a_full_name(words, odds)
        if self._tone is Tone.SENTENCE:
            return odds >= _SURE
        return begins_a_given_name(rare[0])

    def _is_a_full_name(self, words: list[str], odds: float) -> bool:
        """All by themselves, two words that no list knows are as likely a button in another language."""
        stands_alone = len(self._words) == len(words)
        if stands_alone and not any(map(is_anybodys_name, words)):
            return False
        return len(self._rare(words)) > 1 or odds >= _SURE

    def _can_be_an_everyday_name(self, words: list[str]) -> bool:
        """Such as `Mark Baker`, or `Frank` where someone speaks of him."""
        if len(words) > 1:
            return is_anybodys_name(words[0]) and (self._tone is not Tone.LABEL or is_listed(words[-1]))
        (word,) = words
        return self._tone is Tone.TALK and word.istitle() and is_anybodys_name(word) and not names_a_thing(word)

    def _is_a_place(self, words: list[str], odds: float) -> bool:
        rare = self._rare(words)
        if not rare:
            return odds >= _SURE and self._tone is not Tone.LABEL and len(words) > 1
        if self._tone is Tone.TALK or len(words) > 1:
            return True
        if self._tone is Tone.SENTENCE or self._lexicon.is_well_known(rare[0]) or not rare[0].isascii():
            return odds >= _FAIRLY_SURE
        return odds >= _VERY_SURE

    def _rare(self, words: list[str]) -> list[str]:
        return [word for word in words if _is_rare(word, self._lexicon)]


def _in_its_sentence(odds: Odds, word_before: str) -> Odds:
    """The model has read of towns as football clubs, which nobody moves `to`."""
    if word_before in _LEADS_TO_A_PLACE and odds.place >= _POSSIBLE:
        return odds._replace(place=odds.place + odds.other, other=0)
    return odds


def is_worth_asking(words: Words, lexicon: Lexicon) -> bool:
    """Most of a bundle is not: whatever the model said of it, the `Judge` would refuse."""
    if any(_may_be_a_name(word) and (_is_rare(word, lexicon) or is_anybodys_name(word)) for word in words):
        return True
    telling = [word for word in words if word not in PARTICLES]
    has_two_in_a_row = any(_may_be_a_name(first) and _may_be_a_name(second) for first, second in pairwise(telling))
    return has_two_in_a_row and tone_of(words, lexicon) is not Tone.LABEL


def _is_rare(word: str, lexicon: Lexicon) -> bool:
    if not _has_case(word):
        return True
    return not lexicon.is_common(word) and not is_an_acronym(word)


def _may_be_a_name(word: str) -> bool:
    """It has a capital, or is of a script that has none."""
    return word[0].isalpha() and not word.islower()


def _is_an_initial(word: str) -> bool:
    return len(word) == 1 and word.isupper()


def _has_case(word: str) -> bool:
    return word.lower() != word.upper()
