import json
import math
import subprocess
import sys

import pytest

import trailview
from tests.support.samples import COLD, LOG, START, contents, demo_files, lines, recorder
from tests.support.terminal import TRAILVIEW
from trailview.bundle.bundle import Bundle
from trailview.formats.crumbtrail.demo import record

READING = (
    ["summary"],
    ["manifest"],
    ["window"],
    ["explain"],
    ["story"],
    ["audit"],
    ["list"],
    ["latest"],
    ["search", "a"],
    ["export", "--format=md"],
)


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
    assert live["verdict"] == "unfinished" and live["environment"]["browser"]["name"] == "Firefox"
    assert [(m["t"], m["kind"]) for m in live["markers"]] == [(m["t"], m["kind"]) for m in finalized["markers"]]


def test_a_stale_stream_gives_way_to_the_log_except_for_an_agent(cli, folder):
    files = demo_files()
    late = {"t": START + 999_000, "k": "err", "d": {"msg": "late"}}
    path = folder(files | {LOG: files[LOG] + lines([late])})
    ours, agents = (
        cli.json("window", path, "--t0", late["t"], "--t1", late["t"], *flags) for flags in ([], ["--as-agent"])
    )
    assert (ours["events"], agents["events"]) == ([late], [])
    assert "plain log" in ours["notices"][0] and "an agent sees only" in agents["notices"][0]


def test_a_log_with_windows_line_ends_is_not_stale(cli, folder):
    files = demo_files()
    assert cli.json("window", folder(files | {LOG: files[LOG].replace(b"\n", b"\r\n")}))["notices"] == []


def test_a_capture_that_was_cut_short_or_has_gaps_says_so(cli, folder):
    session = recorder()
    session.emit("capture_gap", {"surface": "queue", "reason": "delivery_failed"})
    path = folder(session.files() | {"capture-truncated.json": '{"eventsDropped": 41}'})
    notices = " ".join(cli.json("summary", path)["notices"])
    assert "41 events were dropped" in notices and "1 gap" in notices
    assert "cut short" in cli.json("story", path)["steps"][-1]["text"]


def test_manifest_is_the_producers_or_an_equivalent(cli, demo, mcec):
    assert cli.json("manifest", demo)["kind"] == "crumbtrail.session-manifest"
    built = cli.json("manifest", mcec)
    assert built["session"]["id"] == "9c41d07be2a5" and built["timeline"]["eventCounts"]["mcec.step"] == 5


def test_evidence_tries_candidates_then_signatures_then_requests(cli, demo):
    candidate = cli.json("evidence", demo, "cand_0001")["candidate"]
    assert cli.json("evidence", demo, "1")["signature"]["path"] == "input[id=destination]"
    by_request = cli.json("evidence", demo, candidate["anchor"]["requestId"])
    assert (by_request["kind"], by_request["candidate"]) == ("request", candidate)
    missing = cli.json("evidence", demo, "nothing", code=1)
    assert missing["kind"] == "unknown" and "--at" in missing["notices"][0]


def test_every_reply_estimates_its_own_tokens(cli, demo):
    out = cli("summary", demo, "--json").out
    assert json.loads(out)["tokenEstimate"] == math.ceil(len(out.rstrip("\n")) / 4)


def test_times_show_their_zone(cli, demo):
    assert "2026-03-14 09:35:00 UTC" in cli("story", demo).out
    tokyo = cli("story", demo, "--tz", "Asia/Tokyo").out
    assert "18:35:00 JST" in tokyo and "18:35:01   Clicked" in tokyo
    assert "IANA" in cli.refusal("story", demo, "--tz", "Mars/Olympus")


def test_what_is_no_bundle_gets_one_line_with_the_remedy(cli, folder, tmp_path):
    assert "No such file" in cli.refusal("summary", tmp_path / "missing")
    assert "is empty; give a" in cli.refusal(folder({}))
    other = folder({"notes.txt": "hello", "manifest.json": '{"name": "a web app"}'})
    assert "holds no bundle" in cli.refusal("summary", other)
    assert "notes.txt: is not a bundle" in cli.refusal("summary", other / "notes.txt")
    assert "trailview window --help" in cli.refusal("window", other, "--nonsense")


def test_without_a_terminal_the_summary_is_printed(cli, demo, monkeypatch):
    summary = cli("summary", demo).out
    assert cli(demo).out == cli("--tz", "UTC", "summary", demo).out == summary
    monkeypatch.chdir(demo)
    assert cli().out == summary


def test_no_command_changes_a_bundle_or_writes_beside_it(cli, demo, tmp_path):
    before = contents(tmp_path)
    for name, *arguments in READING:
        cli(name, demo, *arguments, code=None)
    assert contents(tmp_path) == before


def test_a_bug_is_reported_without_its_message(demo, monkeypatch, capsys):
    from trailview.cli.main import run

    def crash(*_):
        raise KeyError("evidence")

    monkeypatch.setattr(Bundle, "quick_overview", crash)
    assert run(["summary", str(demo)]) == 2
    error = capsys.readouterr().err
    assert "KeyError in trailview.cli.read" in error and "evidence" not in error


def test_a_closed_pipe_ends_quietly(demo):
    process = subprocess.Popen([*TRAILVIEW, "window", demo, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.read(10)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_commands_load_no_textual_and_open_no_socket(demo):
    script = f"""
import sys
from trailview.cli.main import run
opened = []
sys.addaudithook(lambda event, _: event.startswith(("socket.", "subprocess.")) and opened.append(event))
for name, *arguments in {READING!r}:
    run([name, sys.argv[1], *arguments])
sys.exit(bool(opened) or "textual" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script, demo], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("words", "wanted"),
    [("trailview su", "plain,summary"), ("trailview audit --rev", "plain,--reveal"), ("trailview ./", "file,./")],
)
def test_shell_completion(words, wanted, monkeypatch):
    monkeypatch.setenv("_TRAILVIEW_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert subprocess.run(TRAILVIEW, capture_output=True, text=True).stdout.split() == [wanted]


def test_the_python_api(demo, tmp_path):
    bundle = trailview.open_bundle(demo)
    assert isinstance(bundle.summary(), trailview.Summary) and bundle.summary().verdict == "fail"
    assert [event.payload["st"] for event in bundle.events(where="kind:net.res status:>=400")] == [422, 500, 500]
    assert (bundle.failures()[0].frame, bundle.failures()[0].times, bundle.notices) == (
        "priceVehicle src/fares.ts:88",
        2,
        [],
    )
    with pytest.raises(trailview.TrailviewError):
        trailview.open_bundle(tmp_path / "missing")
