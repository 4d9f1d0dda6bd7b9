"""Whether a passage is something that a person would write. The model can be trusted as far as it is."""

from __future__ import annotations

from enum import Enum, auto

from trailview.names.tagger import Words
from trailview.privacy.names.lexicon import Lexicon

# People use these of people, and programs seldom do. An app says `you` and `we` itself.
_WORDS_OF_TALK = """
i i'm i've i'd i'll me my he she him her his hers who whose said says asked told named wrote met spoke lives lived born
hi hello hey dear thanks regards mr mrs dr wife husband son daughter friend btw fyi imo lol omg pls plz thx
"""
_TALK = frozenset(_WORDS_OF_TALK.split())
_SMALL = frozenset("the a an of and to in at on for from with by is was are were has had have it that this you".split())
_SMALL_WORDS_IN_A_SENTENCE = 2
_PLAIN_WORDS_IN_A_SENTENCE = 3
_SHARE_OF_KNOWN_WORDS = 0.75
_FULL_STOPS = (".", "!", "?")


class Tone(Enum):
    LABEL = auto()  # Or a log line, a bare value, or a language that the model has not read.
    SENTENCE = auto()
    TALK = auto()


def tone_of(words: Words, lexicon: Lexicon) -> Tone:
    distinct = {word.lower().replace("’", "'") for word in words}
    if distinct & _TALK:
        return Tone.TALK
    if len(distinct & _SMALL) >= _SMALL_WORDS_IN_A_SENTENCE or _is_a_sentence_in_any_language(words, lexicon):
        return Tone.SENTENCE
    return Tone.LABEL


def _is_a_sentence_in_any_language(words: Words, lexicon: Lexicon) -> bool:
    """In any that the model has read, that is."""
    plain = [word for word in words if word.islower()]
    if words[-1] not in _FULL_STOPS or len(plain) < _PLAIN_WORDS_IN_A_SENTENCE:
        return False
    return sum(map(lexicon.is_common, plain)) >= _SHARE_OF_KNOWN_WORDS * len(plain)
