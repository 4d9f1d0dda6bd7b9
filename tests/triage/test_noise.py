"""What is set aside, what is not, and the order of what is left."""

import json

import pytest

from tests.support.samples import START, recorder, stream_of
from tests.support.visits import Visit
from trailview.bundle.bundle import Bundle
from trailview.model.failures import Noise

TRACKER = "POST https://collect.stats.example/hit"
PARTNER = "POST https://api.pay.example/intents"
BANNER = '<div role="alert">Something went wrong</div>'


@pytest.fixture
def sifted(visit, assessed):
    """The failures' messages, and the reasons of the noise."""

    def sift():
        visit.request(100, "GET /api/notes")
        assessment = assessed(visit)
        return [failure.message for failure in assessment.failures], [noise.reason for noise in assessment.noise]

    return sift


@pytest.mark.parametrize(
    ("message", "url", "reason"),
    [
        ("Script error.", "https://notes.test/", Noise.SCRIPT_ERROR),
        ("ResizeObserver loop limit exceeded", "https://notes.test/", Noise.RESIZE_OBSERVER),
        ("x is null", "chrome-extension://abcdef/content.js", Noise.EXTENSION),
        ("x is null", "https://widget.chat.example/loader.js", Noise.THIRD_PARTY),
    ],
)
def test_an_error_that_is_not_the_apps(visit, sifted, message, url, reason):
    visit.click(1000)
    visit.throw(1005, message, url)
    assert sifted() == ([], [reason])


@pytest.mark.parametrize(
    "urls",
    [
        ["https://static.notes.test/app.js"],
        ["https://d1.cdn.example/assets/index-Ab3dE9xZ.js"],
        ["https://d1.cloudfront.net/js/app.js"],
        ["https://notes.test/a.js", "chrome-extension://abcdef/wrapper.js"],
        ["https://unpkg.com/vue@3/dist/vue.js"],
        ["https://js.pay.example/v3.js", "https://notes.test/pay.js"],
    ],
)
def test_the_apps_own_error_can_come_from_other_hosts(visit, sifted, urls):
    visit.throw(1000, "x is null", *urls)
    assert sifted() == (["x is null"], [])


def test_a_third_partys_own_console_line_is_no_consequence(visit, sifted):
    visit.click(1000)
    visit.blocked(1002, PARTNER)
    visit.log_error(1060, "could not reach us", url="https://js.pay.example/v3.js")
    assert sifted() == ([], [Noise.THIRD_PARTY])


def test_a_third_party_that_breaks_the_action_is_one_failure(visit, assessed):
    visit.request(100, "GET /api/notes")
    visit.click(1000)
    visit.request(1002, PARTNER, 502)
    visit.show(1080, BANNER)
    (failure,) = assessed(visit).failures
    assert (failure.message, failure.shown) == (f"502 from {PARTNER}", "Something went wrong")


def test_a_tracker_takes_neither_a_crash_nor_its_banner(visit, sifted):
    visit.click(1000)
    visit.blocked(1002, TRACKER)
    visit.throw(1070, "TypeError: note is null")
    visit.show(1090, BANNER)
    assert sifted() == (["TypeError: note is null"], [Noise.THIRD_PARTY])


def test_a_backend_on_another_host_is_the_apps_own(visit, messages):
    visit.request(1000, "GET https://xyz.functions.example/notes", 500)
    assert messages(visit) == ["500 from GET https://xyz.functions.example/notes"]


def test_icons_opaque_answers_and_cancellations(visit, sifted):
    visit.request(1000, "GET /favicon.ico", 404)
    visit.request(2000, "GET https://ads.example/p", 0)
    visit.blocked(3000, "GET /api/suggest", name="AbortError", msg="The user aborted a request.")
    visit.emit(4000, "net", url="https://notes.test/a", method="GET", error="java.io.IOException: Canceled")
    visit.emit(4001, "backend.req.end", url="/a", method="GET", statusCode=499)
    failures, reasons = sifted()
    assert failures == []
    assert set(reasons) == {Noise.FAVICON, Noise.OPAQUE, Noise.CANCELLED}


@pytest.mark.parametrize("reopens", [True, False])
def test_a_socket_fails_only_if_it_stays_down(visit, sifted, reopens):
    visit.emit(500, "net.ws", op="open", url="wss://notes.test/live")
    visit.emit(9000, "net.ws", op="close", url="wss://notes.test/live", code=1006, clean=False)
    if reopens:
        visit.emit(10_000, "net.ws", op="open", url="wss://notes.test/live")
    visit.lasts_until(40_000)
    down = (["WebSocket closed abruptly 1006 (wss://notes.test/live)"], [])
    assert sifted() == (([], [Noise.RECONNECT]) if reopens else down)


def test_a_401_is_noise_only_before_signing_in(visit, sifted):
    visit.request(500, "GET /api/inbox", 401)
    visit.click(5000)
    visit.request(5002, "POST /api/login")
    visit.request(90_000, "GET /api/me", 401)
    assert sifted() == (["401 from GET /api/me"], [Noise.NOT_SIGNED_IN])


@pytest.mark.parametrize(
    ("status", "types", "is_corrected"),
    [(422, True, True), (422, False, False), (500, True, False), (403, True, False)],
)
def test_a_mistake_is_a_refusal_and_then_other_input_that_works(visit, sifted, status, types, is_corrected):
    visit.click(1000)
    visit.request(1002, "POST /api/code", status)
    if types:
        visit.type(4000)
    visit.click(6000)
    visit.request(6002, "POST /api/code")
    assert sifted() == (([], [Noise.CORRECTED]) if is_corrected else ([f"{status} from POST /api/code"], []))


def test_a_teams_own_noise_takes_its_banner_along(visit, cli, folder, tmp_path):
    visit.click(1000)
    visit.request(1002, "GET /api/weather", 500)
    visit.show(1080, BANNER)
    config = tmp_path / "team.toml"
    config.write_text("[noise]\nignore = ['d.url:*weather*']\n")
    reply = cli.json("explain", folder(visit.files()), "--config", config)
    assert (reply["failures"], [noise["reason"] for noise in reply["noise"]]) == ([], [Noise.IGNORED])


def test_what_the_user_met_comes_first(visit, messages):
    for beat in range(8):
        visit.request(500 + beat * 3000, "GET /api/unread", 500)
    visit.click(4600)
    visit.request(4602, "GET /api/avatar", 404)
    visit.click(10_600)
    visit.log_error(10_610, {"name": "TypeError", "message": "x is null"})
    visit.show(10_630, BANNER)
    assert messages(visit) == ["TypeError: x is null", "404 from GET /api/avatar", "500 from GET /api/unread"]


def test_only_unconfirmed_severe_candidates_are_suspicions(cli, folder):
    session = recorder()
    session.rank(session.emit("mark", {}, 500), "listener_growth", "Listeners grow", "high")
    session.rank(session.emit("mark", {}, 500), "slow_request", "A little slow", "low")
    assert cli.json("explain", folder(session.files()))["verdict"] == "pass"
    session.rank(session.emit("err", {"msg": "boom"}, 500), "uncaught_error", "Uncaught: boom", "high")
    assert cli.json("explain", folder(session.files()))["suspicions"] == [
        {"id": "cand_0001", "title": "Listeners grow"}
    ]


def test_a_recording_that_lost_its_first_events(visit, folder):
    visit.emit(30, "net.res", id=90, st=401)
    visit.emit(40, "net.err", id=91, method="POST", url="https://in.vendor.example/e", msg="Failed to fetch")
    visit.request(500, "GET /api/notes")
    meta = json.dumps({"id": "ses_test", "start": START, "url": "https://notes.test/"})
    files = stream_of(*visit.events) | {"meta.json": meta}
    assessment = Bundle.open(folder(files)).assessment()
    assert assessment.failures == ()
    assert {noise.reason for noise in assessment.noise} == {Noise.NOT_SIGNED_IN, Noise.THIRD_PARTY}


def test_what_is_sent_with_every_click_is_a_tracker_and_explains_no_banner(assessed):
    visit = Visit('<a id="a">A</a><a id="b">B</a><a id="c">C</a><div id="out"></div>')
    visit.request(100, "GET /api/notes")
    for at, id_ in ((1000, "a"), (3000, "b"), (5000, "c")):
        visit.click(at, id_, "A")
        visit.blocked(at + 2, "POST https://in.vendor.example/e")
    visit.show(5080, BANNER)
    assert [failure.kind for failure in assessed(visit).failures] == ["shown_error"]


@pytest.mark.parametrize("message", ["Checkout timed out", "TypeError: x is null (reading 'timeout')"])
def test_a_tracker_takes_no_error_that_only_sounds_like_the_network(visit, sifted, message):
    visit.click(1000)
    visit.blocked(1002, TRACKER)
    visit.throw(1100, message)
    visit.log_error(4000, "Could not save the note")
    visit.blocked(3900, TRACKER)
    assert sifted() == ([message, "Could not save the note"], [Noise.THIRD_PARTY])


def test_another_record_that_works_corrects_nothing(visit, sifted):
    visit.click(1000)
    visit.request(1002, "POST /api/orders/1/pay", 404)
    visit.click(9000)
    visit.request(9002, "POST /api/orders/2/pay", body={"tip": 1})
    assert sifted() == (["404 from POST /api/orders/1/pay"], [])
