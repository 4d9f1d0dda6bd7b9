"""Lines for failures that are grouped across sessions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trailview.catalog.issues import Issue, Share, Tally
from trailview.render.lines import BLANK, Line, cell_width, line, padded
from trailview.render.overview import field_lines
from trailview.render.styles import Style
from trailview.render.timeline import Scale, sparkline
from trailview.text.times import Clock
from trailview.text.words import counted

_SHORT_TREND = 10
_LONG_TREND = 30
_SHARE_BAR = 20
_WIDEST_RELEASE = 24
_MOST_RELEASES = 5
_INDENT = 4
_NO_RELEASE = "(none)"


def issues_lines(tally: Tally, limit: int | None, clock: Clock) -> Iterator[Line]:
    shown = tally.issues[:limit]
    for rank, issue in enumerate(shown, 1):
        yield line((f"{rank:>2}. ", Style.DIM), (issue.message, Style.ALARM))
        yield from field_lines([*issue_fields(issue, clock), ("newest", issue.paths[0])], _INDENT)
        yield BLANK
    count = counted(len(tally.issues), "issue")
    if len(shown) < len(tally.issues):
        count = f"{len(shown):,} of {count}"
    yield line((f"{count}{tally_note(tally)}", Style.DIM))


def tally_note(tally: Tally) -> str:
    note = f" in {tally.failing:,} of {counted(tally.sessions, 'session')}"
    if tally.damaged:
        note += f" · {len(tally.damaged):,} damaged"
    return note


def issue_fields(issue: Issue, clock: Clock) -> list[tuple[str, str]]:
    fields = [("at", issue.frame or ""), ("hit", _reach(issue))]
    if period := issue.period:
        fields.append(("seen", f"{clock.date(issue.first)} to {clock.date(issue.last)}"))
        trend = _trend(issue, _LONG_TREND)
        fields.append(("trend", f"{_day(period.start, clock)} │{trend}│ {_day(period.end, clock)}"))
    for position, text in enumerate(_release_texts(issue.releases)):
        fields.append(("" if position else "by release", text))
    return [*fields, ("fingerprint", issue.fingerprint)]


def _reach(issue: Issue) -> str:
    sessions = counted(len(issue.paths), "session")
    times = counted(issue.times, "time")
    if not issue.users:
        return f"{sessions}, {times}; none names its user"
    reach = f"{sessions}, {counted(issue.users, 'user')}, {times}"
    if issue.nameless:
        return f"{reach}; {issue.nameless:,} without a user"
    return reach


def _day(t: float, clock: Clock) -> str:
    moment = clock.moment(t)
    return "?" if moment is None else f"{moment:%m-%d %H:%M}"


def _trend(issue: Issue, width: int) -> str:
    if issue.period is None:
        return " " * width
    return sparkline(Scale(issue.period.start, issue.period.end, width), issue.moments)


def _release_texts(shares: Sequence[Share]) -> list[str]:
    if not any(share.release for share in shares):
        return []
    shown = shares if len(shares) <= _MOST_RELEASES else _telling(shares)
    name_width = min(max(cell_width(share.release or _NO_RELEASE) for share in shown), _WIDEST_RELEASE)
    count_width = max(len(f"{share.total:,}") for share in shown)
    texts = [_share_text(share, name_width, count_width) for share in shown]
    if others := [share for share in shares if share not in shown]:
        hit = sum(share.hit for share in others)
        total = sum(share.total for share in others)
        texts.append(f"{counted(len(others), 'other')}: {hit:,} of {total:,}")
    return texts


def _telling(shares: Sequence[Share]) -> list[Share]:
    """Those that were hit, and their neighbours. Of too many, the highest, and the two where it began."""
    telling = [share for at, share in enumerate(shares) if any(near.hit for near in shares[max(at - 1, 0) : at + 2])]
    if len(telling) < _MOST_RELEASES:
        return telling
    return telling[: _MOST_RELEASES - 3] + telling[-2:]


def _share_text(share: Share, name_width: int, count_width: int) -> str:
    name = padded(share.release or _NO_RELEASE, name_width)
    part = share.hit / share.total
    bar = "▇" * max(round(part * _SHARE_BAR), 1) if share.hit else ""
    return f"{name}  {share.hit:>{count_width},} of {share.total:>{count_width},} {part:>4.0%} {bar}"


def issues_heading() -> Line:
    return line((f"sessions  users  {'trend':<{_SHORT_TREND}}  failure", Style.DIM))


def issue_line(issue: Issue) -> Line:
    users = f"{issue.users:,}" if issue.users else "?"
    return line(
        (f"{len(issue.paths):>8,} ", Style.BOLD),
        f"{users:>6}  ",
        (_trend(issue, _SHORT_TREND), Style.ACCENT),
        (f"  {issue.message}", Style.ERROR),
        target=issue,
    )
