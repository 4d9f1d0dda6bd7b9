"""A name spreads in all its spellings, and never into the evidence."""

import pytest

from tests.support.samples import stream_of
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


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("refund for Laura Jensen failed", ["name"]),
        ("left at 9 Mill Road, Leeds LS1 4AB today", ["street address"]),
        ("left at 12-14 Mill Road today", ["street address"]),
        ("left at 4 Acorn Close today", ["street address"]),
        ("Items 3 Save Close", []),
        ("Author: Zoltan Wrzesien <zw@corp.io>", ["email", "name"]),
        ("Billing Support <zw@corp.io>", ["email"]),
        ('{"nameOnCard": "Zoltan Wrzesien"}', ["name"]),
        ("2026-07-03 Elm Street Books", []),
        ("opens 09:30 Elm Street Books", []),
        ("Export CSV took 0 ms in Times New Roman", []),
    ],
)
def test_guesses_in_free_text(cli, folder, text, kinds):
    report = cli.json("audit", folder(stream_of((0, "con", {"msg": text}))), code=1 if kinds else 0)
    assert sorted(finding["kind"] for finding in report["findings"]) == kinds
