"""What goes to the model. None of this needs one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trailview.privacy.names.passages import passages_in


def shown(text):
    return [" ".join(passage.words) for passage in passages_in(text)]


@pytest.mark.parametrize(
    "text",
    [
        "https://shop.test/Berlin/Anna?to=Oslo",
        "    at Object.render (Anna.js:12:7)",
        '  File "app.py", line 3, in Anna',
        "const Anna = load Berlin",
        "each(anna) { return Oslo }",
        "font-family: Helvetica Neue, Georgia",
        "a:hover { color: Navy; top: 0 }",
        "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Safari/537.36",
        "ses_20260101_Anna 5425a4ebae2b7c1b userName red-ui-button",
        "Europe/Berlin",
        "(UTC+01:00) Amsterdam, Berlin, Rome",
        "W. Europe Standard Time",
        "[NAME-1] [REDACTED]",
        "12.5",
    ],
)
def test_what_is_no_prose(text):
    assert shown(text) == []


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("Ingrid", ["Ingrid"]),
        ("| 12 ms | Ingrid Solberg | Oslo |", ["ms", "Ingrid Solberg", "Oslo"]),
        ("<td>Ingrid</td><td class='a'>Oslo</td>", ["Ingrid", "Oslo"]),
        ('user="Ingrid Solberg" level=3', ['Ingrid Solberg "']),
        ("O'Hara's order 1,204 at https://a.test/x failed", ["O'Hara 's order 0 at - failed"]),
        ("Jose\u0301 Smith-Ruiz", ["Jose\u0301 Smith-Ruiz"]),
        ("山田さん", ["山 田 さ ん"]),
    ],
)
def test_what_is(text, passages):
    assert shown(text) == passages


@given(st.lists(st.sampled_from(["Anna", "ab", " ", "-", ".", ":", "/", "=", "(", "{0}", " {1} ", "#{1}:"])))
def test_digits_and_hashes_change_nothing(pieces):
    template = "".join(pieces)
    assert list(passages_in(template.format(10, "0abcdef1"))) == list(passages_in(template.format(97, "deadbe3f")))
