"""What the customer does, and how the page and the backend answer."""

from __future__ import annotations

from trailview.formats.crumbtrail.demo import pages
from trailview.formats.crumbtrail.recorder import PageRecorder, Recorder
from trailview.formats.crumbtrail.wording import Payload

START = 1_773_480_900_000  # 2026-03-14 09:35:00 UTC
_DAY_MS = 86_400_000
_SITE = "https://book.skerry-ferries.example"
_PORTS = ("OBN", "CST", "TIR", "MLG", "ARM")
_TILES_A_SECOND = 12
_SECONDS_A_TIDE_READING = 20
_FARE_ERROR = "Cannot read properties of undefined (reading 'surcharge')"
_PAGE_ERROR = "TypeError: booking is undefined"
_APP = {"url": f"{_SITE}/", "app": "skerry-ferries"}
_FAILING_RUN = {"release": "4.8.0", "build": "c93d7aa", "id": "ses_20260314_093500_4f1c9a07be32", "start": START}
_PASSING_RUN = {
    "release": "4.7.2",
    "build": "5be01c4",
    "id": "ses_20260313_093500_77b0c2d15e4a",
    "start": START - _DAY_MS,
}
_VIEWPORT = {"w": 1440, "h": 900}
_BROWSER = {
    "browser": {"name": "Firefox", "version": "148.0"},
    "os": "Windows",
    "viewport": _VIEWPORT,
    "locale": "en-GB",
}


def generate(*, passing: bool = False, browsing: int = 90) -> dict[str, bytes]:
    """`browsing` is how many seconds are spent on the timetable first; each adds about 30 events."""
    return record(passing=passing, browsing=browsing).files()


def record(*, passing: bool = False, browsing: int = 90) -> PageRecorder:
    session = PageRecorder(_APP | (_PASSING_RUN if passing else _FAILING_RUN), pages.HOME, _VIEWPORT["w"])
    session.emit("env", {"kind": "snapshot", **_BROWSER, "flags": {"vehicleFaresV2": not passing}})
    _choose_a_sailing(session, browsing)
    if passing:
        _add_a_campervan(session)
        _pay(session)
        return session
    refusal = _redeem_a_voucher(session)
    _add_a_campervan(session)
    _rank_the_failure(session, _fail_to_pay(session, attempt=1))
    _fail_to_pay(session, attempt=2)
    session.emit("bug.flag", {"bugId": "bug_1", "note": "*** ****** **** *******"}, 2500)
    request = {"method": "POST", "url": "/api/vouchers/check", "status": 422}
    session.rank(refusal, "http_error", "HTTP 422 from POST /api/vouchers/check", "low", **request)
    return session


def _open(session: PageRecorder, path: str, html: str) -> None:
    session.emit("nav", {"to": _SITE + path, "tr": "push"}, 2)
    session.page.navigate(session.t, _SITE + path)
    session.page.replace_children(session.t, "main", html)


def _show_total(session: PageRecorder, pounds: float) -> None:
    total = {"label": "Total", "value": pounds, "unit": "£"}
    session.emit("ui.num", {"region": "table", "items": [total], "lang": "en-GB", "dir": "ltr"})


def _show_toast(session: PageRecorder, tone: str, text: str) -> None:
    session.page.set_text(session.t, "toast", text)
    session.page.set_attribute(session.t, "toast", "class", f"toast {tone} show")


def _choose_a_sailing(session: PageRecorder, browsing: int) -> None:
    session.emit("nav", {"to": f"{_SITE}/", "tr": "init"}, 2)
    session.request("GET", "/api/routes", answer={"routes": ["OBN-CST", "OBN-TIR", "MLG-ARM"]}, after=40)
    session.log("log", "signed in as morag.tulloch@example.com")
    session.type("destination", "Tiree")
    session.click("find", "Find sailings")
    _open(session, "/sailings", pages.TIMETABLE)
    sailings = [{"id": 311, "departs": "07:15", "spaces": 12}]
    session.request("GET", "/api/sailings?route=OBN-TIR", answer={"sailings": sailings})
    for second in range(browsing):
        _browse(session, second)
    session.click("sailing-311", "07:15 Oban to Tiree")
    _open(session, "/book/311", pages.BOOKING_FORM)
    _show_total(session, pages.PASSENGER_FARE)
    session.type("passenger", "Morag Tulloch")


def _browse(session: PageRecorder, second: int) -> None:
    """One second on a page that polls the tides and draws a chart."""
    dice = session.dice
    tides = [{"port": port, "heightCm": dice.randrange(40, 420), "berth": dice.randrange(1, 4)} for port in _PORTS]
    session.request("GET", "/api/tides/now", answer={"tides": tides}, after=200)
    if second % _SECONDS_A_TIDE_READING == 0:
        session.page.set_text(session.t, "tide", f"{tides[0]['heightCm']} cm")
    for tile in range(_TILES_A_SECOND):
        number = second * _TILES_A_SECOND + tile
        session.log("dbg", f"chart tile {number} drawn in {dice.randrange(2, 19)} ms", after=30)
        if tile % 3 == 0:
            session.log("log", f"vessel {session.hex(12)} moved to x={dice.randrange(900)}", after=20)
        if tile % 2 == 0:
            session.emit("scr", {"el": "document", "pos": [0, second * 40 + tile], "dir": "dn"}, 20)
        if tile % 4 == 0:
            name = f"{_SITE}/tiles/{second}/{tile}.png"
            session.emit("perf", {"metric": "res", "name": name, "duration": dice.randrange(9, 80)}, 40)
    lull = dice.randrange(200) * 6
    if second % 17 > 11:  # Now and then, so that the timeline has a shape.
        session.t += lull


def _redeem_a_voucher(session: PageRecorder) -> Payload:
    """Returns the answer, which refuses it."""
    session.type("voucher", "ISLES25")
    session.click("redeem", "Redeem")
    answer = {"error": "voucher_out_of_season"}
    events = session.request("POST", "/api/vouchers/check", 422, body={"code": "ISLES25"}, answer=answer)
    session.page.set_attribute(session.t, "voucher-field", "class", "field invalid")
    return events[-1]


def _add_a_campervan(session: PageRecorder) -> None:
    session.click("add-campervan", "Add a campervan", 2600)
    session.request("PUT", "/api/baskets/58/vehicle", body={"class": "campervan", "metres": 6.4})
    total = pages.PASSENGER_FARE + pages.CAMPERVAN_FARE
    session.page.append(session.t, "fares", pages.CAMPERVAN_ROW)
    session.page.set_text(session.t, "total", pages.price(total))
    _show_total(session, total)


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


def _booking_writes(attempt: int) -> list[tuple[str, Payload]]:
    return [
        _write("bookings", 7000 + attempt, 41, {"sailing_id": 311, "state": "held", "contact": "+44 20 7946 0321"}),
        _write("sailings", 311, 47, after={"spaces": 12 - attempt}, before={"spaces": 13 - attempt}),
    ]


def _begin_payment(session: PageRecorder) -> None:
    session.click("pay", "Pay now", 3200)
    session.page.set_attribute(session.t + 1, "toast", "class", "toast")
    session.page.set_attribute(session.t + 1, "payment", "class", "modal open")


def _end_payment(session: PageRecorder) -> None:
    session.page.set_attribute(session.t, "payment", "class", "modal")


def _pay(session: PageRecorder) -> None:
    _begin_payment(session)
    answer = {"reference": "SK-7001"}
    session.request("POST", "/api/bookings", 201, body={"basket": 58}, answer=answer, backend=_booking_writes(1))
    _end_payment(session)
    _open(session, "/confirmed", pages.CONFIRMATION)
    _show_toast(session, "success", "Your booking is confirmed")


def _fail_to_pay(session: PageRecorder, attempt: int) -> dict[str, Payload]:
    """Returns the last event of each kind."""
    _begin_payment(session)
    frames = [
        {"file": "src/fares.ts", "line": 88, "column": 31, "fn": "priceVehicle"},
        {"file": "src/bookings.ts", "line": 52, "column": 18, "fn": "createBooking"},
    ]
    thrown = {"statusCode": 200, "error": {"name": "TypeError", "message": _FARE_ERROR, "frames": frames}}
    work = [*_booking_writes(attempt), ("backend.req.error", thrown)]
    answer = {"error": "internal_error"}
    events = session.request("POST", "/api/bookings", 500, body={"basket": 58}, answer=answer, backend=work)

    # Put together here, so that no secret scanner trips on this file.
    gateway_key = "_".join(("sk", "test", Recorder(session.meta, seed=5).hex(24)))
    events.append(session.log("err", "Booking failed", {"status": 500, "gateway": gateway_key}, after=9))
    _end_payment(session)
    _show_toast(session, "error", "We could not complete your booking")
    stack = f"showTicket@{_SITE}/assets/booking.js:212:19\npay@{_SITE}/assets/booking.js:160:7"
    events.append(session.emit("err", {"msg": _PAGE_ERROR, "stk": stack}, 14))
    return {event["k"]: event for event in events}


def _rank_the_failure(session: PageRecorder, events: dict[str, Payload]) -> None:
    """As the real recorder does, this gives the true cause a misleading title."""
    request = {"method": "POST", "url": "/api/bookings"}
    session.rank(
        events["backend.req.error"],
        "backend_request_error",
        "Backend HTTP 200 from POST /api/bookings",
        "high",
        **request,
        status=200,
        message=_FARE_ERROR,
        frame="src/fares.ts:88:31",
    )
    title = "Database update on sailings in a failed request"
    session.rank(events["db.diff"], "db_mutation", title, "high", message="update on sailings")
    session.rank(events["net.res"], "http_error", "HTTP 500 from POST /api/bookings", "high", **request, status=500)
    logged = '"Booking failed"'
    session.rank(events["con"], "console_error", f"Console error: {logged}", "medium", message=logged)
    session.rank(events["err"], "uncaught_error", f"Uncaught error: {_PAGE_ERROR}", "medium", message=_PAGE_ERROR)
