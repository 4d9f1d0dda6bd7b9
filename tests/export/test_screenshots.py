"""Masking a quote by all of its picture's text."""

from trailview.export.screenshots import masked_quote
from trailview.model.quotes import Ground, Passage, Quote, QuotedLine


def masked(rows, lines, secret, placeholder):
    quote = Quote((Passage(Ground.NEW, tuple(QuotedLine(*line) for line in lines)),), rows)
    (passage,) = masked_quote(quote, lambda text: text.replace(secret, placeholder)).passages
    return [line.text for line in passage.lines]


def test_a_value_is_masked_by_a_label_that_is_not_quoted():
    rows = ("Password: tern42", "Menu Refused")
    assert masked(rows, [("tern42", 0), ("Refused", 1)], "Password: tern42", "Password: [X]") == [
        "Password: [X]",
        "Refused",
    ]


def test_a_row_inside_a_longer_secret_is_left_out():
    inside, outside = masked(("BEGIN", "abc", "END", "Refused"), [("abc", 1), ("Refused", 3)], "BEGIN\nabc\nEND", "[X]")
    assert "left out" in inside and outside == "Refused"
