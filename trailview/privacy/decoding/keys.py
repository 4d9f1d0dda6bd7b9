"""What a JSON key says about the value under it, and about the record that it stands in."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from trailview.model.privacy import PrivacyHints
from trailview.privacy.decoding.escapes import JSON
from trailview.privacy.detectors.api import Meaning, Role
from trailview.privacy.hits import Hit
from trailview.privacy.matching import records
from trailview.privacy.matching.meanings import Vocabulary, words_of

Scan = Callable[[str, Meaning, int], tuple[Hit, ...]]
"""Given text, the meaning of the name that it stands under, and how many layers lie above it."""

# The keys of an object such as {"name": "password", "value": "…"}.
PAIR_NAMES = frozenset(("name", "key", "field", "header", "label", "param", "column", "variable", "Name", "Key"))
_PAIR_VALUES = re.compile(r"(?i)(?:new|old|string|default|current)?_?val(?:ue)?s?|v")
# The keys of a change in a database.
TABLE = "table"
ROWS = ("before", "after", "row")

_ID_LIKE = re.compile(r"[\w.:+-]{0,64}", re.ASCII)
_TRACE_ID_LENGTHS = (16, 32)
_MOST_REMEMBERED = 300_000


class Key(NamedTuple):
    name: str
    meaning: Meaning
    is_pair_value: bool
    is_sensitive: bool  # The key itself, as where addresses are keys.
    bears_on_a_person: bool  # It can show whether its record holds one, or means more if that does.


class Keys(dict[str, Key]):
    """By their spelling in the text. Each is worked out when it is first asked for."""

    def __init__(self, scan: Scan, vocabulary: Vocabulary, hints: PrivacyHints) -> None:
        self._scan = scan
        self._vocabulary = vocabulary
        self._roles = dict.fromkeys(hints.kept_keys, Role.KEPT) | dict.fromkeys(hints.shape_only_keys, Role.SHAPE_ONLY)

    def __missing__(self, raw: str) -> Key:
        name = JSON.decode(raw)
        meaning = self._roles.get(name) or self._vocabulary.meaning_of(name)
        key = Key(
            name,
            meaning,
            bears_on_a_person=_bears_on_a_person(name, meaning),
            is_pair_value=bool(_PAIR_VALUES.fullmatch(name)),
            is_sensitive=bool(self._scan(name, Role.KEY, 1)),
        )
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        self[raw] = key
        return key


def is_time_or_trace_id(raw: str, *, is_bare: bool) -> bool:
    """Under one of the format's kept keys, no rule reads such a value."""
    return (is_bare or len(raw) in _TRACE_ID_LENGTHS) and not raw.strip("0123456789abcdef.")


def under_a_kept_key(raw: str) -> Meaning:
    """What does not look like an id is read as any other text is."""
    return Role.KEPT if _ID_LIKE.fullmatch(raw) else None


def _bears_on_a_person(name: str, meaning: Meaning) -> bool:
    words = words_of(name)
    if name == TABLE or name in ROWS or records.shows_goods(words):
        return True
    return records.may_show_a_person(words, meaning) or records.beside_a_person(words) is not None
