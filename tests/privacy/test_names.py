"""A name spreads in all its spellings, and never into the evidence."""

import pytest

from trailview.model.privacy import Confidence
from trailview.privacy.detectors.people import NAME
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValue, KnownValues
from trailview.privacy.matching.names import name_in_address


@pytest.mark.parametrize(
    ("kind", "value", "text", "expected"),
    [
        (NAME, "Inés Varga", "Varga, Inés is ivarga at /u/ines-varga", ["Varga, Inés", "ivarga", "ines-varga"]),
        (NAME, "Price", "price_cents ?price=2 Price list", []),
        (NAME, "Mark Page", "Hi Mark, mark page.tsx", ["Mark"]),
        (NAMED_BY_USER, "Mark", "Mark in Denmark", ["Mark"]),
        (NAMED_BY_USER, "Inés", "to Ine\u0301s", ["Ine\u0301s"]),
    ],
)
def test_where_a_value_spreads(kind, value, text, expected):
    known = KnownValues([KnownValue(value, kind, Confidence.MEDIUM)])
    assert [hit.value for hit in known.find(text)] == expected


def test_only_a_persons_address_spells_a_name():
    assert name_in_address("ines.varga@mail.test") == "Ines Varga"
    assert name_in_address("test.user@mail.test") is None
