import json

import pytest

from trailview.text import jsonio


@pytest.mark.parametrize("number", ["1e999", pytest.param("9" * 5000, id="5000 digits")])
def test_a_number_that_python_cannot_hold_stays_text(number):
    assert jsonio.loads(f'{{"n": {number}, "ok": 1}}'.encode()) == {"n": number, "ok": 1}


@pytest.mark.parametrize("place", ["%s", "[%s]", "[1,%s]", '{"n":%s}', "[ %s]", "[\t%s]", "[\r%s]", "[\n%s]", "[-%s]"])
def test_an_integer_past_64_bits_is_exact_wherever_it_stands(place):
    text = place % (2**64 + 1)
    assert jsonio.loads(text.encode()) == json.loads(text)


def test_bytes_that_are_no_utf8_cost_only_themselves():
    assert jsonio.loads(b'["caf\xe9", 1]') == ["caf\ufffd", 1]


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"":', b"}")])
def test_the_depth_limit_is_exact(opening, closing):
    nested = opening * 5 + b"1" + closing * 5
    assert jsonio.loads(nested, 5)
    with pytest.raises(jsonio.TooDeepError):
        jsonio.loads(nested, 4)


def test_a_bad_line_does_not_spoil_the_others():
    first, blank, bad, last = jsonio.loads_lines(b"1\n\nNaN\n\xef\xbb\xbf2\n", 200)
    assert (first, blank, last) == (1, jsonio.BLANK_LINE, 2)
    assert isinstance(bad, ValueError)


@pytest.mark.parametrize(("value", "status"), [(404, 404), ("503", 503), (True, 0), (1000, 0), ("５０３", 0)])
def test_a_status_is_a_number_or_three_digits(value, status):
    assert jsonio.as_status(value) == status


def test_only_whole_json_in_a_string_is_opened():
    assert jsonio.opened('{"a": 1} ') == {"a": 1}
    assert jsonio.opened("[object Object]") == "[object Object]"
