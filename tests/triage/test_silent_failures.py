"""Failures without an error, each beside the healthy things that look like it."""

import pytest

from tests.support.samples import START
from tests.support.visits import Visit
from trailview.bundle.bundle import Bundle


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"ok": False, "error": "no_stock"}, "no_stock from POST /api/x, though it answered 200"),
        ({"id": 7, "amount": 5, "success": False, "error": "no"}, "no from POST /api/x, though it answered 200"),
        ({"error": "down", "retryAfter": 5}, "down from POST /api/x, though it answered 200"),
        ({"success": 0}, "POST /api/x reports failure, though it answered 200"),
        ({"status": "error", "message": "locked"}, "locked from POST /api/x, though it answered 200"),
        ({"code": 500, "msg": "busy", "data": None}, "busy from POST /api/x, though it answered 200"),
        ({"jsonrpc": "2.0", "id": 1, "error": {"message": "gone"}}, "gone from POST /api/x, though it answered 200"),
        ({"data": {"add": {"userErrors": [{"code": "FULL"}]}}}, "FULL from POST /api/x, though it answered 200"),
        (
            [{"data": {}}, {"errors": [{"path": ["a", 0, "b"]}]}],
            "Error at a.b from POST /api/x, though it answered 200",
        ),
    ],
)
def test_an_answer_of_200_can_report_failure(visit, messages, answer, message):
    visit.request(1000, "POST /api/x", answer=answer)
    assert messages(visit) == [message]


@pytest.mark.parametrize(
    "answer",
    [
        {"ok": True, "errors": ["row 7 was skipped"]},
        {"data": {"seat": 4}, "errors": []},
        {"error": None, "items": []},
        {"available": False},
        {"id": 7, "name": "April", "status": "failed"},
        {"jobs": [{"ok": False, "status": "failed"}]},
        [{"status": "failed", "error": "disk"}],
        {"imported": 40, "errors": ["row 7"]},
        {"errors": 3},
        {"success": 0, "pending": 4},
        {"error": "none", "data": [1]},
        {"jobId": 7, "name": "April", "status": "failed"},
        {"code": 404, "city": "Atlanta"},
    ],
)
def test_data_that_mentions_failure_is_none(visit, messages, answer):
    visit.request(1000, "GET /api/x", answer=answer)
    assert messages(visit) == []


@pytest.mark.parametrize(("end", "count"), [(5000, 0), (21_000, 1)])
def test_a_request_never_ended_unless_it_is_still_young(visit, messages, end, count):
    visit.ask(1000, "POST /api/save")
    visit.lasts_until(end)
    assert messages(visit) == ["No answer to POST /api/save in the 20 s that were recorded"][:count]


def test_a_long_poll_and_a_request_cut_off_by_a_new_page_have_not_hung(visit, messages):
    visit.request(1000, "GET /api/news", takes=20_000)
    visit.ask(21_010, "GET /api/news")
    visit.ask(50_000, "GET /api/photo")
    visit.open(51_000, "/next", "init")
    visit.lasts_until(90_000)
    assert messages(visit) == []


def test_a_job_that_never_ended(visit, messages):
    for at, id_ in ((1000, "a"), (2000, "b"), (55_000, "young")):
        visit.emit(at, "backend.job.start", job="mail", jobId=id_)
    visit.emit(3000, "backend.job.end", job="mail", jobId="a", outcome="success")
    visit.lasts_until(60_000)
    assert messages(visit) == ["The backend began job mail, and had not ended it 58 s later"]


@pytest.mark.parametrize("is_busy_elsewhere", [False, True])
def test_a_slow_request_fails_only_if_the_user_waited(visit, messages, is_busy_elsewhere):
    visit.click(1000)
    visit.request(1002, "POST /api/report", takes=9000)
    if is_busy_elsewhere:
        visit.type(3000)
    visit.show(10_020, "<p>Ready</p>")
    assert messages(visit) == ([] if is_busy_elsewhere else ["POST /api/report kept the user waiting for 9.0 s"])


def overlapping_writes(label, *, shows_count=False, body=lambda _n: {"sku": 4}):
    visit = Visit(f'<button id="go">{label}</button><div id="out">0</div>')
    for n in range(3):
        visit.click(1000 + n * 200)
        visit.request(1002 + n * 200, "POST /api/cart", takes=900, body=body(n))
        if shows_count:
            visit.show(1030 + n * 200, str(n + 1))
    return visit


def test_a_write_that_is_sent_again_under_way(messages):
    assert messages(overlapping_writes("Order")) == [
        "POST /api/cart was sent 3 times, again while it was still under way"
    ]


def test_deliberate_clicks_are_no_duplicates(messages):
    assert messages(overlapping_writes("+")) == []
    assert messages(overlapping_writes("Take", shows_count=True)) == []
    assert messages(overlapping_writes("Order", body=lambda n: {"sku": n})) == []


def clicked_four_times(body, after_each=lambda _visit, _at: None, css=""):
    visit = Visit(f'{body}<div id="out"></div>', css)
    for at in (1000, 1600, 2300, 2900):
        visit.click(at, tag=body[1:].split()[0].upper())
        after_each(visit, at + 40)
    return visit


def ripple(visit, at):
    visit.page.append(START + at, "go", f'<span id="r{at}" class="mdc-ripple"></span>')
    visit.page.set_attribute(START + at, "go", "class", f"btn is-focused-{at}")
    visit.page.remove(START + at + 300, f"r{at}")
    visit.blocked(at, "POST https://stats.example/hit")


def test_a_ripple_and_a_tracker_are_no_effect(messages):
    visit = clicked_four_times('<button id="go" class="btn">Send</button>', ripple)
    assert messages(visit) == ['"Send" was clicked 4 times, and nothing happened']


def test_a_clock_is_no_effect(messages):
    visit = Visit('<button id="go">Send</button><div id="out"></div>')
    for second in range(1, 12):
        visit.show(second * 1000, f"12:00:{second:02}")
        if 4 <= second <= 7:
            visit.click(second * 1000 + 800)
    assert messages(visit) == ['"Send" was clicked 4 times, and nothing happened']


def test_what_only_a_style_sheet_makes_clickable_can_be_dead(messages):
    visit = clicked_four_times('<div id="go" class="tile">Send</div>', css=".tile { cursor: pointer }")
    assert messages(visit) == ['"Send" was clicked 4 times, and nothing happened']


@pytest.mark.parametrize(
    "body",
    [
        '<p id="go">Words to select</p>',
        '<button id="go">Copy link</button>',
        '<button id="go" aria-selected="true">Inbox</button>',
        '<a id="go" href="/terms" target="_blank">Terms</a>',
    ],
)
def test_some_clicks_rightly_do_nothing(messages, body):
    assert messages(clicked_four_times(body)) == []


def test_a_control_that_scrolls_or_toggles_is_not_dead(messages):
    body = '<button id="go">On</button>'
    assert messages(clicked_four_times(body, lambda visit, at: visit.emit(at, "scr"))) == []
    toggled = clicked_four_times(body, lambda visit, at: visit.page.set_attribute(START + at, "out", "class", f"s{at}"))
    assert messages(toggled) == []


def test_an_error_on_each_click_is_why_nothing_happened(messages):
    visit = clicked_four_times('<button id="go">Pay</button>', lambda visit, at: visit.throw(at, "pay is undefined"))
    assert messages(visit) == ["pay is undefined"]


def test_a_covered_control_is_named_by_the_lengths_of_its_words(messages):
    visit = Visit('<button>Pay now</button><button>Back</button><div id="veil"></div>')
    visit.show(500, "<i></i>", "veil")
    for at in (2000, 2500):
        visit.click(at, "veil", "DIV", covered=[{"tag": "BUTTON", "txt": "*** ***"}])
    assert messages(visit) == ['"Pay now" is covered by a div, which took 2 clicks']


def rounds(gap, target=lambda _n: "GET /api/me", answer=lambda _n: {}, takes=80):
    visit = Visit()
    for n in range(12):
        visit.request(1000 + n * gap, target(n), takes=takes, answer=answer(n))
    return visit


def test_a_loop_of_requests(messages):
    assert messages(rounds(90)) == ["A loop, 12 rounds in 990 ms: GET /api/me"]


def test_polls_pages_and_bursts_are_no_loops(messages):
    assert messages(rounds(500)) == []
    assert messages(rounds(150, takes=20)) == []
    assert messages(rounds(1)) == []
    assert messages(rounds(90, lambda n: f"GET /api/rows?page={n}", lambda n: {"rows": [n]})) == []
    assert messages(rounds(90, lambda n: f"GET /api/users/{n}")) == []


@pytest.mark.parametrize("header", ["Content-Range", "range", "Upload-Offset"])
@pytest.mark.parametrize(("step", "loops"), [(1024, 0), (0, 1)])
def test_the_parts_of_a_transfer_are_a_loop_only_if_it_stands_still(visit, messages, header, step, loops):
    for n in range(12):
        visit.request(1000 + n * 90, "PUT /api/uploads/u7", takes=80, hdrs={header: str(n * step)})
    assert len(messages(visit)) == loops


def test_going_to_and_fro_by_hand_is_no_redirect_loop(visit, messages):
    for n in range(10):
        visit.click(1000 + n * 600)
        visit.open(1005 + n * 600, "/a" if n % 2 else "/b")
    assert messages(visit) == []


@pytest.mark.parametrize(
    ("html", "is_a_failure"),
    [
        ('<div class="alert alert-danger">Die Buchung ist weg</div>', True),
        ('<div role="status">保存に失敗しました</div>', True),
        ("<p>java.lang.IllegalStateException: closed</p>", True),
        ("<p>Could not load your notes.</p>", True),
        ('<div class="alert alert-danger">Something went wrong. Do you want to try again?</div>', True),
        ('<div class="alert alert-danger">Delete it? This cannot be undone.</div>', False),
        ('<div class="invalid-feedback">Name is required</div>', False),
        ('<div class="alert alert-danger">Caution: a wrong date is fined.</div>', False),
        ("<p>Ein Fehler ist aufgetreten.</p>", True),
        ('<div class="alert alert-success">Imported with 0 errors</div>', False),
        ("<p>We fixed a TypeError in the editor.</p>", False),
        ("<p>Could not find any notes.</p>", False),
        ("<h1>Help</h1><p>If you see this:</p><pre>TypeError: x is null</pre>", False),
    ],
)
def test_an_error_that_only_the_page_shows(visit, assessed, html, is_a_failure):
    visit.click(1000)
    visit.show(1100, html)
    assert [failure.kind for failure in assessed(visit).failures] == (["shown_error"] if is_a_failure else [])


def test_a_banner_that_no_action_precedes_is_content(visit, messages):
    visit.show(20_000, '<div class="alert alert-danger">Pump 3 failed</div>')
    assert messages(visit) == []


def test_a_nonce_does_not_make_another_write(messages):
    assert len(messages(overlapping_writes("Order", body=lambda n: {"sku": 4, "nonce": f"n{n}"}))) == 1


def test_a_task_that_was_seen_running_and_then_failed(visit, assessed):
    visit.click(1000)
    for beat, status in enumerate(("queued", "running", "running", "failed")):
        task = {"id": 7, "kind": "mix", "progress": beat, "status": status}
        visit.request(1010 + beat * 1000, "GET /api/tasks/7", answer=task)
    visit.lasts_until(9000)
    (failure,) = assessed(visit).failures
    assert failure.message == "A failed task from GET /api/tasks/7, though it answered 200"
    assert failure.trigger == 'click "Go"'


@pytest.mark.parametrize(
    ("answer", "failures"),
    [
        (lambda task: {"job": task}, 1),
        (lambda task: {"status": "ok", "data": task}, 1),
        (lambda task: {"id": 3, "name": "Site", "lastBuild": task}, 0),
    ],
)
def test_a_task_may_come_in_an_envelope_but_not_inside_another_record(visit, messages, answer, failures):
    for beat, status in enumerate(("running", "running", "failed")):
        visit.request(1010 + beat * 1000, "GET /api/imports/7", answer=answer({"id": 7, "status": status}))
    assert len(messages(visit)) == failures


def test_the_story_tells_an_exception_beside_a_cheerful_toast(visit, folder):
    visit.click(1000)
    visit.show(1050, '<div role="status">Sent</div>')
    visit.page.append(START + 1300, "out", "<p>TypeError: x is null</p>")
    step = Bundle.open(folder(visit.files())).story()[-1]
    assert step.text == 'Clicked "Go" → the page said "Sent" → the page showed "TypeError: x is null"'
