"""Failures, stories and differences, on other apps than the demo's."""

import pytest

from tests.support.samples import START, demo_files, recorder
from trailview.bundle.bundle import Bundle


@pytest.fixture
def session():
    return recorder()


@pytest.fixture
def explain(cli, folder, session):
    return lambda: cli.json("explain", folder(session.files()))["failures"]


@pytest.fixture
def story(cli, folder, session):
    return lambda: [step["text"] for step in cli.json("story", folder(session.files()))["steps"]]


def unanswered(session, url, **error):
    session.emit("net.req", {"id": 900, "method": "GET", "url": url}, 2)
    session.emit("net.err", {"id": 900, "method": "GET", "url": url, **error}, 400)


def test_a_backend_exception_explains_its_500_and_page_error(cli, demo):
    worst, voucher = cli.json("explain", demo)["failures"]
    assert worst | {"t": 0, "event": 0, "fingerprint": ""} == {
        "t": 0,
        "event": 0,
        "message": "TypeError: Cannot read properties of undefined (reading 'surcharge')",
        "frame": "priceVehicle src/fares.ts:88",
        "minifiedFrame": None,
        "request": "POST /api/bookings",
        "trigger": 'click "Pay now"',
        "triggerInferred": True,
        "count": 2,
        "kind": "backend_exception",
        "fingerprint": "",
        "shown": "We could not complete your booking",
        "screenshot": None,
        "step": None,
    }
    assert cli.json("window", demo, "--at", f"@{worst['event']}", "--limit", 1)["events"][0]["k"] == "backend.req.error"
    assert voucher["message"].startswith("422 voucher_out_of_season")


def test_sign_in_retries_merge(session, explain, story):
    for _ in range(5):
        session.click("in", "Войти", 2000)
        session.request("POST", "/api/login", 401, answer={"error": "неверный пароль"})
    assert [(f["count"], f["trigger"]) for f in explain()] == [(5, 'click "Войти"')]
    assert story() == ['Clicked "Войти" → failed: 401 (not authorised), неверный пароль (5 times)']


def test_automatic_retries_keep_the_first_trigger(session, explain):
    session.click("sync", "Sync")
    for wait in (2, 1000, 1000):
        session.request("POST", "/api/sync", 503, after=wait)
    assert [(f["count"], f["trigger"]) for f in explain()] == [(3, 'click "Sync"')]


def test_a_timeout_fails_but_a_cancelled_request_does_not(session, explain):
    unanswered(session, "/suggest", name="AbortError", msg="The user aborted a request.")
    session.emit("rej", {"msg": "AbortError: The user aborted a request."}, 1)
    session.click("load", "Load")
    unanswered(session, "/report", name="TimeoutError", msg="signal timed out")
    assert [(f["message"], f["trigger"]) for f in explain()] == [("signal timed out (GET /report)", 'click "Load"')]


def test_failed_polling_has_no_trigger_and_takes_no_other_error(session, explain, story):
    for beat in range(12):
        session.t = START + beat * 1000 - 20
        if beat in (0, 6):
            session.click("tab", "Inbox", 0)
        session.request("GET", f"/api/unread/{beat}", 502, after=START + beat * 1000 - session.t)
        if beat == 9:
            session.emit("err", {"msg": "chart is undefined"}, 20)
    assert [(f["count"], f["trigger"]) for f in explain()] == [(1, None), (12, None)]
    assert [step.split(" (")[0].split(":")[0] for step in story() if "Failed" in step] == [
        "Failed in the background",
        "Failed",
    ]


def test_a_request_made_on_anothers_answer_has_its_trigger(session, explain):
    session.click("open", "Open")
    session.request("GET", "/api/token", backend=[("db.read", {})] * 12)
    session.request("GET", "/api/note", 500)
    assert explain()[0]["trigger"] == 'click "Open"'


def test_failures_are_ordered_by_depth(session, explain):
    session.request("GET", "/missing", 404)
    session.emit("rej", {"msg": "quota exceeded"}, 3000)
    session.emit("net.ws", {"op": "error", "url": "wss://notes.test/live"}, 3000)
    session.emit("backend.uncaught", {"error": {"message": "pool drained"}}, 3000)
    assert [f["message"].split()[0] for f in explain()] == ["pool", "WebSocket", "quota", "404"]


def test_spans_that_share_a_trace_fail_each_on_their_own(session, explain):
    def span(at, id_, parent, length, message=""):
        status = {"statusCode": "ERROR", "statusMessage": message} if message else {}
        session.t = START + at
        session.emit(
            "backend.otel.span",
            {"requestId": "job", "name": id_, "spanId": id_, "parentSpanId": parent, "durationMs": length, **status},
        )

    span(100, "query", "import", 10, "deadlock")
    span(90, "import", "nightly", 50, "import failed")
    span(300, "fine", "nightly", 10)
    span(500, "upload", "nightly", 10, "bucket missing")
    span(0, "nightly", None, 900, "2 steps failed")
    assert [(f["message"], f["request"]) for f in explain()] == [("deadlock", "nightly"), ("bucket missing", "nightly")]


def test_a_trace_marks_inferred_links_and_early_writes(demo):
    core = Bundle.open(demo)
    index, links = core.events(), core.assessment().tracer.trace(core.assessment().failures[0].event).links

    def kinds(wanted):
        return [index.shape(link.event).kind for link in links if wanted(link)]

    assert kinds(lambda link: link.inferred) == ["clk", "con", "err"]
    assert kinds(lambda link: link.written_before_failure) == ["db.diff", "db.diff"]
    assert kinds(lambda link: link.is_cause) == ["backend.req.error"]


def test_the_demos_story(cli, demo):
    assert [step["text"] for step in cli.json("story", demo)["steps"]][:8] == [
        "Opened /",
        'Typed "Tiree" into "Destination"',
        'Clicked "Find sailings" → opened /sailings',
        "… after a pause of 1 min 35 s",
        'Clicked "07:15 Oban to Tiree" → opened /book/311',
        'Typed into "Lead passenger" (hidden)',
        'Typed "ISLES25" into "Voucher code"',
        'Clicked "Redeem" → failed: 422 (input refused), voucher_out_of_season'
        ' → the page said "This voucher is not valid until May"',
    ]


def test_first_letters_stay_hidden_when_typing_is_interrupted(session, story):
    session.type("name", "Ishbel")
    session.click("help", "Help")
    session.emit("inp", {"el": session.element("INPUT", "name"), "val": "****** *"}, 500)
    assert "Ishbel" not in " ".join(story())


def test_diff_leads_with_where_the_outcomes_part(cli, folder, demo):
    texts = [d["text"] for d in cli.json("diff", folder(demo_files(passing=True)), demo, code=1)["differences"]]
    assert texts[:4] == [
        'POST /api/bookings, after clicked "Pay now": 201 in A, 500 internal_error in B',
        "release: 4.7.2 in A, 4.8.0 in B",
        "build: 5be01c4 in A, c93d7aa in B",
        "flags.vehicleFaresV2: false in A, true in B",
    ]


def test_diff_ignores_times_ids_ports_and_how_often_it_polled(cli, folder):
    def run(day, port, polls):
        session = recorder(id=f"ses_{day}", start=START + day * 86_400_000, url=f"http://localhost:{port}/")
        session.click("open", "Open")
        session.request("GET", f"http://localhost:{port}/api/notes/{day}17")
        for _ in range(polls):
            session.request("GET", "/api/unread", after=1000)
        return folder(session.files())

    assert cli.json("diff", run(1, 3000, 2), run(2, 4100, 9))["differences"] == []


def test_diff_of_other_scenarios_and_formats(cli, folder, demo, mcec, session):
    session.click("other", "Other")
    for other in (folder(session.files()), mcec):
        assert cli.json("diff", demo, other, code=1)["differences"][0]["text"].startswith("different scenario")
    first = cli.json("diff", folder(demo_files("mcec", True)), mcec, code=1)["differences"][0]["text"]
    assert first.startswith('Waited for "Label sent": ok in A, timeout')


def test_a_timeouts_rejection_is_not_blamed_on_a_click_in_between(session, explain):
    session.click("export", "Export")
    unanswered(session, "/export", name="TimeoutError", msg="signal timed out")
    session.click("close", "Close", 5)
    session.emit("rej", {"msg": "signal timed out"}, 5)
    assert [failure["trigger"] for failure in explain()] == ['click "Export"']


def test_a_page_error_joins_the_worse_of_two_answers(session, explain):
    session.request("GET", "/a", 500, answer={"errors": [{"message": "first"}]})
    session.request("GET", "/b", 404)
    session.emit("err", {"msg": "a is undefined"}, 20)
    session.request("GET", "/a", 500, answer={"errors": [{"message": "second"}]}, after=5000)
    assert [f["message"] for f in explain()] == ["500 first from GET /a", "500 second from GET /a", "404 from GET /b"]


def test_a_sockets_error_and_close_are_one_failure(session, explain):
    for _ in range(3):
        session.emit("net.ws", {"op": "error", "url": "wss://notes.test/live"}, 3000)
        session.emit("net.ws", {"op": "close", "url": "wss://notes.test/live", "code": 1006, "clean": False}, 1)
    assert [(f["message"], f["count"]) for f in explain()] == [("WebSocket error (wss://notes.test/live)", 3)]


def test_a_cancelled_request_stays_no_failure_when_the_backend_logs_it(session, explain):
    unanswered(session, "/upload", name="AbortError", requestId="r")
    session.emit("backend.req.end", {"requestId": "r", "url": "/upload", "statusCode": 499})
    assert explain() == []


def test_without_a_stream_the_markers_are_the_failures(cli, folder):
    path = folder(demo_files() | {"events.ndjson": None, "events.ndjson.zst": None})
    worst = cli.json("explain", path)["failures"][0]
    assert (worst["message"], worst["count"], worst["event"]) == ("500 POST /api/bookings", 2, None)


def test_routines_recoveries_hung_requests_and_crashes(session, story):
    for _ in range(3):
        session.type("password", "a b")
        session.click("in", "Sign in")
    session.click("sso", "Use my work account")
    session.request("POST", "/api/sso", backend=[("db.read", {})] * 70)
    session.emit("nav", {"to": "/home"}, 15)
    session.click("notes", "Notes")
    session.request("GET", "/api/notes", 401)
    session.request("GET", "/api/notes")
    session.emit("clk", {}, 900)["target"] = {"label": "Save"}
    session.emit("net.req", {"id": 99, "method": "PUT", "url": "/api/note"}, 2)
    session.emit("native-crash", {"msg": "out of memory"}, 20_000)
    assert story() == [
        "Typed into password (hidden)",
        'Clicked "Sign in"',
        "… and these 2 steps again (3 times in all)",
        'Clicked "Use my work account" → opened /home',
        'Clicked "Notes" → failed: 401 (not authorised); a retry then worked',
        'Clicked "Save" → failed: no answer to PUT /api/note',
        "The app crashed: out of memory",
    ]


def test_diff_sees_a_page_that_did_not_open_and_a_request_that_hung(cli, folder):
    good, bad = recorder(), recorder(app="renamed")
    for session in (good, bad):
        session.click("save", "Save")
    good.request("PUT", "/api/note")
    good.emit("nav", {"to": "/saved"}, 5)
    bad.emit("net.req", {"id": 1, "method": "PUT", "url": "/api/note"}, 2)
    bad.emit("hb", {}, 30_000)
    assert [d["text"] for d in cli.json("diff", folder(good.files()), folder(bad.files()), code=1)["differences"]] == [
        'PUT /api/note, after clicked "Save": 200 in A, no answer in B',
        "app: notes in A, renamed in B",
        'Clicked "Save": opened /saved in A, stayed on the page in B',
        "verdict: pass in A, fail in B",
    ]
