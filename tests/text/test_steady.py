import pytest

from trailview.text.cells import cell_width
from trailview.text.steady import steady


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("⚠\ufe0f!", "⚠ !"),
        ("👨\u200d👩\u200d👧\u200d👦!", "👨!"),
        ("🏳\ufe0f\u200d🌈!", "🏳 !"),
        ("👩🏽\u200d💻👍🏽", "👩👍"),
        ("🇯🇵🇳🇴", "JPNO"),
        ("1\ufe0f\u20e3!", "1 !"),
        ("☰ Menu", "≡  Menu"),
        ("a\u0378b", "a\ufffdb"),
        ("注文 é\u0301 हिन्दी 😀 ✖", "注文 é\u0301 हिन्दी 😀 ✖"),
    ],
)
def test_a_disputed_sequence_becomes_a_plainer_one_of_the_same_width(text, shown):
    assert steady(text) == shown
    assert cell_width(shown) == cell_width(text)


def test_a_joiner_between_letters_takes_no_letter_with_it():
    assert steady("pass\u200dword") == "password"


def test_a_spacing_vowel_sign_has_a_cell():
    assert cell_width("हिन्दी") == 5
