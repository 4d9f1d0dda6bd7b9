import os

import pytest

from tests.support.samples import LOG, demo_files, recorder, stream_of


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


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_link_within_the_bundle_is_read_unless_it_leads_to_a_folder(cli, folder):
    path = folder({"logs/today": stream_of((0, "con", {"msg": "hello"}))[LOG]})
    (path / LOG).symlink_to("logs/today")
    (path / "latest").symlink_to("logs")
    assert cli.json("window", path)["count"] == 1
    (unchecked,) = cli.json("audit", path, code=3)["unchecked"]
    assert unchecked == {"file": "latest", "reason": "a folder or a link to one, so it was not opened"}


def test_a_folder_that_may_not_be_listed_is_unchecked(cli, folder, monkeypatch):
    path = folder(recorder().files() | {"closed/note.txt": "text"})
    scandir = os.scandir

    def guarded_scandir(listed):  # Real permissions would not bind where the tests run as root.
        if listed == path / "closed":
            raise PermissionError(13, "Permission denied")
        return scandir(listed)

    monkeypatch.setattr(os, "scandir", guarded_scandir)
    audit = cli.json("audit", path, code=3)
    assert [entry["file"] for entry in audit["unchecked"]] == ["closed"]
