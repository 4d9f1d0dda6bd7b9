import base64
import gzip
import io
import json
import sys

import pytest

from tests.support.hars import LOGIN, SITE, START, at, har_of, messages_in, noise_in
from tests.support.samples import demo_files, zipped
from trailview.formats.exchanges.writing import Message, entry

HTML = Message("<p>Hello</p>", "text/html")


def failed(call, error, media_type="application/json", status=0):
    made = entry(START, call, status, Message(media_type=media_type))
    made["response"]["_error"] = error
    return made


def redirect(t, path, target):
    return at(t, f"GET {path}", 302, Message("", "text/html", {"Location": target}))


@pytest.fixture
def explain(cli, folder):
    return lambda *entries: cli.json("explain", folder({"a.har": har_of(*entries)}))


def test_a_recorded_login_has_its_three_failures_and_its_story(cli):
    explained = cli.json("explain", LOGIN)
    assert messages_in(explained) == [
        "500 fleet_exhausted from POST 127.0.0.1:4180/api/bookings",
        "roster service is down at guides from POST 127.0.0.1:4180/graphql Guides, though it answered 200",
        "A loop of redirects, 20 in a row: /account → /account/check → /account",
    ]
    assert noise_in(explained) == ["only a picture, a font, a beacon or the like"]
    story = cli("story", LOGIN).out
    assert "Sent POST 127.0.0.1:4180/api/bookings → failed: 500 (server error), fleet_exhausted" in story
    assert "Opened 127.0.0.1:4180/sso/start → sent on to 127.0.0.1:4180/idp?SAMLRequest=[SAML-1]" in story
    assert "recorder" not in story


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("export.txt", lambda data: data),
        ("a.har.gz", gzip.compress),
        ("a.zip", lambda data: zipped({"capture.har": data})),
    ],
)
def test_it_is_told_by_its_content(cli, folder, name, pack):
    path = folder({name: pack(demo_files("har")["library.har"])}) / name
    summary = cli.json("summary", path)
    assert (summary["format"], summary["verdict"]) == ("har", "fail")


def test_a_gzipped_one_on_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(LOGIN.read_bytes()))))
    assert len(cli.json("explain", "-")["failures"]) == 3


@pytest.mark.parametrize("media_type", ["text/html", "text/javascript", "text/css", "application/json"])
@pytest.mark.parametrize("status", [401, 404, 503])
def test_a_failed_part_counts_on_any_host(explain, media_type, status):
    elsewhere = entry(START + 90, "GET https://vendor.test/thing", status, Message("", media_type))
    assert messages_in(explain(at(0, "GET /", 200, HTML), elsewhere)) == [f"{status} from GET vendor.test/thing"]


@pytest.mark.parametrize(
    ("made", "reason"),
    [
        (failed(f"GET {SITE}/ads.js", "net::ERR_BLOCKED_BY_CLIENT"), "blocked by the browser itself"),
        (failed(f"GET {SITE}/api/search", "net::ERR_ABORTED"), "called off"),
        (at(0, "GET /favicon.ico", 404), "only the tab's icon"),
        (at(0, "GET /hero", 404) | {"_resourceType": "image"}, "only a picture, a font, a beacon or the like"),
        (at(0, "GET /app.js.map", 404) | {"_resourceType": "other"}, "only a picture, a font, a beacon or the like"),
        (failed("GET https://analytics.vendor.test/collect", None), "blocked by the browser itself"),
    ],
)
def test_noise(explain, made, reason):
    explained = explain(at(-50, "GET /", 200, HTML), made)
    assert (explained["verdict"], noise_in(explained)) == ("pass", [reason])


def test_a_status_of_0_without_a_reason_says_so(explain):
    (message,) = messages_in(explain(failed(f"GET {SITE}/api/cart", None)))
    assert message == "no answer, and the recording gives no reason (GET shop.test/api/cart)"


def test_an_answer_that_broke_off_is_a_failure(explain):
    (message,) = messages_in(explain(failed(f"GET {SITE}/api/cart", "net::ERR_CONTENT_LENGTH_MISMATCH", status=200)))
    assert message.startswith("net::ERR_CONTENT_LENGTH_MISMATCH")


def test_a_challenge_that_is_met_is_noise_but_a_500_that_later_works_is_not(explain):
    assert explain(at(0, "GET /api/me", 401), at(200, "GET /api/me"))["failures"] == []
    assert len(explain(at(0, "GET /api/me", 500), at(200, "GET /api/me"))["failures"]) == 1


def test_graphql_errors_count_beside_partial_data_but_a_table_of_words_does_not(explain):
    answer = Message(json.dumps({"data": {"me": {"name": "x" * 30_000}}, "errors": [{"message": "no orders"}]}))
    asked = Message('{"query":"query Orders { me { name } }"}')
    words = at(9, "GET /en.json", 200, Message('{"error":"Error","save":"Save"}'))
    assert messages_in(explain(at(0, "POST /graphql", 200, answer, asked), words)) == [
        "no orders from POST shop.test/graphql Orders, though it answered 200"
    ]


def test_a_sign_in_that_passes_one_address_twice_is_no_loop(explain):
    way = [redirect(0, "/home", "/sso"), redirect(50, "/sso", "/home"), at(100, "GET /home", 200, HTML)]
    assert explain(*way)["failures"] == []


def test_a_loop_without_any_bad_status_fails_the_summary_too(cli, folder):
    loop = [redirect(50 * hop, f"/{'ab'[hop % 2]}", f"/{'ba'[hop % 2]}") for hop in range(8)]
    path = folder({"a.har": har_of(*loop)})
    assert cli.json("summary", path)["verdict"] == "fail"
    assert messages_in(cli.json("explain", path)) == ["A loop of redirects, 8 in a row: /a → /b → /a"]


def test_repeats_are_not_put_down_to_a_user_who_is_not_recorded(explain):
    twice = [at(0, "GET /", 200, HTML) | {"time": 9000}, at(100, "POST /api/pay"), at(110, "POST /api/pay")]
    assert explain(*twice)["failures"] == []


def test_the_place_that_made_a_request_is_the_frame(cli, folder):
    (failure,) = cli.json("explain", folder(demo_files("har")))["failures"]
    assert failure["frame"] == "renew app.js:48"


def test_entries_come_in_time_order_and_odd_fields_are_forgiven(cli, folder):
    odd = at(0, "GET /first") | {"time": None}
    odd["request"]["cookies"] = {"name": "a", "value": "b"}
    odd["response"] |= {"redirectURL": None, "status": -2}
    requests = cli.json("requests", folder({"a.har": har_of(at(500, "GET /second"), odd)}))["requests"]
    assert [row["url"] for row in requests] == [f"{SITE}/first", f"{SITE}/second"]


def test_a_cut_off_file_gives_its_whole_entries(cli, folder):
    data = har_of(at(0, "GET /a"), at(10, "GET /b", 500), at(20, "GET /c"))
    explained = cli.json("explain", folder({"a.har": data[: data.index(b"/c")]}))
    assert messages_in(explained) == ["500 from GET shop.test/b"]
    assert explained["notices"][-2:] == [
        "a.har: cut off; the entries that are whole were read",
        "a.har: 1 entry skipped: not a whole request",
    ]


def test_the_entries_after_a_damaged_one_are_read(cli, folder):
    data = har_of(at(0, "GET /a"), at(10, "GET /b"), at(20, "GET /c")).replace(b'/b"', b'/b" oops')
    assert len(cli.json("requests", folder({"a.har": data}))["requests"]) == 2


def test_a_body_is_never_read_from_outside_the_bundle(cli, folder):
    made = at(0, "GET /api/cart", 500)
    made["response"]["content"] = {"mimeType": "application/json", "_file": "beside.json"}
    path = folder({"a.har": har_of(made), "beside.json": '{"error":"from outside"}'}) / "a.har"
    assert messages_in(cli.json("explain", path)) == ["500 from GET shop.test/api/cart"]


def test_bodies_in_files_are_read_from_playwrights_zip(cli):
    assert "fleet_exhausted" in messages_in(cli.json("explain", LOGIN.with_suffix(".har.zip")))[0]


def test_a_body_in_base64_and_gzip_is_decoded(explain):
    made = at(0, "GET /api/cart", 500)
    text = base64.b64encode(gzip.compress(b'{"error":"no cart"}')).decode()
    made["response"]["content"] |= {"encoding": "base64", "text": text}
    assert messages_in(explain(made)) == ["500 no cart from GET shop.test/api/cart"]


def test_socket_messages_are_events_that_search_finds(cli, folder):
    message = {"type": "receive", "time": START / 1000 + 2.5, "opcode": 1, "data": "seat taken"}
    path = folder({"a.har": har_of(at(0, "GET /live", 101) | {"_webSocketMessages": [message]})})
    (hit,) = cli.json("search", path, "seat taken")["hits"]
    assert hit["t"] == START + 2500


def test_an_export_gives_the_entries_as_they_were(cli):
    recorded = json.loads(LOGIN.read_text())["log"]["entries"]
    exported = json.loads(cli("export", LOGIN, "--format=har", "--reveal").out)["log"]["entries"]
    for each in recorded:
        each.pop("pageref", None)
    assert sorted(exported, key=json_key) == sorted(recorded, key=json_key)


def json_key(value):
    return json.dumps(value, sort_keys=True)


def test_a_diff_names_the_request_that_went_otherwise(cli, folder):
    differences = cli.json("diff", folder(demo_files("har")), folder(demo_files("har", passing=True)), code=None)
    assert any("/renew" in each["text"] and "500" in each["text"] for each in differences["differences"])


def test_a_page_in_the_place_of_a_script_and_a_grpc_error_are_failures(explain):
    chunk = at(0, "GET /chunk.js", 200, Message("<!doctype html><p>", "text/html")) | {"_resourceType": "script"}
    call = at(9, "POST /Shop/Buy", 200, Message(headers={"grpc-status": "13", "grpc-message": "no%20stock"}))
    assert [message.partition(" from ")[0] for message in messages_in(explain(chunk, call))] == [
        "a page in the place of a script",
        "no stock",
    ]


def test_a_refused_preflight_stands_for_its_request(explain):
    preflight = at(1, "OPTIONS /api/pay", 403) | {"_resourceType": "preflight"}
    explained = explain(failed(f"POST {SITE}/api/pay", "net::ERR_FAILED"), preflight)
    assert messages_in(explained) == ["403 from OPTIONS shop.test/api/pay (CORS preflight)"]


def test_a_401_is_noise_once_signing_in_has_mended_it(explain):
    assert explain(at(0, "GET /api/me", 401), at(6000, "POST /login"), at(6100, "GET /api/me"))["failures"] == []
    assert len(explain(at(0, "GET /api/me", 401), at(6000, "POST /login"))["failures"]) == 1


def test_a_soap_fault_gives_its_reason(explain):
    fault = Message("<s:Fault><faultstring>No such berth</faultstring></s:Fault>", "text/xml")
    assert messages_in(explain(at(0, "POST /ws", 500, fault))) == ["500 No such berth from POST shop.test/ws"]


def test_a_page_is_a_failure_only_where_data_was_asked_for(explain):
    page = Message("<!doctype html><h1>Back soon</h1>", "text/html")
    calls = [
        at(n, f"GET {path}", 200, page) | {"_resourceType": "fetch"} for n, path in enumerate(["/api/labs", "/faq"])
    ]
    (message,) = messages_in(explain(*calls))
    assert message.startswith("a page in the place of data from GET shop.test/api/labs")
