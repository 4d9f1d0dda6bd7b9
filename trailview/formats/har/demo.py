"""An invented HAR: a customer signs in to a library's site, and renewing a loan fails."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.writing import Message, entry, iso_time
from trailview.text import jsonio

_START = 1_773_480_900_000
_SITE = "https://library.example"
_SESSION = "session=k7Qp2Vx9LmR4tWz8NcB3"
_SIGNED_IN = {"Cookie": f"{_SESSION}; lang=en"}


def generate(*, passing: bool = False) -> dict[str, bytes]:
    pages = [_page("page_1", _START, "/sign-in"), _page("page_2", _START + 9000, "/loans")]
    entries = [each | {"pageref": "page_1"} for each in _arrive(_START)]
    entries += [each | {"pageref": "page_2"} for each in [*_sign_in(_START + 9000), _renew(passing=passing)]]
    return {"library.har": document(entries, pages)}


def document(entries: Sequence[Object], pages: Sequence[Object] = ()) -> bytes:
    log = {"version": "1.2", "creator": {"name": "WebInspector", "version": "537.36"}}
    return jsonio.dumps({"log": {**log, "pages": pages, "entries": entries}}, indent=True).encode()


def _page(id_: str, t: float, path: str) -> Object:
    timings = {"onContentLoad": 180, "onLoad": 260}
    return {"startedDateTime": iso_time(t), "id": id_, "title": _SITE + path, "pageTimings": timings}


def _arrive(t: float) -> list[Object]:
    script = "function Reader(name,password){this.lastName=name;this.password=password}"
    blocked = entry(t + 70, "GET https://stats.tracker.example/count.js", 0, Message(media_type="text/javascript"))
    blocked["response"]["_error"] = "net::ERR_BLOCKED_BY_CLIENT"
    return [
        entry(t, f"GET {_SITE}/sign-in", 200, Message("<h1>Sign in</h1>", "text/html")),
        entry(t + 60, f"GET {_SITE}/app.js", 200, Message(script, "text/javascript")),
        blocked,
        entry(t + 300, f"GET {_SITE}/favicon.ico", 404, Message("Not found", "text/plain")),
    ]


def _sign_in(t: float) -> list[Object]:
    form = Message("email=ada%40example.org&password=Tern-Quill-58", "application/x-www-form-urlencoded")
    welcome = Message("", "text/html", {"Location": "/loans", "Set-Cookie": f"{_SESSION}; Path=/; HttpOnly"})
    asking = Message(headers=_SIGNED_IN)
    loans = Message('{"loans":[{"id":81,"title":"Tide Tables","due":"2026-03-16"}]}')
    return [
        entry(t, f"POST {_SITE}/sign-in", 303, welcome, form),
        entry(t + 45, f"GET {_SITE}/loans", 200, Message("<h1>Your loans</h1>", "text/html"), asking),
        entry(t + 140, f"GET {_SITE}/api/loans", 200, loans, asking),
    ]


def _renew(*, passing: bool) -> Object:
    status = 200 if passing else 500
    answer = Message('{"due":"2026-04-13"}' if passing else '{"error":"loan_period_missing"}')
    renewal = entry(
        _START + 15_500, f"POST {_SITE}/api/loans/81/renew", status, answer, Message("{}", headers=_SIGNED_IN)
    )
    caller = {"functionName": "renew", "url": f"{_SITE}/app.js", "lineNumber": 47, "columnNumber": 22}
    return renewal | {"_initiator": {"type": "script", "stack": {"callFrames": [caller]}}}
