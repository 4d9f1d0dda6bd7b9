"""What the hot files say, where the stream cannot."""

import zstandard

from tests.support.samples import COLD, LOG, cold_text, recorder


def test_an_error_in_the_lost_part_of_a_stream_is_still_a_failure(cli, folder):
    session = recorder()
    session.emit("err", {"msg": "early"})
    session.click("save", "Save")
    session.emit("err", {"msg": "late"}, 5000)
    files = session.files()
    start = b"".join(cold_text(files).splitlines(keepends=True)[:2])
    path = folder(files | {COLD: zstandard.compress(start), LOG: None})
    failures = cli.json("explain", path)["failures"]
    assert [(failure["message"], failure["event"]) for failure in failures] == [("early", 1), ("late", None)]
    assert cli.json("story", path)["steps"][-1]["text"] == "Failed, by the recorder's account: late"


def test_a_crash_in_the_stats_fails_a_session_without_its_stream(cli, folder):
    session = recorder()
    session.emit("native-crash", {"msg": "boom"})
    path = folder(session.files() | {COLD: b"unreadable", LOG: None})
    summary = cli.json("summary", path)
    assert (summary["verdict"], summary["recorderVerdict"], summary["notices"]) == ("fail", "pass", [])
    assert [failure["message"] for failure in cli.json("explain", path)["failures"]] == ["the app crashed"]


def test_a_console_error_is_found_although_the_manifest_has_none(cli, folder):
    session = recorder()
    session.log("err", "Could not save")
    path = folder(session.files() | {"index.json": None})
    assert cli.json("summary", path)["recorderVerdict"] == "fail"


def test_an_error_whose_payload_is_no_object_is_a_failure(cli, folder):
    session = recorder()
    session.emit("err", "boom")
    assert cli.json("explain", folder(session.live_files()))["failures"][0]["message"] == "boom"
