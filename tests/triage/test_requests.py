"""`trailview requests`."""

import pytest

from tests.support.samples import START, demo_files, recorder, stream_of


@pytest.fixture
def session():
    return recorder()


@pytest.fixture
def rows(cli, folder, session):
    def listed(*options, keys=("url", "status", "count"), files=None):
        reply = cli.json("requests", folder(files or session.files()), *options)
        assert sum(row["count"] for row in reply["requests"]) == reply["requestCount"]
        return [tuple(row[key] for key in keys) for row in reply["requests"]]

    return listed


def ask(session, id_, url, **more):
    session.emit("net.req", {"id": id_, "method": "GET", "url": url, **more}, 100)


@pytest.fixture
def every_ending(session):
    session.request("GET", "/fine")
    session.request("GET", "/missing", 404)
    session.request("POST", "/quiet", answer={"ok": False})
    session.request("GET", "/broken", 503)
    for id_, (url, name) in enumerate((("/lost", "TypeError"), ("/cancelled", "AbortError")), 100):
        ask(session, id_, url)
        session.emit("net.err", {"id": id_, "url": url, "name": name, "msg": "no", "dur": id_}, id_)
    ask(session, 102, "/opaque")
    session.emit("net.res", {"id": 102, "st": 0, "dur": 1}, 1)
    ask(session, 103, "/pending")
    session.emit("mark", {}, 9000)


@pytest.mark.usefixtures("every_ending")
def test_the_worst_and_the_longest_come_first(rows):
    assert rows("--sort", "status", keys=("url", "status", "outcome")) == [
        ("/broken", 503, "failed"),
        ("/lost", None, "no answer"),
        ("/quiet", 200, "failed"),
        ("/missing", 404, "failed"),
        ("/pending", None, "pending"),
        ("/cancelled", None, "cancelled"),
        ("/opaque", None, "opaque"),
        ("/fine", 200, "ok"),
    ]
    assert rows("--sort", "duration", keys=("url", "duration"))[:2] == [("/pending", 9000), ("/cancelled", 101)]


@pytest.mark.usefixtures("every_ending")
def test_each_ending_is_plain_within_80_columns(cli, folder, session):
    text = cli("requests", folder(session.files())).out
    assert all(word in text for word in ("200 ✖", "no answer", "cancelled", "opaque", "pending", ">9.0 s"))
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.usefixtures("every_ending")
def test_a_filter_matches_either_half_and_a_limit_is_counted(rows, cli, folder, session):
    assert rows("--filter", "d.method:GET status:>=400") == [("/missing", 404, 1), ("/broken", 503, 1)]
    assert rows("--filter", "-status:>=200 -kind:net.err -opaque") == [("/pending", None, 1)]
    assert rows("--filter", '"get /broken"') == [("/broken", 503, 1)]
    assert rows("--filter", "failed -/br.ken/") == [("/missing", 404, 1), ("/quiet", 200, 1)]
    path = folder(session.files())
    reply = cli.json("requests", path, "--limit", 3)
    assert (reply["count"], reply["returned"], reply["truncated"]) == (8, 3, True)
    assert "5 more rows" in cli("requests", path, "--limit", 3).out
    assert "no field" in cli.refusal("requests", path, "--filter", "colour:red")


def test_a_fold_hides_no_other_status_and_no_slow_answer(rows, session):
    for turn in range(12):
        events = session.request("GET", f"/unread?_={session.t}", 500 if turn == 4 else 200, after=5000)
        if turn == 7:
            events[-1]["d"]["dur"] = 3000
    assert rows(keys=("status", "count")) == [(200, 10), (500, 1), (200, 1)]
    assert rows("--filter", "d.dur:<1000 status:200", keys=("count",)) == [(10,)]


def test_a_users_writes_and_retries_are_not_folded_but_a_heartbeat_is(rows, session):
    for _ in range(5):
        session.click("more", "+", 1000)
        session.request("POST", "/cart")
    for _ in range(5):
        session.request("POST", "/beat", after=10_000)
    for wait in (500, 1000, 2000, 4000):
        session.request("GET", "/retry", 503, after=wait)
    assert rows() == [("/cart", 200, 1)] * 5 + [("/beat", 200, 5)] + [("/retry", 503, 1)] * 4


def test_operations_tell_graphql_requests_apart(rows, session):
    for name in ("Cart", "Stock") * 3:
        session.request("POST", "/graphql", after=1000)[0]["d"]["gql"] = {"op": "query", "name": name}
    assert rows(keys=("operation", "count")) == [("Cart", 3), ("Stock", 3)]


def test_each_request_has_one_row_whoever_recorded_it(rows):
    def served(id_, url):
        return {"requestId": id_, "method": "GET", "url": url, "statusCode": 200, "durationMs": 20}

    def span(id_, kind, name):
        attributes = {"http.response.status_code": 200}
        return {"requestId": id_, "kind": kind, "name": name, "attributes": attributes, "durationMs": 5}

    files = stream_of(
        (520, "backend.req.end", served("a", "/feed")),
        (900, "net", {"method": "GET", "url": "https://api.test/feed", "status": 200, "dur": 500}),
        (5000, "backend.req.start", served("b", "/hook")),
        (5001, "backend.otel.span", span("b", 2, "GET /hook")),
        (5005, "backend.otel.span", span("b", 3, "GET /rates")),
        (5006, "backend.otel.span", span("b", 3, "SELECT rates")),
        (5020, "backend.req.end", served("b", "/hook")),
        (9000, "backend.otel.span", span("c", "SPAN_KIND_SERVER", "GET /health")),
        (9500, "backend.req.start", served("d", "/stuck")),
        (9900, "backend.http", {"requestId": "d", "method": "GET", "url": "/tax", "status": 200, "durationMs": 0}),
    )
    assert rows(files=files, keys=("t", "url", "outcome", "recordedBy")) == [
        (START + 400, "https://api.test/feed", "ok", "client"),
        (START + 5000, "/hook", "ok", "server"),
        (START + 5005, "/rates", "ok", "outgoing"),
        (START + 9000, "/health", "ok", "server"),
        (START + 9500, "/stuck", "pending", "server"),
        (START + 9900, "/tax", "ok", "outgoing"),
    ]


def test_an_answer_whose_request_came_before_the_recording_is_named_by_the_backend(rows, session):
    session.events.remove(session.request("GET", "/early")[0])
    assert rows(keys=("url", "recordedBy")) == [("/early", "client")]


def test_the_calls_of_other_formats_have_rows(rows):
    assert rows("--sort", "status", files=demo_files("mcec"), keys=("method", "outcome"))[:2] == [
        ("query", "failed"),
        ("wait-for", "failed"),
    ]
    assert rows(files=demo_files("pikopod"), keys=("method", "status")) == [("POST", 503)]
