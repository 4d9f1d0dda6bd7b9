"""`diff` on the values of answers, rows and shown numbers."""

import json

import pytest

from tests.support.samples import START, demo_files, recorder
from trailview.triage.values.changes import changes


def secret(digest):
    return {"$redacted": "[REDACTED]", "len": len(digest), "hash8": digest}


@pytest.fixture
def diff(cli, folder):
    def differences(record, a, b):
        runs = []
        for day, argument in enumerate((a, b)):
            session = recorder(start=START + day * 86_400_000)
            record(session, argument)
            runs.append(folder(session.files()))
        return [found["text"] for found in cli.json("diff", *runs, code=None)["differences"]]

    return differences


def show(session, after=500, **numbers):
    items = [{"label": label, "value": value, "unit": "€"} for label, value in numbers.items()]
    session.emit("ui.num", {"region": "dl", "items": items}, after)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ({"id": 1, "customer_id": 2, "lineIDs": [1]}, {"id": 7, "customer_id": 9, "lineIDs": [4, 5]}),
        ({"x": "0b9f6c1e-8a55-4d0e-9d57-1c2f3a4b5c6d"}, {"x": "7e1d2c3b-4a59-4687-b5a4-93827161504f"}),
        ({"x": "9f86d081884c7d65"}, {"x": "60303ae22b998861"}),
        ({"x": "pi_3Nk2LxA9"}, {"x": "pi_qwertzui"}),
        ({"x": "2026-03-14T09:35:01.120Z"}, {"x": "2026-03-15 10:00:00+01:00"}),
        ({"x": "Sat, 14 Mar 2026 09:35:01 GMT"}, {"x": "Sun, 15 Mar 2026 10:00:00 GMT"}),
        ({"x": 1773480900, "y": 1773480900123.5}, {"x": 1773567300, "y": 1773567300456}),
        ({"took": 3, "renderMs": 5, "expires_in": 3599}, {"took": 9, "renderMs": 8, "expires_in": 3600}),
        ({"x": "Done in 12ms, 3 minutes ago"}, {"x": "Done in 1.5 s, just now"}),
        ({"endCursor": "YQ", "etag": 'W/"a"', "__v": 1}, {"endCursor": "Yg", "etag": 'W/"b"', "__v": 4}),
        ({"orderNumber": 17, "x": "INV-0017"}, {"orderNumber": 18, "x": "INV-0018"}),
        ({"x": "Order 17 is placed"}, {"x": "Order 18 is placed"}),
        ({"x": "/orders/17?s=a"}, {"x": "/orders/18?s=b"}),
        ({"name": secret("8eee"), "to": "[EMAIL-1]"}, {"name": secret("c94509"), "to": "ada@notes.test"}),
        ({"when": {"seconds": 1773480900, "nanos": 1}}, {"when": {"seconds": 1773480955, "nanos": 7}}),
        ({"byId": {"17": {"n": 1}, "18": {"n": 2}}}, {"byId": {"31": {"n": 2}, "32": {"n": 1}}}),
        ([{"n": 1, "tags": ["a", "b"]}, {"n": 2}], [{"n": 2}, {"n": 1, "tags": ["b", "a"]}]),
        ({"sum": 0.1 + 0.2, "n": 1}, {"sum": 0.3, "n": 1.0}),
    ],
)
def test_ids_times_stand_ins_and_order_are_no_change(a, b):
    assert changes(a, b) == []


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ({"paid": 1}, {"paid": 2}),
        ({"valid": True}, {"valid": False}),
        ({"total": "211.20"}, {"total": "163.20"}),
        ({"total": 1_500_000_000}, {"total": 1_600_000_000}),
        ({"price": "$1,211.20"}, {"price": "$1,163.20"}),
        ({"price": "211,20 €"}, {"price": "163,20 €"}),
        ({"status": "in_review"}, {"status": "rejected"}),
        ({"note": "Only 3 left"}, {"note": "Only 2 left"}),
        ({"address1": "Quay"}, {"address1": "Pier"}),
        ({"byId": {"17": {"n": 1}}}, {"byId": {"31": {"n": 2}}}),
        ({"fee": 5}, {}),
        ({"n": 5}, {"n": "5"}),
    ],
)
def test_other_values_are_a_change(a, b):
    assert len(changes(a, b)) == 1


def test_a_list_that_was_cut_is_compared_as_far_as_it_goes():
    whole = [{"id": n, "stock": n * 2, "deep": {"n": n}} for n in range(45)]
    cut = [item | {"deep": "[object]"} for item in whole[::-1][:20]]
    assert changes(whole, cut, is_cut=True) == changes(whole[:20], cut, is_cut=True) == []
    cut[3]["stock"] = -1
    assert [(change.a, change.b) for change in changes(whole, cut, is_cut=True)] == [(82, -1)]


def test_a_wrong_total_leads_however_much_else_changed(diff):
    def record(session, total):
        session.emit("env", {"kind": "snapshot", "appBuild": str(total), "flags": {"a": total, "b": total}})
        session.click("apply", "Apply")
        session.request("POST", "/api/quote", answer={"id": session.t, "total": total})
        show(session, Tax=2, Total=total / 100)

    assert diff(record, 21120, 16320)[:2] == [
        '"Total" on the page, after clicked "Apply": €211.20 in A, €163.20 in B',
        'total in the answer to POST /api/quote, after clicked "Apply": 21120 in A, 16320 in B',
    ]


def test_many_values_of_one_answer_are_one_difference(diff):
    def record(session, more):
        session.click("open", "Open")
        session.request("GET", "/api/stock", answer={"items": [{"name": name, "left": more} for name in "abcde"]})

    (text,) = diff(record, 1, 2)
    assert text.startswith('items["a"].left in the answer to GET /api/stock, after clicked "Open": 1 in A, 2 in B; ')
    assert text.endswith("; and 2 more values")


def test_what_is_not_listed_is_counted(diff):
    def record(session, value):
        for letter in "abcdefghijklmnopqrstuvwxy":
            session.request("GET", f"/api/{letter}", answer={"n": value})

    assert diff(record, 1, 2)[20:] == ["not listed: 5 more answers, rows or pages with other values"]


def test_rows_that_were_written_and_read(diff):
    def record(session, n):
        session.click("pay", "Pay")
        read = ("db.read", {"table": "rates", "pk": {"id": 1}, "row": {"id": 1, "percent": n}})
        rows = [{"op": "insert", "table": "fees", "pk": {"id": k}, "after": {"id": k, "cents": n}} for k in range(n)]
        session.request("POST", "/api/pay", backend=[read, *(("db.diff", row) for row in rows)])

    assert diff(record, 1, 2) == [
        'cents written to fees#0, after clicked "Pay": 1 in A, 2 in B',
        'insert fees, after clicked "Pay": 1 row in A, 2 in B',
        'percent read from rates#1, after clicked "Pay": 1 in A, 2 in B',
    ]


def test_a_poll_and_the_number_that_follows_it_change_by_themselves(diff):
    def record(session, first):
        for step in range(3):
            session.click(f"tab{step}", "Tab")
            session.request("POST", "/api/seen")
            for poll in range(first % 2 + 1):
                online = first + step * 5 + poll
                session.request("GET", f"/api/live?_={session.t}", answer={"n": online, "l": [0] * online}, after=2000)
                show(session, Online=online)

    assert diff(record, 40, 71) == diff(record, 2, 4) == []


def test_the_result_of_a_polled_job_is_compared(diff):
    def record(session, rows):
        session.click("export", "Export")
        for done in range(rows):
            session.request("GET", "/api/job", answer={"done": done, "rows": None}, after=1000)
        session.request("GET", "/api/job", answer={"done": 100, "rows": rows}, after=1000)

    assert diff(record, 3, 5) == ['rows in the answer to GET /api/job, after clicked "Export": 3 in A, 5 in B']


def test_a_search_is_only_compared_with_the_same_search(diff):
    def record(session, queries):
        session.type("q", "oak")
        for query in queries:
            session.request("GET", f"/api/find?q={query}", answer={"hits": 9 - len(query)})

    assert diff(record, ["o", "oak"], ["oa", "oak"]) == []


def test_a_number_that_is_an_id_elsewhere_is_one(diff):
    def record(session, order):
        session.request("POST", "/api/orders", answer={"id": order})
        session.request("GET", "/api/receipt", answer={"order": order})

    assert diff(record, 17, 18) == []


def test_a_request_that_one_recording_began_too_late_for_is_no_difference(diff):
    def record(session, lost):
        for id_, url in enumerate(("/api/me", "/api/news")):
            if url != lost:
                session.emit("net.req", {"id": id_, "method": "GET", "url": url}, 1)
            session.emit("net.res", {"id": id_, "st": 200, "body": json.dumps({"from": url})}, 9)

    assert diff(record, "/api/me", "/api/news") == diff(record, "/api/me", None) == []


def test_a_backend_alone_is_compared_by_its_answers(diff):
    def record(session, n):
        request = {"requestId": "r", "method": "GET", "url": "/fares"}
        session.emit("backend.req.end", request | {"statusCode": 200, "responseBody": json.dumps({"fare": n})})

    assert diff(record, 4, 5) == ["fare in the answer to GET /fares: 4 in A, 5 in B"]


@pytest.mark.parametrize("format_", ["mcec", "pikopod"])
def test_other_formats(cli, folder, format_):
    files = demo_files(format_)
    old, new = {
        "mcec": (b"title", b"caption"),
        "pikopod": (b'"resp_body": {', b'"resp_body": {"n": 1,'),
    }[format_]
    changed = {name: data.replace(old, new) for name, data in files.items()}
    assert changed != files
    assert "in the answer to" in cli.json("diff", folder(files), folder(changed), code=1)["differences"][0]["text"]
