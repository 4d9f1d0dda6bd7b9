"""What the labels of a token classifier mean. Every training set has its own."""

from __future__ import annotations

import re
from enum import Enum, auto


class Category(Enum):
    NOTHING = auto()
    PERSON = auto()
    PLACE = auto()
    OTHER = auto()  # Named, but as something else, such as a company.


_POSITION = re.compile(r"^[BIOELSUM][-_]|[-_][BIOELSU]$")  # Where in a name the word stands.
_LABELS = {
    Category.NOTHING: re.compile("O|OUT|OUTSIDE|NONE"),
    Category.PERSON: re.compile(
        "PERS?|PERSON(?:NAME)?|PRS|PS|PESSOA|PATIENT|STAFF|(?:GIVEN|FIRST|MIDDLE|LAST|SUR|FAMILY|FULL)?NAME(?:STUDENT)?"
    ),
    Category.PLACE: re.compile(
        "LOC|LOCATION|LC|LOCAL|GPE(?:LOC)?|GEO|PLACE|CITY|TOWN|COUNTY|STATE|COUNTRY|STREET|(?:STREET)?ADDRESS"
    ),
}


def category_of(label: str) -> Category:
    bare = re.sub("[^A-Z]", "", _POSITION.sub("", label.upper()))
    for category, pattern in _LABELS.items():
        if pattern.fullmatch(bare):
            return category
    return Category.OTHER
