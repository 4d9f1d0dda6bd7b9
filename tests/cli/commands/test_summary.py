from tests.support.samples import COLD, LOG, recorder
from trailview.formats.crumbtrail.demo import record


def test_summary_has_all_markers_without_reading_the_stream(cli, folder):
    session = recorder()
    for number in range(25):
        session.emit("err", {"msg": f"error {number}"}, 10)
    summary = cli.json("summary", folder(session.files() | {COLD: b"not zstd", LOG: None}))
    assert [marker["text"] for marker in summary["markers"]] == [f"error {number}" for number in range(25)]
    assert (summary["verdict"], summary["eventCount"], summary["notices"]) == ("fail", 25, [])


def test_candidates_keep_the_producers_order_and_words(cli, demo):
    first, second, *_ = cli.json("summary", demo)["candidates"]
    assert (first["title"], first["frame"]) == ("Backend HTTP 200 from POST /api/bookings", "src/fares.ts:88:31")
    assert second["t"] < first["t"]


def test_a_live_session_gets_the_same_markers_from_its_stream(cli, folder, demo):
    live = cli.json("summary", folder(record().live_files()))
    finalized = cli.json("summary", demo)
    assert (live["verdict"], live["recorderVerdict"]) == ("fail", "unfinished")
    assert live["environment"]["browser"]["name"] == "Firefox"
    assert [(m["t"], m["kind"]) for m in live["markers"]] == [(m["t"], m["kind"]) for m in finalized["markers"]]


def test_a_capture_that_was_cut_short_or_has_gaps_says_so(cli, folder):
    session = recorder()
    session.emit("capture_gap", {"surface": "queue", "reason": "delivery_failed"})
    path = folder(session.files() | {"capture-truncated.json": '{"eventsDropped": 41}'})
    notices = " ".join(cli.json("summary", path)["notices"])
    assert "41 events were dropped" in notices and "1 gap" in notices
    assert "cut short" in cli.json("story", path)["steps"][-1]["text"]


def test_an_incident_comes_with_its_commands(cli, pikopod):
    out = cli("summary", pikopod).out
    assert "Commands  trailview runs none of them" in out
    assert "pikopod reproduce " in out and "  # to reproduce it" in out
