"""Lines for a list of bundles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from trailview.catalog.entries import Entry
from trailview.model.overview import Identity
from trailview.model.verdicts import Verdict
from trailview.render.lines import Line, Span, cell_width, line, padded
from trailview.render.styles import Style
from trailview.text.inert import inert
from trailview.text.times import Clock
from trailview.text.words import counted

_ROOMY_FROM = 110
_DATE_WIDTH = len("2026-03-14 09:35")
_SHORT_DATE_WIDTH = len("03-14 09:35")
_LENGTH_WIDTH = 7
_MOST_MINUTES = 99


class Names(NamedTuple):
    """The names in a list, as far as they decide its columns."""

    id: int = 0  # The length of the longest of each.
    user: int = 0
    app: int = 0
    release: int = 0
    apps: frozenset[str] = frozenset()

    def along_with(self, listed: Iterable[Entry]) -> Names:
        identities = [entry.identity for entry in listed]
        return Names(
            id=max([self.id, *(len(identity.id or "") for identity in identities)]),
            user=max([self.user, *(cell_width(identity.user) for identity in identities)]),
            app=max([self.app, *(cell_width(identity.app) for identity in identities)]),
            release=max([self.release, *(len(identity.release) for identity in identities)]),
            apps=self.apps.union(identity.app for identity in identities),
        )


class Columns:
    """How a list is laid out. What no row has, and on a narrow screen what tells least, makes way for the failure."""

    def __init__(self, clock: Clock, names: Names, width: int = 200) -> None:
        self._clock = clock
        self._is_roomy = width >= _ROOMY_FROM
        self._start_width = _DATE_WIDTH if self._is_roomy else _SHORT_DATE_WIDTH
        has_app = self._is_roomy or len(names.apps) > 1
        widths = {
            "id": _width_of("id", names.id, most=width // 6 if self._is_roomy else 7),
            "user": _width_of("user", names.user, most=width // 8),
            "app": _width_of("app", names.app, most=width // 8) if has_app else 0,
            "release": _width_of("release", names.release, most=width // 10),
        }
        self._widths = {name: each for name, each in widths.items() if each}

    def heading(self, last: str) -> Line:
        titles = [padded(f"start {self._clock.label()}", self._start_width)]
        titles += [padded(name, width) for name, width in self._widths.items()]
        if self._is_roomy:
            titles.append("length".rjust(_LENGTH_WIDTH))
        return line((" ".join([*titles, last]), Style.DIM))

    def line(self, entry: Entry, *last: Span) -> Line:
        identity = entry.identity
        cells = {
            "id": (_end_of(identity.id or "", self._widths.get("id", 0)), Style.DIM),
            "user": (_end_of(identity.user, self._widths.get("user", 0)), Style.BOLD),
            "app": (identity.app, Style.PLAIN),
            "release": (identity.release, Style.PLAIN),
        }
        spans = [(f"{self._start(identity):<{self._start_width}} ", Style.DIM)]
        for name, width in self._widths.items():
            text, style = cells[name]
            spans.append((f"{padded(text, width)} ", style))
        if self._is_roomy:
            spans.append((f"{_length(identity):>{_LENGTH_WIDTH}} ", Style.DIM))
        return line(*spans, *last, target=entry)

    def _start(self, identity: Identity) -> str:
        moment = self._clock.moment(identity.start)
        if moment is None:
            return ""
        return f"{moment:%Y-%m-%d %H:%M}"[-self._start_width :]


def _width_of(title: str, longest: int, *, most: int) -> int:
    return max(min(longest, most), len(title)) if longest else 0


def _end_of(id_: str, width: int) -> str:
    """Ids begin alike."""
    text = inert(id_)
    return text if len(text) <= width else "…" + text[len(text) - width + 1 :]


def list_lines(shown: Sequence[Entry], total: int, clock: Clock, *, are_read: bool) -> Iterator[Line]:
    if shown:
        clock = clock._replace(start=shown[0].identity.start)  # A zone's name depends on the date.
    columns = Columns(clock, Names().along_with(shown))
    yield columns.heading("worst failure" if are_read else "first failure, by the recorder")
    for entry in shown:
        yield columns.line(entry, state_of(entry))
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


def failed_with(message: str, entry: Entry) -> Span:
    signs = "✖ ●" if entry.identity.is_live else "✖"
    return f"{signs} {message}", Style.ERROR


def state_of(entry: Entry) -> Span:
    if entry.failure is not None:
        return failed_with(entry.failure, entry)
    if entry.problem:
        return f"! {entry.told_problem}", Style.WARN
    if entry.identity.is_live:
        return "● unfinished", Style.ACCENT
    if entry.judgement is None:
        return "…", Style.DIM
    if entry.judgement.verdict is Verdict.UNKNOWN:
        return "? nothing could be read", Style.WARN
    return "none", Style.DIM


def state_so_far(entry: Entry) -> Span:
    """For a list in which trailview's verdicts are replacing the recorder's."""
    if entry.is_read or entry.judgement is None or entry.identity.is_live or entry.problem:
        return state_of(entry)
    return f"recorder: {entry.failure or 'none'}", Style.DIM
