"""Folders of many bundles."""

import pytest

from tests.support.samples import LOG, error_line, tarred
from tests.support.sessions import session_files, write_root


@pytest.fixture
def root(folder, tmp_path):
    return write_root(folder, tmp_path)


def test_list_is_newest_first_and_says_what_is_unreadable(cli, root):
    reply = cli.json("list", root)
    assert [(s["id"], s["failing"], s["live"]) for s in reply["sessions"]] == [
        ("live", False, True),
        ("quiet", False, False),
        ("short", True, False),
        ("long", True, False),
        ("9c41d07be2a5", True, False),
        ("broken", False, False),
    ]
    assert "unreadable: meta.json: not valid JSON" in cli("list", root).out


def test_list_narrows(cli, root):
    def ids(*options):
        return [session["id"] for session in cli.json("list", root, *options)["sessions"]]

    assert (ids("--app", "planner"), ids("--release", "1.0"), ids("--failing", "--limit", 2)) == (
        ["short"],
        ["long"],
        ["short", "long"],
    )


def test_latest_is_the_failing_one_that_ended_last(cli, root):
    assert cli.json("latest", root)["id"] == "long"
    assert cli.json("latest", root / "acme/notes/2026-03-14/quiet", code=1)["id"] is None
    assert "several bundles" in cli.refusal("explain", root)


def test_an_archive_of_bundles_and_the_default_root(cli, folder, monkeypatch):
    files = {f".crumbtrail/sessions/{id_}/{name}": data for id_ in "ab" for name, data in session_files(id_, 0).items()}
    assert cli.json("list", folder({"all.tgz": tarred(files, mode="w:gz")}) / "all.tgz")["count"] == 2
    monkeypatch.chdir(folder(files))
    assert cli.json("list")["count"] == 2


def test_a_stray_stream_does_not_hide_the_bundles_beside_it(cli, root):
    (root / LOG).write_bytes(error_line(0, "stray"))
    assert cli.json("list", root)["count"] == 7
