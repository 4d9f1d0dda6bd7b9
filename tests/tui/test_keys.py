"""The table of keys."""

import re
from collections import Counter
from pathlib import Path

import pytest

import trailview.tui
from trailview.tui.keys import KEYS, Place, keys_of


def test_the_table_names_exactly_the_actions_that_there_are():
    sources = [path.read_text("utf-8") for path in Path(trailview.tui.__file__).parent.rglob("*.py")]
    defined = set(re.findall(r"def action_(\w+)", "".join(sources)))
    assert {key.action.partition("(")[0] for key in KEYS} == defined


@pytest.mark.parametrize("place", list(Place))
def test_no_key_has_two_meanings_in_one_place(place):
    uses = Counter(name for key in keys_of(place) for name in key.names.split())
    assert set(uses.values()) == {1}
