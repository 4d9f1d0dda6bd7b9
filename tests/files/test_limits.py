import pytest

from tests.support.mutations import PACKINGS
from tests.support.samples import (
    demo_files,
    stream_of,
)
from trailview.bundle.bundle import Bundle
from trailview.errors import LimitError
from trailview.files.limits import Limits
from trailview.formats.locate import locate, only_bundle


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ({"stream_bytes": 100_000}, "stream"),
        ({"stream_lines": 100}, "100 lines"),
        ({"json_bytes": 500}, "one file"),
        ({"archive_entries": 3}, "3 entries"),
        ({"archive_bytes": 9999}, "unpacked"),
    ],
)
@pytest.mark.parametrize("packing", ["flat.zip", "top.tar.gz"])
def test_each_limit_refuses_by_name(folder, limit, name, packing):
    path = folder({packing: PACKINGS[packing](demo_files())}) / packing
    with pytest.raises(LimitError, match=f"{name}.*--no-limits"):
        Bundle(only_bundle(locate(path, Limits(**limit))).open()).overview()


def test_a_line_past_the_limit_is_skipped(folder):
    path = folder(stream_of((0, "a", {}), (1, "b", "x" * 900_000), (2, "c", {})))
    core = Bundle(only_bundle(locate(path, Limits(line_bytes=300_000))).open())
    assert [core.events().shape(number).kind for number in core.events().order] == ["a", "c"]
    assert any("line 2 skipped: longer than the limit" in str(notice) for notice in core.notices)
