"""Faker's lists of given and family names. They are read as text, since importing Faker takes far longer."""

from __future__ import annotations

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from trailview.privacy.detectors.words import is_ordinary

_ASSIGNMENT = re.compile(r"^    (\w+)(?::[^=\n]+)? = ", re.MULTILINE)
_QUOTED_NAME = re.compile(r'"([A-ZÀ-ÞĀ-žА-Я][^\W\d_]{2,})"')


class NameLists(NamedTuple):
    given: frozenset[str]
    family: frozenset[str]
    ordinary_given: frozenset[str]  # Such as `mark`.


@cache
def name_lists() -> NameLists:
    """In lower case, and without ordinary words among the given names."""
    given: set[str] = set()
    family: set[str] = set()
    spec = find_spec("faker")
    files = Path(spec.origin).parent.glob("providers/person/*/__init__.py") if spec and spec.origin else ()
    for file in files:
        _, *pieces = _ASSIGNMENT.split(file.read_text(encoding="utf-8"))
        for title, body in zip(pieces[::2], pieces[1::2], strict=True):
            if "first_" in title or "last_" in title:
                (given if "first_" in title else family).update(map(str.lower, _QUOTED_NAME.findall(body)))
    ordinary = frozenset(filter(is_ordinary, given))
    return NameLists(frozenset(given - ordinary), frozenset(family), ordinary)
