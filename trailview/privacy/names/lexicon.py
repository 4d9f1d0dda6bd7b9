"""What is known of a word by itself, from the model's vocabulary and from the name lists."""

from __future__ import annotations

import re
from functools import cache

from trailview.names.vocabulary import Vocabulary
from trailview.privacy.detectors.name_lists import name_lists
from trailview.privacy.detectors.words import is_ordinary

_PARTS = re.compile(r"[-'’]|(?<=[a-z]{2})(?=[A-Z])")
_ENDINGS = ("s", "es", "ed", "d", "ing", "er", "ly", "able")
_SHORTEST_STEM = 4
_SHORTEST_BEGINNING = 4
_LONGEST_ACRONYM = 4

# The model has read news, in which these are people and towns.
_SOFTWARE = """
alpine angular ansible apache apollo arial athena aurora azure babel brotli calibri cassandra celery chromium consolas
cordova cupertino cypress darwin debian django electron erlang fedora firefox gatsby gecko grafana haskell helvetica
heroku hugo jasmine java jekyll jenkins jest jira kafka karma kibana kotlin laravel linux lodash maven menlo mocha mongo
mozilla nginx okta pascal perl phoenix postgres prisma prometheus redis redux roboto scala segoe selenium sentry sinatra
sonoma svelte symfony tahoma tomcat twilio ubuntu ventura vercel verdana vite vivaldi vue webkit winston zod
"""
_CALENDAR = """
mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday jan feb mar apr jun jul aug sep
sept oct nov dec january february march april may june july august september october november december utc gmt
"""
_LANGUAGES = """
català čeština dansk deutsch español français italiano magyar nederlands norsk polski português română suomi svenska
türkçe ελληνικά русский українська
"""
_COMPANIES = "corp gmbh inc llc ltd plc"
_OF_A_THING = frozenset((_SOFTWARE + _CALENDAR + _LANGUAGES + _COMPANIES).split())
_OF_CHAT = frozenset("afaik asap btw fyi haha imo lol omg ping pls plz thx".split())
PARTICLES = frozenset("van von de der den del della di da do dos du la le bin ibn al el ter ten upon am".split())


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def is_common(self, word: str) -> bool:
        """Whether it is also an everyday word, as `Save` and `Baker` are, or is made of such, as `MenuBar` is."""
        return all(self._is_common_part(part.lower()) for part in _PARTS.split(word))

    def is_well_known(self, word: str) -> bool:
        """Whether the model has often read it with a capital, as it has the names of countries and cities."""
        return self._vocabulary.has(word.title())

    def _is_common_part(self, word: str) -> bool:
        if is_ordinary(word) or word in _OF_A_THING or word in _OF_CHAT:
            return True
        if self._vocabulary.is_cased and self._vocabulary.has(word):  # An uncased one has `john` as well.
            return True
        if is_listed(word) or (self._vocabulary.is_cased and self.is_well_known(word)):
            return False
        return any(map(self._vocabulary.has, _stems(word)))


def is_given_name(word: str) -> bool:
    return _first_part(word) in name_lists().given


def is_listed(word: str) -> bool:
    """As a given name or a family name."""
    return is_given_name(word) or _first_part(word) in name_lists().family


def is_anybodys_name(word: str) -> bool:
    """Even if it is far more often just a word."""
    return (is_listed(word) or word.lower() in name_lists().ordinary_given) and not is_of_chat(word)


def is_of_chat(word: str) -> bool:
    return word.lower() in _OF_CHAT


def is_an_acronym(word: str) -> bool:
    return word.isupper() and len(word) <= _LONGEST_ACRONYM


def begins_a_given_name(word: str) -> bool:
    """As what has been typed so far does."""
    return word.lower() in _beginnings()


def names_a_thing(word: str) -> bool:
    """Software, a font, a day, a month, a language or a company."""
    return word.lower() in _OF_A_THING


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(name[:end] for name in name_lists().given for end in range(_SHORTEST_BEGINNING, len(name)))


def _first_part(word: str) -> str:
    return word.lower().partition("-")[0]


def _stems(word: str) -> list[str]:
    stems = [word.removesuffix(ending) for ending in _ENDINGS]
    return [word, *(stem for stem in stems if len(stem) >= _SHORTEST_STEM)]
