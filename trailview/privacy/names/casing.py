"""Giving capitals to the words that may be names, since a model goes by them and people often do not type them."""

from __future__ import annotations

from trailview.names.tagger import Words
from trailview.privacy.names.lexicon import PARTICLES, Lexicon, is_an_acronym, is_given_name, is_listed, is_of_chat
from trailview.privacy.names.tones import Tone, tone_of

_SHORTEST = 3


def recased(words: Words, lexicon: Lexicon) -> Words:
    """Only rare words, and only for a reason: once it has a capital, the model takes almost any for a name."""
    rare = {position for position, word in enumerate(words) if _is_in_one_case(word) and not lexicon.is_common(word)}
    tone = tone_of(words, lexicon)
    chosen = {position for position in rare if _may_be_a_name_alone(words[position], tone)}
    for position in rare:
        chosen.update(_full_name_at(position, words, rare, tone))
    if 1 in chosen and is_of_chat(words[0]):  # The model expects a sentence to begin with a capital.
        chosen.add(0)
    return tuple(_as_in_a_name(word) if position in chosen else word for position, word in enumerate(words))


def _as_in_a_name(word: str) -> str:
    return word.lower() if word.lower() in PARTICLES else word.title()


def _may_be_a_name_alone(word: str, tone: Tone) -> bool:
    if is_an_acronym(word):
        return False
    if tone is Tone.LABEL:
        return word.isupper() and not word.isascii()
    return is_listed(word) or not word.isascii() or (word.isupper() and tone is Tone.TALK)


def _full_name_at(first: int, words: Words, rare: set[int], tone: Tone) -> range:
    """Two rare words, perhaps around an initial or particles. Empty where there are none."""
    last = first + 1
    if last < len(words) and len(words[last]) == 1 and words[last].isalpha():
        last += 2 if words[last + 1 : last + 2] == (".",) else 1
    while last < len(words) and words[last].lower() in PARTICLES:
        last += 1
    if last not in rare:
        return range(0)
    ends_as_a_name = not is_given_name(words[last]) and (tone is Tone.TALK or is_listed(words[last]))
    is_around_an_initial = last > first + 1 and tone is Tone.TALK
    if is_given_name(words[first]) or ends_as_a_name or is_around_an_initial:
        return range(first, last + 1)
    return range(0)


def _is_in_one_case(word: str) -> bool:
    return len(word) >= _SHORTEST and (word.islower() or word.isupper())
