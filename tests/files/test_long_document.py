import json

from hypothesis import given
from hypothesis import strategies as st

from trailview.files.limits import Limits
from trailview.files.lines import TextFile, long_document
from trailview.files.lines.long_document import Section, parts_of
from trailview.files.source import Member, lone
from trailview.model.structure import LongList

WHERE = LongList(("log", "entries"), lambda value: isinstance(value, dict) and "request" in value)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


class Trickle(TextFile):
    """It gives its bytes one at a time, so that a read ends at every possible place."""

    def blocks(self):
        return (bytes([byte]) for block in super().blocks() for byte in block)


def parts_in(data):
    least = long_document._LEAST_READ
    long_document._LEAST_READ = 1
    try:
        return list(parts_of(Trickle(lone("a", Limits(), "a", Member.holding(data), None), "a"), WHERE))
    finally:
        long_document._LEAST_READ = least


@given(VALUES, st.lists(VALUES, max_size=4), st.sampled_from([None, 2]), st.booleans())
def test_the_elements_are_those_that_a_parser_gives(before, elements, indent, is_ascii):
    text = json.dumps({"log": {"a": before, "entries": elements, "z": 1}}, indent=indent, ensure_ascii=is_ascii)
    parts = parts_in(text.encode())
    assert [part.value for part in parts if part.section is Section.ELEMENT] == elements
    assert "".join(part.text for part in parts) == text


@given(st.integers(9, 150), st.binary(max_size=5), st.integers(0, 150))
def test_no_byte_is_lost_to_damage(start, noise, length):
    sound = json.dumps({"log": {"entries": [{"request": [{"n": 1}, {"n": 2}]}] * 3}}).encode()
    data = sound[:start] + noise + sound[start + length :]
    assert "".join(part.text for part in parts_in(data)).encode("utf-8", "surrogateescape") == data
