import json
import posixpath
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trailview.files.limits import Limits
from trailview.stacks.mappings import MapError, Mappings
from trailview.stacks.source_maps import SourceMap, map_url_in

MAPS = Path(__file__).parent.parent / "data" / "maps"


def map_of(limits=None, **document):
    return SourceMap(json.dumps({"sources": ["a.js"]} | document).encode(), limits or Limits())


def test_it_answers_as_an_outside_decoder_does():
    source_map = SourceMap((MAPS / "index.js.map").read_bytes(), Limits())
    answers = json.loads((MAPS / "index.answers.json").read_text())
    assert len(answers) > 90
    for line, column, source, *place, name, is_ignored in reversed(answers):
        original = source_map.original(line, column)
        if source is None:
            assert original is None
            continue
        assert posixpath.normpath(original.source) == posixpath.normpath(source)
        assert [original.line, original.column, original.name, original.is_ignored] == [*place, name or "", is_ignored]


def test_a_guard_line_and_the_older_ignore_list():
    document = {"sources": ["a.js"], "mappings": "AAAA", "x_google_ignoreList": [0]}
    assert SourceMap(b")]}'\n" + json.dumps(document).encode(), Limits()).original(0, 5).is_ignored


def test_segments_out_of_order_and_without_a_source():
    source_map = map_of(mappings="UACA,LACA,U")
    assert [source_map.original(0, column).line for column in (5, 9, 10, 14)] == [2, 2, 1, 1]
    assert source_map.original(0, 4) is source_map.original(0, 15) is source_map.original(1, 0) is None


def test_later_lines_are_not_read():
    assert map_of(mappings="AAAA;!!!").original(0, 0).source == "a.js"


@pytest.mark.parametrize("mappings", ["A!AA", "AA", "AAAg", "g" * 10_000, "A" * 10_000, None, 7])
def test_damaged_mappings_are_refused(mappings):
    with pytest.raises(MapError):
        map_of(mappings=mappings).original(0, 0)


def test_too_many_mappings_are_refused():
    with pytest.raises(MapError, match="more than 10 mappings"):
        map_of(Limits(map_segments=10), mappings=";" * 11)


@pytest.mark.parametrize("data", [b"", b"[]", b"[" * 100_000, b'{"sections":[{"offset":{"line":"0"}}]}'])
def test_what_is_no_map_is_refused(data):
    with pytest.raises(MapError):
        SourceMap(data, Limits())


@given(st.text("ACDg/+,;", max_size=40), st.integers(-1, 3), st.integers(-1, 50))
def test_any_mappings_give_an_answer_or_a_refusal(text, line, column):
    try:
        position = Mappings(text).at(line, column)
    except MapError as error:
        assert "damaged" in str(error)
    else:
        assert position is None or len(position) == 4


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("a()\n//# sourceMappingURL=a.js.map\n", "a.js.map"),
        ("a()\n/*# sourceMappingURL=a.js.map */", "a.js.map"),
        ("a()\n//# sourceMappingURL=a.js.map\n//# debugId=1\n", "a.js.map"),
        ("//# sourceMappingURL=library.js.map\nb()", ""),
        ('a("//# sourceMappingURL=a.js.map")', ""),
    ],
)
def test_only_the_comment_at_the_end_names_a_map(text, url):
    assert map_url_in(text.encode()) == url
