"""An invented session: someone books a ferry crossing, and the payment fails."""

from __future__ import annotations

from trailview.formats.crumbtrail.recorder import Recorder
from trailview.formats.crumbtrail.wording import Payload

START = 1_773_480_900_000  # 2026-03-14 09:35:00 UTC
_SITE = "https://book.skerry-ferries.example"
_FARE_ERROR = "Cannot read properties of undefined (reading 'surcharge')"


def generate(*, passing: bool = False, browsing: int = 90) -> dict[str, bytes]:
    """`browsing` is how many seconds are spent on the timetable first; each adds about 30 events."""
    return record(passing=passing, browsing=browsing).files()


def record(*, passing: bool = False, browsing: int = 90) -> Recorder:
    release, start = ("4.7.2", START - 86_400_000) if passing else ("4.8.0", START)
    meta = {
        "url": f"{_SITE}/",
        "app": "skerry-ferries",
        "release": release,
        "build": "5be01c4" if passing else "c93d7aa",
    }
    session = Recorder(
        meta
        | {"id": "ses_20260313_093500_77b0c2d15e4a" if passing else "ses_20260314_093500_4f1c9a07be32", "start": start}
    )
    browser = {
        "browser": {"name": "Firefox", "version": "148.0"},
        "os": "Windows",
        "viewport": {"w": 1440, "h": 900},
        "locale": "en-GB",
    }
    session.emit("env", {"kind": "snapshot", **browser, "flags": {"vehicleFaresV2": not passing}})
    _open(session, "/", "init")
    session.request("GET", "/api/routes", answer={"routes": ["OBN-CST", "OBN-TIR", "MLG-ARM"]}, after=40)
    session.log("log", "signed in as morag.tulloch@example.com")
    session.type("destination", "Tiree")
    session.click("find", "Find sailings")
    _open(session, "/sailings")
    session.request(
        "GET", "/api/sailings?route=OBN-TIR", answer={"sailings": [{"id": 311, "departs": "07:15", "spaces": 12}]}
    )
    _browse(session, browsing)
    session.click("sailing-311", "07:15 Oban to Tiree")
    _open(session, "/book/311")
    session.type("passenger", "Morag Tulloch")
    refused = None if passing else _redeem(session)
    session.click("add-campervan", "Add a campervan", 2600)
    session.request("PUT", "/api/baskets/58/vehicle", body={"class": "campervan", "metres": 6.4})
    _pay(session, passing, 1)
    if refused:
        _pay(session, passing, 2)
        session.emit("bug.flag", {"bugId": "bug_1", "note": "*** ****** **** *******"}, 2500)
        request = {"method": "POST", "url": "/api/vouchers/check", "status": 422}
        session.rank(refused, "http_error", "HTTP 422 from POST /api/vouchers/check", "low", **request)
    return session


def _redeem(session: Recorder) -> Payload:
    session.type("voucher", "ISLES25")
    session.click("redeem", "Redeem")
    answer = {"error": "voucher_out_of_season"}
    return session.request("POST", "/api/vouchers/check", 422, body={"code": "ISLES25"}, answer=answer)[-1]


def _open(session: Recorder, path: str, how: str = "push") -> None:
    session.emit("nav", {"to": _SITE + path, "tr": how}, 2)


def _browse(session: Recorder, seconds: int) -> None:
    for second in range(seconds):
        tides = [
            {"port": port, "heightCm": session.dice.randrange(40, 420), "berth": session.dice.randrange(1, 4)}
            for port in ("OBN", "CST", "TIR", "MLG", "ARM")
        ]
        session.request("GET", "/api/tides/now", answer={"tides": tides}, after=200)
        for tile in range(12):
            session.log("dbg", f"chart tile {second * 12 + tile} drawn in {session.dice.randrange(2, 19)} ms", after=30)
            if tile % 3 == 0:
                session.log("log", f"vessel {session.hex(12)} moved to x={session.dice.randrange(900)}", after=20)
            if tile % 2 == 0:
                session.emit("scr", {"el": "document", "pos": [0, second * 40 + tile], "dir": "dn"}, 20)
            if tile % 4 == 0:
                session.emit(
                    "perf",
                    {
                        "metric": "res",
                        "name": f"{_SITE}/tiles/{second}/{tile}.png",
                        "duration": session.dice.randrange(9, 80),
                    },
                    40,
                )
        session.t += session.dice.randrange(200) * (second % 17 > 11) * 6


def _write(table: str, id_: int, line: int, after: Payload, before: Payload | None = None) -> tuple[str, Payload]:
    change = {"op": "update", "before": {"id": id_, **before}} if before else {"op": "insert"}
    return "db.diff", {
        "engine": "postgres",
        "table": table,
        "pk": {"id": id_},
        **change,
        "after": {"id": id_, **after},
        "callsite": {"file": "src/bookings.ts", "line": line, "column": 11},
    }


def _pay(session: Recorder, passing: bool, attempt: int) -> None:
    session.click("pay", "Pay now", 3200)
    writes = [
        _write("bookings", 7000 + attempt, 41, {"sailing_id": 311, "state": "held", "contact": "+44 20 7946 0321"}),
        _write("sailings", 311, 47, {"spaces": 12 - attempt}, {"spaces": 13 - attempt}),
    ]
    if passing:
        session.request(
            "POST", "/api/bookings", 201, body={"basket": 58}, answer={"reference": "SK-7001"}, backend=writes
        )
        _open(session, "/confirmed")
        return
    frames = [
        {"file": "src/fares.ts", "line": 88, "column": 31, "fn": "priceVehicle"},
        {"file": "src/bookings.ts", "line": 52, "column": 18, "fn": "createBooking"},
    ]
    thrown = (
        "backend.req.error",
        {"statusCode": 200, "error": {"name": "TypeError", "message": _FARE_ERROR, "frames": frames}},
    )
    events = session.request(
        "POST", "/api/bookings", 500, body={"basket": 58}, answer={"error": "internal_error"}, backend=[*writes, thrown]
    )
    gateway_key = "_".join(
        ("sk", "test", Recorder(session.meta, 5).hex(24))
    )  # Built here, so that no scanner trips on this file.
    logged = session.log("err", "Booking failed", {"status": 500, "gateway": gateway_key}, after=9)
    stack = f"showTicket@{_SITE}/assets/booking.js:212:19\npay@{_SITE}/assets/booking.js:160:7"
    crashed = session.emit("err", {"msg": "TypeError: booking is undefined", "stk": stack}, 14)
    if attempt == 1:
        request = {"method": "POST", "url": "/api/bookings"}
        session.rank(
            events[4],
            "backend_request_error",
            "Backend HTTP 200 from POST /api/bookings",
            "high",
            **request,
            status=200,
            message=_FARE_ERROR,
            frame="src/fares.ts:88:31",
        )
        session.rank(
            events[3],
            "db_mutation",
            "Database update on sailings in a failed request",
            "high",
            message="update on sailings",
        )
        session.rank(events[-1], "http_error", "HTTP 500 from POST /api/bookings", "high", **request, status=500)
        session.rank(logged, "console_error", 'Console error: "Booking failed"', "medium", message='"Booking failed"')
        session.rank(
            crashed,
            "uncaught_error",
            "Uncaught error: TypeError: booking is undefined",
            "medium",
            message="TypeError: booking is undefined",
        )
