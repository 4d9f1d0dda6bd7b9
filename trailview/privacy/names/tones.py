"""Whether a passage is something that a person would write. The model can be trusted as far as it is."""

from __future__ import annotations

from enum import Enum, auto

from trailview.names.tagger import Words

# People use these of people, and programs seldom do. An app says `you` and `we` itself.
_WORDS_OF_TALK = """
i i'm i've i'd i'll me my he she him her his hers who whose said says asked told named wrote met spoke lives lived born
hi hello hey dear thanks regards mr mrs dr wife husband son daughter friend
"""
_TALK = frozenset(_WORDS_OF_TALK.split())
_SMALL = frozenset("the a an of and to in at on for from with by is was are were has had have it that this you".split())
_SMALL_WORDS_IN_A_SENTENCE = 2


class Tone(Enum):
    LABEL = auto()  # Or a log line, a bare value, or a language other than English.
    SENTENCE = auto()
    TALK = auto()


def tone_of(words: Words) -> Tone:
    distinct = {word.lower().replace("’", "'") for word in words}
    if distinct & _TALK:
        return Tone.TALK
    if len(distinct & _SMALL) >= _SMALL_WORDS_IN_A_SENTENCE:
        return Tone.SENTENCE
    return Tone.LABEL
