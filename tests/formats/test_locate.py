"""From a path to the bundle that it means, and never to another."""

import json

import pytest

from tests.support.samples import COLD, LOG, demo_files, error_line, lines, zipped

PIKOPOD_EVENT = json.loads(demo_files("pikopod")["incident.json"])["event"]
NEIGHBOURS = {"a bare log": {LOG: error_line(0, "the neighbour")}, "a whole session": demo_files()}


@pytest.mark.parametrize("neighbour", NEIGHBOURS)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("failing.ndjson.zst", demo_files()[COLD][:900]),
        ("failing.ndjson", b'{"t":17'),
        ("incident.json", b""),
        ("run.zip", b"<html>Please sign in</html>"),
    ],
)
def test_a_damaged_file_is_refused_and_its_neighbour_is_left_alone(cli, folder, tmp_path, neighbour, name, content):
    path = folder(NEIGHBOURS[neighbour] | {name: content}) / name
    assert name in cli.refusal("explain", path)
    assert name in cli.refusal("scrub", path, "--out", tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize("name", ["other.ndjson", f"saved/{LOG}"])
def test_another_stream_inside_a_session_is_only_itself(cli, folder, name):
    path = folder(demo_files() | {name: error_line(0, "its own")})
    assert [failure["message"] for failure in cli.json("explain", path / name)["failures"]] == ["its own"]


def test_a_foreign_file_means_its_bundle_only_where_that_is_sure_and_says_so(cli, folder):
    notes = {"notes.txt": "call back on Monday"}
    reply = cli.json("summary", folder(demo_files() | notes) / "notes.txt")
    assert len(reply["candidates"]) == 6 and "the bundle that holds notes.txt" in reply["notices"][0]
    assert "is not a bundle" in cli.refusal("summary", folder({LOG: error_line(0, "x")} | notes) / "notes.txt")


def test_an_empty_array_counts_only_where_it_is_named(cli, folder):
    root = folder({"todos.json": "[]", "export.zip": zipped({"export.json": b"[]"})})
    assert cli.json("list", root)["count"] == 0
    for name in ("todos.json", "export.zip"):
        assert cli.json("summary", root / name)["format"] == "pikopod"


@pytest.mark.parametrize("count", [1, 3])
def test_pikopods_own_log_is_no_session(cli, folder, count):
    path = folder({LOG: lines([PIKOPOD_EVENT] * count)})
    for named in (path, path / LOG):
        assert "use `pikopod agent incidents export`" in cli.refusal("summary", named)


def test_another_programs_event_log_is_no_session(cli, folder):
    path = folder({LOG: lines([{"level": "info", "message": "started"}])})
    assert "holds no bundle" in cli.refusal("summary", path)
    assert "is not a bundle" in cli.refusal("summary", path / LOG)


def test_a_file_inside_means_its_bundle_but_a_stray_stream_only_itself(cli, folder):
    path = folder(demo_files() | {"windows/cand_0001.md": "text"}, "Fehler [1] für Zoë")
    for name in ("manifest.json", COLD, "windows/cand_0001.md"):
        assert len(cli.json("summary", path / name)["candidates"]) == 6
    downloads = folder({COLD: demo_files()[COLD], "tax return.txt": "ada@example.org"})
    assert {finding["file"] for finding in cli.json("audit", downloads / COLD, code=1)["findings"]} == {COLD}


def test_a_search_lists_a_file_that_cannot_be_decompressed(cli, folder):
    root = folder({"failing.ndjson.zst": demo_files()[COLD][:40], "other.ndjson": "{}"})
    listed = cli("list", root).out
    assert "unreadable: cannot be decompressed" in listed and "other.ndjson" not in listed


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (LOG, lines([PIKOPOD_EVENT] * 2)),
        ("listing.json", json.dumps({"schema_version": "1", "total_matching": 1, "events": [PIKOPOD_EVENT]})),
    ],
)
def test_a_search_passes_over_pikopods_log_and_listing(cli, folder, name, content):
    root = folder({f"pk/{name}": content, "incident.json": demo_files("pikopod")["incident.json"]})
    assert cli.json("list", root)["count"] == 1
    assert cli.json("summary", root)["format"] == "pikopod"
    assert "use `pikopod agent incidents export`" in cli.refusal("summary", root / "pk" / name)
