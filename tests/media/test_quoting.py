"""Which lines of a screenshot are quoted."""

from tests.support.picture_text import text_at, text_of
from trailview.media.quoting import quote_from
from trailview.model.quotes import Ground

ORDERS = [f"Order {number} of the ferry books" for number in range(100, 130)]


def quoted(text, earlier=None):
    passages = quote_from(text, earlier).passages
    return {passage.ground: [line.text for line in passage.lines] for passage in passages}


def test_what_is_new_leads_though_ocr_reads_the_rest_differently():
    before = text_at(("File Edit View", 0, 0), ("Am ount of the booking", 0, 20), ("Invoice 1007 books", 0, 40))
    after = text_at(
        ("File", 0, 0),
        ("Edit View", 50, 0),
        ("X", 400, 0),
        ("Amount of the bookinq", 0, 20),
        ("lnvoice 1O07 books", 0, 40),
        ("Tray 2 is empty", 300, 40),
        ("OK", 300, 80),
    )
    assert quoted(after, before) == {Ground.NEW: ["Tray 2 is empty", "OK"]}
    assert quote_from(after, before).left_out == 3


def test_another_number_is_new():
    assert quoted(text_of(["Seats left on board 13"]), text_of(["Seats left on board 12"])) == {
        Ground.NEW: ["Seats left on board 13"]
    }


def test_an_error_is_not_crowded_out_by_other_new_lines():
    text = text_of([*ORDERS, "", "Saving failed"])
    assert quoted(text, text_of(["Sign in"])) == {Ground.NEW: [*ORDERS[:7], "Saving failed"]}
    assert quote_from(text, text_of(["Sign in"])).left_out == 23


def test_an_error_that_was_there_before_follows_what_is_new():
    before = text_of(["10:35", "", "Saving failed"])
    after = text_of(["10:36", "", "Saving failed"])
    assert quoted(after, before) == {Ground.NEW: ["10:36"], Ground.ALARMING: ["Saving failed"]}


def test_without_an_earlier_picture_a_wrapped_error_is_quoted_whole():
    message = ["The file on the share", "could not be opened by", "this account."]
    assert quoted(text_of([*ORDERS, "", *message])) == {Ground.ALARMING: message}


def test_a_dialog_is_known_by_its_button():
    text = text_of([*ORDERS, *[""] * 6, "Drucker ohne Papier", "", "OK"])
    assert quoted(text) == {Ground.ALARMING: ["Drucker ohne Papier", "OK"]}


def test_else_the_first_lines_are_quoted():
    assert quoted(text_of(ORDERS), text_of(ORDERS)) == {Ground.FIRST: ORDERS[:8]}
    assert quoted(()) == {}
