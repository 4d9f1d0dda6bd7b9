import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutations import small_files
from tests.support.samples import COLD, LOG, START, cold_text, with_cold
from trailview.errors import LimitError
from trailview.files.limits import Limits
from trailview.files.lines import TextFile, at_lines, read_object, read_records
from trailview.files.lines.chunking import whole_lines
from trailview.files.source import Member, lone


def test_values_stay_exact(cli, folder):
    rows = [
        rb'{"t":1,"k":"con","d":{"msg":"cut \ud83d","id":18446744073709551617,"low":-9223372036854775809}}',
        '{"t":2.25,"k":"new.kind","d":"a\u2028b\x85c"}'.encode(),
        b'{"t":3,"k":"err","d":null}',
    ]
    path = folder({LOG: b"\n".join(rows)})
    assert cli.every_event(path) == list(map(json.loads, rows))
    assert "cut \\ud83d" in cli("window", path).out


@pytest.mark.parametrize(
    ("damage", "lost", "notice"),
    [
        (lambda rows: [*rows[:4], b"\0garbage", *rows[4:]], 0, "line 5 skipped"),
        (lambda rows: [*rows[:-1], rows[-1][:25]], 1, "half written"),
        (
            lambda rows: [b'{"t":1,"k":"x","d":' + b"[" * 300 + b"]" * 300 + b"}", *rows],
            0,
            "line 1 skipped: nested past the limit of 200",
        ),
        (lambda rows: [b'{"k":"con","d":{}}', b'{"t":"soon","k":5}', *rows], -2, "2 lines (1, 2) without a time"),
    ],
)
def test_damaged_lines_are_named(cli, folder, damage, lost, notice):
    files = small_files("crumbtrail")
    rows = cold_text(files).splitlines()
    page = cli.json("window", folder(with_cold(files, b"\n".join(damage(rows)))))
    assert page["count"] == len(rows) - lost and page["t0"] >= START
    assert page["notices"][0].startswith(COLD) and notice in page["notices"][0]


def holding(data, **limits):
    return lone("label", Limits(**limits), "file", Member.holding(data), None)


def notices(source):
    return [notice.text for notice in source.notices]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_becomes_utf8(encoding):
    text = '{"name": "Zoë 注"}'
    assert TextFile(holding(text.encode(encoding)), "file").read() == text.encode()


@given(st.lists(st.integers(0, 30), min_size=1), st.integers(1, 10))
def test_long_lines_are_emptied_wherever_the_blocks_end(lengths, block_size):
    longest = 10
    data = b"\n".join(b"x" * length for length in lengths)
    blocks = [data[start : start + block_size] for start in range(0, len(data), block_size)]
    reports = []
    kept = b"".join(whole_lines(blocks, longest, lambda: reports.append("long")))
    assert [len(line) for line in kept.split(b"\n")] == [0 if length > longest else length for length in lengths]
    assert len(reports) == len([length for length in lengths if length > longest])


def test_a_damaged_record_among_pretty_printed_ones_costs_only_itself():
    source = holding(b'{\n  "n": 1\n}\n{\n  "n": oops\n}\n{\n  "n": 3\n}\n')
    assert list(read_records(source, "file")) == [(1, {"n": 1}), (3, {"n": 3})]
    assert notices(source) == ["line 2 skipped: not a whole JSON object"]


def test_json_that_is_no_object_is_read_without():
    source = holding(b"[1]")
    assert read_object(source, "file") is None
    assert notices(source) == ["not a JSON object; read without it"]


def test_too_many_lines_are_refused_long_before_they_are_delivered():
    file = TextFile(holding(b"{}\n" * 1_000_001, stream_lines=1_000_000), "file")
    with pytest.raises(LimitError, match="1,000,000 lines"):
        list(file.chunks())
    assert file.lines < 100_000


def test_only_the_first_lines_are_named():
    assert at_lines([7]) == "line 7"
    assert at_lines([1, 2, 3, 4, 5, 6]) == "6 lines (1, 2, 3, 4, 5, …)"
