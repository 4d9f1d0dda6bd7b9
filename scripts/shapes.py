"""Bundles that are hard to read quickly. Each function gives the files of one, in proportion to `size`."""

import base64
import json
import random

from tests.support import hars
from tests.support.replays import replay_of, session_with
from tests.support.samples import START, stream_of
from trailview.formats.exchanges.writing import Message
from trailview.formats.playwright.demo.recorder import Recorder

ONE_ID = "5b8aa5a2d2c872e8321cf37308d69df2"
SYLLABLES = "an ber col dun el fir gar hol in jas kel lor mar nel or pem quin ros sel tor ul ven wick yar".split()

_dice = random.Random(0)


def prose(words):
    return " ".join("".join(_dice.choices(SYLLABLES, k=3)) for _ in range(words))


def stream(size, events_of):
    return stream_of(*(event for n in range(size) for event in events_of(n)))


def exchange(at, n, url, status, *, took=5, method="GET", **more):
    yield at, "net.req", {"id": n, "method": method, "url": url} | more
    if status is not None:
        yield at + took, "net.res", {"id": n, "st": status} | more


def click(at, name):
    return at, "clk", {"el": {"tag": "BUTTON", "txt": name}, "pos": [4, 4]}


def span(at, n, parent, length):
    ids = {"traceId": ONE_ID, "spanId": f"{n:016x}", "parentSpanId": f"{parent:016x}"}
    return at, "backend.otel.span", ids | {"name": "work", "statusCode": "ERROR", "durationMs": length}


# Streams


def new_log_lines(size):
    return stream(size, lambda n: [(10 * n, "con", {"lv": "log", "args": [f"{prose(2)} {_dice.getrandbits(40):x}"]})])


def new_answers(size):
    def events_of(n):
        goods = [{"id": _dice.randrange(10**5), "title": prose(2), "about": prose(10)} for _ in range(4)]
        yield 20 * n, "net.req", {"id": n, "method": "GET", "url": f"/api/{prose(1)}"}
        yield 20 * n + 5, "net.res", {"id": n, "st": 200, "body": json.dumps({"goods": goods})}

    return stream(size, events_of)


def signed_links(size):
    def events_of(n):
        signature = base64.urlsafe_b64encode(_dice.randbytes(300)).decode()
        return exchange(20 * n, n, f"/files/{n}?s={signature}", 200)

    return stream(size, events_of)


def distinct_errors(size):
    return stream(size, lambda n: [(20 * n, "err", {"msg": prose(3), "stk": f"    at f (https://a.test/a.js:{n}:1)"})])


def one_millisecond(size):
    def events_of(n):
        yield click(0, prose(1))
        yield from exchange(0, n, f"/api/{prose(1)}", _dice.choice([500, 401, 400, 0]), took=0)
        yield 0, "err", {"msg": "boom"}
        yield 0, "nav", {"to": f"/{prose(1)}", "tr": "push"}
        yield 0, "inp", {"el": {"tag": "INPUT", "name": prose(1)}, "val": "a"}

    return stream(size, events_of)


def one_request_id(size):
    def events_of(n):
        yield from exchange(20 * n, n, f"/api/parcels/{n}", 500 if n % 3 else 200, requestId=ONE_ID)
        yield 20 * n + 2, "backend.req.error", {"requestId": ONE_ID, "error": {"message": "no connection"}}

    return stream(size, events_of)


def unanswered_under_one_id(size):
    def events_of(n):
        yield click(500 * n, "Send")
        yield from exchange(500 * n + 1, n, f"/api/{prose(1)}", None, method="POST", requestId=ONE_ID)

    return stream(size, events_of)


def slow_under_one_id(size):
    def events_of(n):
        yield click(500 * n, "Load")
        yield from exchange(500 * n + 1, n, f"/api/{prose(1)}", 200, took=20_000, requestId=ONE_ID, dur=20_000)

    return stream(size, events_of)


def deep_spans(size):
    return stream(size, lambda n: [span(n, n + 1, n, 10**7 - 2 * n)])


def branching_spans(size):
    def events_of(n):
        yield span(n, 2 * n + 2, 2 * n, 10**7 - 2 * n)
        yield span(n, 2 * n + 3, 2 * n + 2, 10**6)
        yield n, "db.statement", {"requestId": ONE_ID, "sql": "select 1"}

    return stream(size, events_of)


def rage_clicks(size):
    def events_of(n):
        yield click(40 * n, "Pay")
        yield from exchange(40 * n + 1, n, "/api/orders", 201, took=900, method="POST")

    return stream(size, events_of)


def page_loop(size):
    def events_of(n):
        yield 30 * n, "nav", {"to": f"/{n % 2}", "tr": "replace"}
        yield from exchange(30 * n + 1, n, "/api/me", 401)

    return stream(size, events_of)


def socket_storm(size):
    def events_of(n):
        url = f"wss://a.test/{prose(1)}"
        yield n, "net.ws", {"id": n, "op": "open", "url": url}
        yield n, "net.ws", {"id": n, "op": "error", "url": f"{url}/other"}

    return stream(size, events_of)


def like_addresses(size):
    return stream(size, lambda n: [(n, "con", {"args": [f"wrote to reader{n}@library.test.org"]})])


def like_keys(size):
    return stream(size, lambda n: [(n, "con", {"args": [f"used ghp_{_dice.getrandbits(144):036x}"]})])


def one_long_text(size):
    text = " ".join(f"password: Tr0ub{n}x, call +44 20 7946 {n % 10_000:04}, a%40b{n}.io" for n in range(size))
    return stream_of((0, "con", {"args": [text]}))


# Pages


def growing_list(size):
    replay = replay_of('<button id="add">Add</button><ul id="list"></ul>')
    for n in range(size):
        replay.append(START + 10 * n, "list", f"<li>{prose(2)}</li>")
    return session_with(replay, (10 * size, "err", {"msg": "boom"}))


def many_alerts(size):
    replay = replay_of('<button id="go">Go</button><div id="says" role="alert"></div>')
    events = []
    for n in range(size):
        replay.click(START + 20 * n + 100, "go")
        replay.replace_children(START + 20 * n + 105, "says", f"<p>Could not save {prose(1)}</p>")
        events += [click(20 * n + 100, "Go"), (20 * n + 103, "err", {"msg": prose(2)})]
    return session_with(replay, *events)


def wide_page(size):
    rows = "".join(f'<tr class="r{n}"><td>{prose(1)}</td><td><a href="/{n}">Open</a></td></tr>' for n in range(size))
    rules = "".join(f".r{n} td {{ display: table-cell }}" for n in range(size))
    return session_with(replay_of(f"<table>{rows}</table>", rules), (10, "err", {"msg": "boom"}))


# HAR files and traces


def har_in_one_millisecond(size):
    entries = [hars.at(0, f"GET /api/{prose(1)}", _dice.choice([200, 500, 401, 0])) for _ in range(size)]
    return {"visit.har": hars.har_of(*entries)}


def har_of_cookies(size):
    def entry(n):
        sent = Message(headers={"Cookie": f"sid=sess_{_dice.getrandbits(96):024x}"})
        return hars.at(10 * n, f"GET /step/{n}", 302, Message(headers={"Location": f"/step/{n + 1}"}), sent)

    return {"visit.har": hars.har_of(*map(entry, range(size)))}


def long_test(size):
    test = Recorder("long.spec.ts:1 › goes on", "/ci/long.spec.ts", "await page.click();\n")
    for n in range(size):
        with test.call("fill", "Fill", 1, {"selector": f"#f{n}", "value": prose(1)}):
            test.exchange(f"GET /api/{prose(1)}", 500, Message("{}"))
            test.page_error("TypeError", prose(2), "f (https://a.test/a.js:1:1)")
            test.snapshot("after", "/", ["P", {}, prose(3)])
            if n % 10 == 0:
                test.throw("Timed out")
        if n % 10 == 0:
            test.fail(f"Error: expected {prose(1)}", 1)
    return test.members()
