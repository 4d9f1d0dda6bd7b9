from hypothesis import given
from hypothesis import strategies as st

from trailview.media.text_layout import laid_out
from trailview.model.pictures import Box, TextRun
from trailview.text.cells import cell_width

LETTER = 8
HEIGHT = 16


def run(text, x, y):
    return TextRun(text, Box(x, y, x + LETTER * cell_width(text), y + HEIGHT))


def table(rows, xs, top=0):
    return [run(text, x, top + 24 * number) for number, row in enumerate(rows) for text, x in zip(row, xs, strict=True)]


def lines(runs, width=76):
    return [line.text for line in laid_out(tuple(runs), width)]


def test_a_dialog_keeps_its_shape():
    dialog = [
        run("Save failed", 0, 0),
        run("The disk is full.", 32, 24),
        run("Try again.", 32, 44),
        run("OK", 160, 110),
    ]
    assert lines(dialog) == ["Save failed", "    The disk is full.", "    Try again.", "", "                    OK"]


def test_empty_room_is_given_up_before_a_row_is_folded():
    rows = [("Item", "Count"), ("A rather long name", "12")]
    assert lines(table(rows, [0, 1500]), 25) == ["Item                Count", "A rather long name  12"]


def test_wide_letters_count_twice():
    assert lines(table([("名前", "x"), ("abcd", "y")], [0, 48])) == ["名前  x", "abcd  y"]


def test_a_table_that_is_too_wide_is_folded_in_every_row():
    rows = [("Name", "Address", "Town", "Paid"), ("Ada", "12 Long Meadow Road", "Ely", "no")]
    assert lines(table(rows, [0, 100, 400, 500]), 28) == [
        "Name  Address",
        "    Town  Paid",
        "Ada   12 Long Meadow Road",
        "    Ely   no",
    ]


def test_a_menu_makes_way_for_the_page_beside_it():
    menu = [run("Orders", 0, 0), run("Settings", 0, 36)]
    page = table([("Name", "Address"), ("Ada", "12 Long Meadow Road")], [200, 300])
    assert lines([*menu, *page], 28) == ["Orders", "Settings", "", "Name    Address", "Ada     12 Long Meadow Road"]


def test_no_text_gives_no_lines():
    assert lines([run("", 0, 0)]) == []


@given(
    st.lists(st.tuples(st.integers(1, 90), st.integers(0, 2000), st.integers(0, 300)), max_size=25), st.integers(1, 120)
)
def test_each_run_is_there_once_and_only_a_lone_run_is_too_wide(places, width):
    runs = [run(f"{number}:" + "x" * length, x, y) for number, (length, x, y) in enumerate(places)]
    laid = lines(runs, width)
    assert sorted(" ".join(laid).split()) == sorted(each.text for each in runs)
    assert all(len(line) <= width or " " not in line for line in laid)
