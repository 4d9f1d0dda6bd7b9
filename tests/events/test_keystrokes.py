import pytest

from trailview.events.keystrokes import Keystroke, masked_later


@pytest.mark.parametrize(
    ("values", "leaks"),
    [
        (["a", "ab", "***"], {0: "ab", 1: "ab"}),
        (["a", "ab", "abc"], {}),
        (["ab", "", "***"], {}),
        (["word", "x", "**"], {1: "x"}),
        (["abc", "********", "ab"], {0: "abc", 2: "abc"}),
        (["****", "abc"], {1: "abc"}),
        (["********", "tea"], {}),
    ],
)
def test_clear_values_leak_only_in_the_run_of_a_masked_one(values, leaks):
    strokes = [Keystroke(number, "field", value, masked="*" in value) for number, value in enumerate(values)]
    assert masked_later(strokes) == leaks
