import json

from hypothesis import given
from hypothesis import strategies as st

from trailview.text.json_size import has_more_values, is_nested_past

TEXTS = st.text('a"\\[]{},', max_size=6)
VALUES = st.recursive(TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner))


def members(value):
    return list(value.values()) if isinstance(value, dict) else value


def depth_of(value):
    return 1 + max(map(depth_of, members(value)), default=0) if isinstance(value, dict | list) else 0


def count_of(value):
    """An empty container counts as holding one."""
    return max(len(value), 1) + sum(map(count_of, members(value))) if isinstance(value, dict | list) else 0


@given(VALUES)
def test_depth_and_count_are_those_of_the_parsed_value(value):
    data = json.dumps(value).encode()
    assert not is_nested_past(data, depth_of(value))
    assert not has_more_values(data, count_of(value))
    if isinstance(value, dict | list):
        assert is_nested_past(data, depth_of(value) - 1)
        assert has_more_values(data, count_of(value) - 1)
