from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.support.controls import ACTIVE, any_text
from trailview.render.lines import highlighted, layout, line, padded
from trailview.render.styles import Style


@given(any_text, st.integers(1, 30), st.booleans(), st.sampled_from([Style.PLAIN, Style.JSON]))
def test_no_text_can_emit_a_control_or_overflow_its_column(text, width, wrap, style):
    for row in layout(line((text, style), right=[(text[:3], Style.PLAIN)], hang=2), width, wrap=wrap):
        assert not ACTIVE & {character for piece, _ in row for character in piece}
        assert sum(cell_len(piece) for piece, _ in row) <= width


def test_wrapping_wide_text_loses_nothing():
    text = "注文を確定できませんでした ok 注文"
    assert "".join(piece for row in layout(line(text), 7, wrap=True) for piece, _ in row) == text


def shown(source, width, **options):
    return ["".join(text for text, _ in row) for row in layout(source, width, **options)]


def test_the_left_side_is_cut_to_keep_the_right_at_the_edge():
    source = line("a long message", right=[("9 ms", Style.DIM)])
    assert shown(source, 12) == ["a long… 9 ms"]
    assert shown(source, 21) == ["a long message   9 ms"]
    assert shown(source, None) == ["a long message  9 ms"]


def test_wrapping_breaks_between_words_and_indents():
    assert shown(line("one two ", "three", hang=2), 10, wrap=True) == ["one two ", "  three"]


def test_a_column_is_measured_in_cells():
    assert padded("注文確定", 6) == "注文… "
    assert padded("ok", 4) == "ok  "


def test_the_longest_term_is_highlighted_in_any_letter_case():
    spans = highlighted([("a Booking b", Style.DIM)], ["book", "booking", ""])
    assert spans == (("a ", Style.DIM), ("Booking", Style.MATCH), (" b", Style.DIM))
