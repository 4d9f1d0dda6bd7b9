"""Lines for a list of bundles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trailview.catalog.entries import Entry
from trailview.model.overview import Identity
from trailview.model.verdicts import Verdict
from trailview.render.lines import Line, Span, line, padded
from trailview.render.styles import Style
from trailview.text.times import Clock
from trailview.text.words import counted

_ROOM_FOR_THE_YEAR = 100
_DATE_WIDTH = len("2026-03-14 09:35")
_SHORT_DATE_WIDTH = len("03-14 09:35")
_NARROWEST_APP = 14
_WIDEST_APP = 28
_RELEASE_WIDTH = 7
_LENGTH_WIDTH = 7
_MOST_MINUTES = 99


class Columns(NamedTuple):
    """How a list is laid out. On a narrow screen the year makes way for the failure."""

    clock: Clock
    width: int = 160

    @property
    def _start_width(self) -> int:
        return _DATE_WIDTH if self.width >= _ROOM_FOR_THE_YEAR else _SHORT_DATE_WIDTH

    @property
    def _app_width(self) -> int:
        return max(_NARROWEST_APP, min(self.width // 6, _WIDEST_APP))

    def heading(self) -> Line:
        start = padded(f"start {self.clock.label()}", self._start_width)
        app = padded("app", self._app_width)
        return line((f"{start} {app} release {'length':>{_LENGTH_WIDTH}}  first failure", Style.DIM))

    def line(self, entry: Entry) -> Line:
        identity = entry.identity
        name = identity.app or identity.id or ""
        return line(
            (f"{self._start(identity):<{self._start_width}} ", Style.DIM),
            (f"{padded(name, self._app_width)} ", Style.BOLD),
            f"{padded(identity.release, _RELEASE_WIDTH)} ",
            (f"{_length(identity):>{_LENGTH_WIDTH}}  ", Style.DIM),
            _state(entry),
            target=entry,
        )

    def _start(self, identity: Identity) -> str:
        moment = self.clock.moment(identity.start)
        if moment is None:
            return ""
        return f"{moment:%Y-%m-%d %H:%M}"[-self._start_width :]


def list_lines(shown: Sequence[Entry], total: int, clock: Clock) -> Iterator[Line]:
    if shown:
        clock = clock._replace(start=shown[0].identity.start)  # A zone's name depends on the date.
    columns = Columns(clock)
    yield columns.heading()
    for entry in shown:
        yield columns.line(entry)
        yield line((f"  {entry.path}", Style.DIM))
    yield line((f"{len(shown):,} of {counted(total, 'bundle')}", Style.DIM))


def _length(identity: Identity) -> str:
    if identity.start is None or identity.end is None:
        return ""
    milliseconds = max(identity.end - identity.start, 0)
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    if minutes == 0:
        return f"{seconds}s"
    if minutes <= _MOST_MINUTES:
        return f"{minutes}m {seconds:02}s"
    return f"{minutes // 60}h"


def _state(entry: Entry) -> Span:
    if entry.failure is not None:
        return f"✖ {entry.failure}", Style.ERROR
    if entry.problem:
        return f"! unreadable: {entry.problem}", Style.WARN
    if entry.identity.is_live:
        return "● unfinished", Style.ACCENT
    if entry.judgement is None:
        return "…", Style.DIM
    if entry.judgement.verdict is Verdict.UNKNOWN:
        return "? nothing could be read", Style.WARN
    return "none", Style.DIM
