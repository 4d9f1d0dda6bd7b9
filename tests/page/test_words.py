import pytest

from trailview.page.words import shortened


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Write to us", "Write to us"),
        ("Write to ada.lovelace@example.com", "Write to…"),
        ("Card 4242 4242 4242 4242", "Card…"),
        ("保存できませんでした。連絡先はada.lovelace@example.com", "保存できませんでした。連絡先は…"),
    ],
)
def test_a_shortened_text_ends_on_no_half_of_a_value(text, short):
    assert shortened(text, 20) == short
