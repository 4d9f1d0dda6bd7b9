"""Lines for the table of requests. The address comes last, so that it has all the room that is left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trailview.model.events import Period
from trailview.model.facts import Call, Vantage
from trailview.model.outcomes import Ending, Outcome
from trailview.model.requests import Row, Sort
from trailview.render.lines import Line, Span, cell_width, line, padded
from trailview.render.styles import Style
from trailview.text.matching import origin_of, without_origin, without_redactions
from trailview.text.times import Clock, duration
from trailview.text.words import counted
from trailview.triage.requests.table import Listing

ORDERS = {Sort.TIME: "by time", Sort.DURATION: "longest first", Sort.STATUS: "worst first"}

_USUAL_WIDTH = 76
_WIDE_FROM = 100
_NARROW_WATERFALL = 10
_WATERFALL_SHARE = 0.22
_WIDEST_METHOD = 14
_WIDEST_STATUS = 18
_MOST_MARKS = 400  # Of a poll in the waterfall, which has far fewer cells.
_VANTAGES = {Vantage.SERVER: "served ", Vantage.OUTGOING: "outgoing "}
_STYLES = {
    Ending.SUCCEEDED: Style.OK,
    Ending.FAILED: Style.ERROR,
    Ending.UNANSWERED: Style.ERROR,
    Ending.CANCELLED: Style.DIM,
    Ending.OPAQUE: Style.DIM,
    Ending.BLOCKED: Style.DIM,
    Ending.UNRECORDED: Style.DIM,
}


def request_lines(listing: Listing, limit: int, clock: Clock) -> Iterator[Line]:
    shown = listing.rows[:limit]
    yield line((tally(listing), Style.TITLE), (f", {ORDERS[listing.arrangement.sort]}" if shown else "", Style.DIM))
    if not shown:
        return
    columns = Columns(listing, shown, clock, _USUAL_WIDTH)
    yield columns.headings()
    yield from map(columns.line_of, shown)
    if left_out := len(listing.rows) - len(shown):
        yield line((f"{counted(left_out, 'more row')}: raise --limit, or narrow with --filter", Style.DIM))


def tally(listing: Listing) -> str:
    """Such as "12 of 40 requests in 5 rows"."""
    total = len(listing.table.requests)
    text = counted(total, "request")
    if listing.matching < total:
        text = f"{listing.matching:,} of {text}"
    if len(listing.rows) < listing.matching:
        text += f" in {counted(len(listing.rows), 'row')}"
    return text


class Columns:
    """As wide as `rows` need them."""

    def __init__(self, listing: Listing, rows: Sequence[Row], clock: Clock, width: int) -> None:
        self._table = listing.table
        self._clock = clock
        self._is_wide = width >= _WIDE_FROM
        self._waterfall = int(width * _WATERFALL_SHARE) if self._is_wide else _NARROW_WATERFALL
        self._time = _widest([self._time_of(row) for row in rows], "time")
        self._method = min(_widest([row.first.call.method for row in rows], "method"), _WIDEST_METHOD)
        self._status = min(_widest([_status(row.first.outcome) for row in rows], "status"), _WIDEST_STATUS)
        self._took = _widest([_took(row) for row in rows], "took")

    def headings(self, indent: int = 0) -> Line:
        period = self._table.period
        cells = (
            padded("time", self._time - indent),
            padded("status", self._status),
            "took".rjust(self._took),
            padded(f"0–{duration(period.end - period.start)}", self._waterfall),
            padded("method", self._method),
            "request",
        )
        return line((" ".join(cells), Style.DIM))

    def line_of(self, row: Row) -> Line:
        request = row.first
        style = _style(request.outcome)
        count = f"×{len(row.requests):,} " if len(row.requests) > 1 else ""
        return line(
            (f"{padded(self._time_of(row), self._time)} ", Style.DIM),
            (f"{padded(_status(request.outcome), self._status)} ", style),
            f"{_took(row).rjust(self._took)} ",
            (_waterfall(row, self._table.period, self._waterfall), Style.ACCENT if style is Style.OK else style),
            (f" {padded(request.call.method, self._method)} ", Style.NETWORK),
            (count, Style.BOLD),
            *self._name(request.call),
            target=request.event,
        )

    def _time_of(self, row: Row) -> str:
        return self._clock.time(row.first.t, millis=self._is_wide)

    def _name(self, call: Call) -> list[Span]:
        origin = origin_of(call.url)
        url = without_redactions(without_origin(call.url) if origin else call.url)
        if origin != self._table.usual_origin and origin:
            url = origin.partition("://")[2] + url
        vantage = (_VANTAGES.get(call.vantage, ""), Style.DIM)
        if call.operation:
            return [vantage, (call.operation, Style.PLAIN), (f" {url}", Style.DIM)]
        if not call.method and not url:
            return [("(its request was not recorded)", Style.DIM)]
        return [vantage, (url, Style.PLAIN)]


def _widest(texts: Sequence[str], heading: str) -> int:
    return max(map(cell_width, (heading, *texts)))


def _status(outcome: Outcome | None) -> str:
    if outcome is None:
        return "pending"
    if outcome.ending is Ending.FAILED and 0 < outcome.status < 400:
        return f"{outcome.status} ✖"
    return str(outcome)


def _style(outcome: Outcome | None) -> Style:
    if outcome is None or 400 <= outcome.status < 500:
        return Style.WARN
    return _STYLES[outcome.ending]


def _took(row: Row) -> str:
    if row.duration is None:
        return ""
    if row.first.outcome is None:
        return f">{duration(row.duration)}"
    return duration(row.duration)


def _waterfall(row: Row, period: Period, width: int) -> str:
    """A bar from start to end. A poll has a dot for each of its requests."""
    cells = [" "] * width
    if len(row.requests) == 1:
        first = _cell_at(row.first.t, period, width)
        last = _cell_at(row.first.end, period, width)
        stroke = "─" if row.first.outcome is None else "━"
        cells[first : last + 1] = stroke * (last - first + 1)
    else:
        for request in row.requests[:: len(row.requests) // _MOST_MARKS + 1]:
            cells[_cell_at(request.t, period, width)] = "·"
    return "".join(cells)


def _cell_at(t: float, period: Period, width: int) -> int:
    share = (t - period.start) / max(period.end - period.start, 1)
    return max(min(int(share * width), width - 1), 0)
