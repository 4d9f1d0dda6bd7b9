"""trailview on what the producers really wrote. `data/README.md` says what each recording is."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.samples import contents
from trailview.bundle.bundle import Bundle

DATA = Path(__file__).parent / "data"
CHECKOUT = DATA / "crumbtrail/checkout-500"
BACKEND = DATA / "crumbtrail/backend-only"
REACT = DATA / "crumbtrail/react-crash"
ANDROID = DATA / "crumbtrail/android-crash"
MCEC = DATA / "mcec/fail"
MCEC_PS51 = DATA / "mcec/ps51.zip"
PIKOPOD = DATA / "pikopod/incident-503.json"

HEADLINES = {
    CHECKOUT: "NOT NULL constraint failed: payments.currency",
    BACKEND: "CHECK constraint failed: stock>=0",
    REACT: "TypeError: Cannot read properties of null (reading 'city')",
    ANDROID: "IllegalStateException: Fragment CartFragment not attached to a context.",
    MCEC: "Step export failed: 'Export complete' did not appear within 5000 ms",
    MCEC_PS51: "Step save failed: two buttons are named 'Save'",
    PIKOPOD: "upstream error 503 on POST /charges: overloaded",
}
WINDOW_OPTIONS = {"t0": "--t0", "t1": "--t1", "limit": "--limit", "maxTokens": "--max-tokens"}

each_recording = pytest.mark.parametrize("path", HEADLINES, ids=lambda path: path.name)


def calls_of(tool):
    """The recorded calls of one of Crumbtrail's agent tools: the session, the arguments and the answer."""
    for session in (CHECKOUT, BACKEND):
        rows = (DATA / f"answers/{session.name}.jsonl").read_bytes().splitlines()
        for call in map(json.loads, rows):
            if call["tool"] == tool:
                yield pytest.param(session, call["args"], call["result"], id=f"{session.name}: {call['note']}")


def worst_failure(cli, path):
    return cli.json("explain", path)["failures"][0]


def story_of(cli, path):
    return [step["text"] for step in cli.json("story", path)["steps"]]


@each_recording
def test_the_headline_is_the_planted_bug(cli, path):
    assert worst_failure(cli, path)["message"] == HEADLINES[path]


@pytest.mark.parametrize(
    ("path", "frame"),
    [
        (CHECKOUT, "chargeOrder server.mjs:25"),
        (BACKEND, "/srv/shop/job.mjs:23"),
        (REACT, "tB assets/index-Dj0hKhZK.js:274:14969"),
    ],
)
def test_the_frame_is_the_apps_own(cli, path, frame):
    assert worst_failure(cli, path)["frame"] == frame


def test_a_retried_checkout_is_one_failure_with_its_request_and_trigger(cli):
    failure = worst_failure(cli, CHECKOUT)
    assert (failure["request"], failure["count"]) == ("POST /api/checkout", 2)
    assert (failure["trigger"], failure["triggerInferred"]) == ('click "Place order"', True)


def test_the_story_of_a_checkout(cli):
    story = story_of(cli, CHECKOUT)
    assert story[:2] == ["Opened /", 'Typed "lamp" into q']
    assert story[10:12] == [
        'Typed "AUTUMN10" into coupon',
        "Clicked apply → failed: 422 (input refused), coupon_expired",
    ]
    assert "Reported a bug" not in story
    assert story[-3:-1] == [
        "Typed into zip (hidden)",
        'Clicked "Place order" → failed: 500 (server error), NOT NULL constraint failed: payments.currency (2 times)',
    ]


def test_the_story_of_a_run_keeps_what_powershell_5_escaped(cli):
    assert 'Typed "Café d\'Or & Fils <Paris>" into "Payee"' in story_of(cli, MCEC_PS51)


def test_a_crash_that_the_recorders_index_overlooks_is_a_fail(cli):
    for command in ("summary", "explain"):
        answer = cli.json(command, ANDROID)
        assert (answer["verdict"], answer["recorderVerdict"]) == ("fail", "pass")


@pytest.mark.parametrize(
    ("query", "row", "kind", "stored"),
    [
        ("propertes nul", "err: Uncaught TypeError", "err", "reading 'city'"),
        ("invoices 1043", "request GET /api/invoices/1043", "net.req", '"/api/invoices/1043"'),
        ("navigaton 1041", "navigation to http://app.ledgerly.example/invoices/1041", "nav", "/invoices/1041"),
    ],
)
def test_a_hit_in_the_producers_search_rows_leads_to_its_event(query, row, kind, stored):
    bundle = Bundle.open(REACT)
    best = bundle.search(query, 5).hits[0]
    assert best.text.startswith(row)
    event = bundle.events().event(bundle.event_of_hit(best))
    assert (event.t, event.kind) == (best.t, kind)
    assert stored in json.dumps(event.payload)


def test_the_stream_and_the_plain_log_hold_the_same_events(cli, tmp_path):
    log = shutil.copy(BACKEND / "events.ndjson", tmp_path)
    events = cli.every_event(BACKEND)
    assert len(events) == 22
    assert cli.every_event(log) == events


@pytest.mark.parametrize(("session", "arguments", "answer"), list(calls_of("getWindow")))
def test_an_agents_window_is_what_get_window_answered(cli, session, arguments, answer):
    options = [f"{option}={arguments[name]}" for name, option in WINDOW_OPTIONS.items() if name in arguments]
    ours = cli.json("window", session, "--as-agent", *options)
    assert {key: ours[key] for key in answer} == answer
    assert ours.keys() - answer.keys() <= {"next", "notices", "tokenEstimate"}


@pytest.mark.parametrize(("session", "arguments", "answer"), list(calls_of("getEvidence")))
def test_evidence_is_what_get_evidence_answered(cli, session, arguments, answer):
    code = 1 if answer["kind"] == "unknown" else 0
    ours = cli.json("evidence", session, arguments["ref"], code=code)
    for key in ("sessionId", "ref", "kind", "status", "candidate", "anchor", "evidenceWindow", "signature"):
        assert ours.get(key) == answer.get(key)


@each_recording
def test_a_scrubbed_copy_opens_and_tells_of_the_same_failure(cli, path, tmp_path):
    copy = tmp_path / path.name
    cli("scrub", path, "--out", copy)
    assert cli.json("audit", copy)["findings"] == []
    assert worst_failure(cli, copy) == worst_failure(cli, path) | {"screenshot": None}  # A copy has no pictures.
    assert len(cli.every_event(copy)) == len(cli.every_event(path))


def test_a_scrub_takes_out_what_was_typed(cli, tmp_path):
    cli("scrub", MCEC_PS51, "--out", tmp_path / "copy")
    assert 'Typed "[TYPED-1]" into "Payee"' in story_of(cli, tmp_path / "copy")
    assert [name for name, data in contents(tmp_path).items() if b"Fils" in data] == []


def test_a_screen_that_the_index_does_not_name_is_not_the_home_page(cli):
    assert "a screen" in cli("summary", ANDROID).out
