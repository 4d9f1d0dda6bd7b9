import gzip
import io
import json
import os
import sys

import pytest
import zstandard

from tests.support.mutations import PACKINGS, retyped, small_files, write_mutated
from tests.support.samples import (
    COLD,
    LOG,
    START,
    cold_text,
    demo_files,
    in_time_order,
    stream_of,
    with_cold,
    zipped,
)
from trailview.bundle.core import Core
from trailview.errors import LimitError
from trailview.files.limits import Limits
from trailview.formats.crumbtrail.demo import generate
from trailview.formats.locate import FORMATS, locate, only_bundle


def reformatted(text, name):
    if name.endswith(".json"):
        return json.dumps(json.loads(text), indent=7, sort_keys=True).encode()
    return "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines()).encode()


RETYPINGS = {
    "BOM and CRLF": lambda text, _: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text, _: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text, _: text.encode("utf-16-be"),
    "blank lines": lambda text, _: ("\n" + text.replace("\n", "\n \n")).encode(),
    "reformatted": reformatted,
    "pretty-printed": lambda text, name: (
        text.encode()
        if name.endswith(".json")
        else "\n".join(json.dumps(json.loads(row), indent=2) for row in text.splitlines()).encode()
    ),
    "made an array": lambda text, name: (
        text.encode()
        if name.endswith(".json")
        else json.dumps(list(map(json.loads, text.splitlines())), indent=2).encode()
    ),
}


def answers(cli, path):
    summary = cli.json("summary", path)
    story = [step["event"] for step in cli.json("story", path)["steps"]]
    return [summary[key] for key in ("id", "verdict", "markers", "candidates")], cli.every_event(path), story


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("change", RETYPINGS)
def test_other_encodings_read_the_same(cli, folder, format_, change):
    files = small_files(format_)
    assert answers(cli, folder(retyped(files, RETYPINGS[change]))) == answers(cli, folder(files))


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("name", PACKINGS)
def test_archives_read_the_same(cli, folder, format_, name):
    files = small_files(format_)
    assert answers(cli, folder({name: PACKINGS[name](files)}) / name) == answers(cli, folder(files))


@pytest.mark.parametrize("format_", FORMATS)
def test_standard_input(cli, folder, monkeypatch, format_):
    files = small_files(format_)
    bare = next(files[name] for name in (COLD, "tool-calls.jsonl", "incident.json") if name in files)
    for data, events in ((zipped(files), None), (bare, 14 if format_ == "mcec" else None)):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert cli.json("window", "-")["count"] == (events or cli.json("window", folder(files))["count"])


def unsized(text):
    packer = zstandard.ZstdCompressor(
        compression_params=zstandard.ZstdCompressionParameters(window_log=28, write_checksum=True)
    ).compressobj()
    return packer.compress(text) + packer.flush()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: {
            COLD: b"\x50\x2a\x4d\x18\2\0\0\0hi" + zstandard.compress(text[:999]) + zstandard.compress(text[999:])
        },
        lambda text: {COLD: unsized(text)},
        lambda text: {COLD: gzip.compress(text)},
        lambda text: {COLD: None, LOG: text},
        lambda text: dict.fromkeys(("manifest.json", "index.json", "search.jsonl", "signatures.json")),
    ],
)
def test_other_packings_of_the_stream(cli, folder, change):
    files = demo_files()
    assert cli.every_event(folder(files | {LOG: None} | change(cold_text(files)))) == in_time_order(files)


def test_a_file_inside_means_its_bundle_but_a_stray_stream_only_itself(cli, folder):
    path = folder(demo_files() | {"windows/cand_0001.md": "text"}, "Fehler [1] für Zoë")
    for name in ("manifest.json", COLD, "windows/cand_0001.md"):
        assert len(cli.json("summary", path / name)["candidates"]) == 6
    downloads = folder({COLD: demo_files()[COLD], "tax return.txt": "ada@example.org"})
    assert {finding["file"] for finding in cli.json("audit", downloads / COLD, code=1)["findings"]} == {COLD}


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


def test_a_cut_off_stream_gives_its_start_or_falls_back_on_the_log(cli, folder):
    files = demo_files()
    cut = files | {COLD: files[COLD][:-2000]}
    page = cli.json("window", folder(cut | {LOG: None}))
    assert 1000 < page["count"] < 2700 and "cut off" in page["notices"][0]
    for damaged in (cut, files | {COLD: b""}):
        assert cli.json("window", folder(damaged))["count"] == len(in_time_order(files))


@pytest.mark.parametrize("name", ["flat.zip", "plain.tar", "top.tar.gz"])
def test_a_cut_off_archive_gives_its_first_entries(cli, folder, name):
    data = PACKINGS[name](generate(browsing=200))
    path = folder({name: data[: len(data) * 4 // 5]}) / name
    page = cli.json("window", path)
    assert page["count"] > 5000 and "cut off" in page["notices"][0]
    assert cli.json("audit", path, code=1)["unchecked"]


def test_broken_hot_files_leave_the_rest_readable(cli, folder):
    files = demo_files()
    index = json.loads(files["index.json"]) | {"errs": "many", "navs": [{"t": "then"}]}
    summary = cli.json(
        "summary",
        folder(
            files
            | {
                "manifest.json": "{",
                "index.json": json.dumps(index),
                "candidates.jsonl": b"x\n" + files["candidates.jsonl"],
            }
        ),
    )
    assert len(summary["candidates"]) == 6
    assert sorted(notice.partition(":")[0] for notice in summary["notices"]) == [
        "candidates.jsonl",
        "index.json",
        "index.json",
        "manifest.json",
    ]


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
        Core(only_bundle(locate(path, Limits(**limit))).open()).full_summary()


def test_a_line_past_the_limit_is_skipped(folder):
    path = folder(stream_of((0, "a", {}), (1, "b", "x" * 900_000), (2, "c", {})))
    core = Core(only_bundle(locate(path, Limits(line_bytes=300_000))).open())
    assert [core.index().shape(number).kind for number in core.index().order] == ["a", "c"]
    assert any("line 2 skipped: longer than the limit" in str(notice) for notice in core.notices)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and pipes")
def test_links_out_and_pipes_are_never_opened(cli, folder, tmp_path):
    path = folder(demo_files(passing=True) | {"candidates.jsonl": None, "search.jsonl": None})
    (tmp_path / "outside").write_text('{"id": "outside", "title": "ada@outside.org"}')
    (path / "candidates.jsonl").symlink_to(tmp_path / "outside")
    (path / "up").symlink_to(tmp_path)
    os.mkfifo(path / "search.jsonl")
    assert cli.json("summary", path)["candidates"] == []
    assert "pipe or device" in " ".join(cli.json("search", path, "tiree")["notices"])
    audit = cli.json("audit", path, "--reveal", code=1)
    assert {entry["file"] for entry in audit["unchecked"]} == {"candidates.jsonl", "search.jsonl", "up"}
    assert "outside.org" not in str(audit)
    assert "never opened" in cli.refusal("summary", path / "search.jsonl")


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("TRAILVIEW_MUTATIONS", 25))))
def test_a_mutated_bundle_gives_an_answer_or_a_refusal(cli, folder, tmp_path, format_, seed):
    path = write_mutated(folder, format_, seed)
    asked = (
        ["summary"],
        ["manifest"],
        ["list"],
        ["latest"],
        ["explain"],
        ["story"],
        ["audit"],
        ["evidence", "cand_0001"],
        ["search", "booking", "--events"],
        ["window"],
        ["window", "--at=+1s", "--max-tokens=900"],
        ["window", "--as-agent", "--max-tokens=900"],
        ["window", "--filter=d.url:/api/ status:>0 a"],
        ["diff", folder(small_files(format_))],
        ["scrub", "--out", tmp_path / "copy"],
        *(["export", f"--format={name}"] for name in ("md", "har", "jsonrpc")),
    )
    for name, *arguments in asked:
        for form in ([], ["--json"]):
            ending = cli(name, path, *arguments, *form, "--lenient", code=None)
            assert ending.code in (0, 1, 3) or (ending.code == 2 and ending.err.count("\n") == 1)
