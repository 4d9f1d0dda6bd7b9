"""The `window` command: one page of events, within a limit and a token budget."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

import click

from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Query, Selection
from trailview.cli.invocation import ANY_PATH, Invocation, command
from trailview.cli.output import json_reply, progress_bar
from trailview.errors import TrailviewError
from trailview.events.windows import Window, clamp_limit
from trailview.export.agent import agent_window, drop_report, window_json
from trailview.model.events import WINDOW_CAP
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.render.lines import Line, line
from trailview.text import jsonio
from trailview.text.times import Clock


@command("window")
@click.argument("path", type=ANY_PATH)
@click.option("--t0", metavar="TIME", help="From this time on: Unix ms, ISO 8601, 06:13:52.680 or +15s.")
@click.option("--t1", metavar="TIME", help="Up to and including this time.")
@click.option("--at", metavar="REF|TIME", help="Centre on a candidate, signature, request, @N or time.")
@click.option("--filter", "expression", metavar="EXPR", help="Only matching events, such as 'kind:net.* status:>=500'.")
@click.option("--limit", type=float, default=WINDOW_CAP, metavar="N", help="At most N events, up to 500.")
@click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="Drop events until the JSON reply fits.")
@click.option("--after", metavar="CURSOR", help="The page that follows the one whose `next` this is.")
@click.option("--as-agent", is_flag=True, help="Give exactly what Crumbtrail's getWindow gives.")
def window(
    call: Invocation, path: str, t0: str | None, t1: str | None, at: str | None, expression: str | None,
    limit: float, max_tokens: int | None, after: str | None, as_agent: bool,
) -> None:  # fmt: skip
    """Show up to 500 events in time order."""
    if as_agent and (at or expression or after):
        raise click.UsageError(
            "--as-agent takes no --at, --filter or --after, because getWindow has none", click.get_current_context()
        )
    core = call.open(path)
    bounds = [_time(core, call.clock, name, text) for name, text in (("--t0", t0), ("--t1", t1))]
    with progress_bar("Reading events") as progress:
        selection = core.select(Query(bounds[0], bounds[1], at, expression, after, as_agent), call.clock, progress)
    if as_agent:
        page, answer = agent_window(core, selection, clamp_limit(limit), max_tokens)
    else:
        page, answer = _within_budget(core, selection, clamp_limit(limit), max_tokens)
    call.reply(core.notices, lambda: answer, lambda: _lines(selection, page, answer, call.clock))


def _time(core: Bundle, clock: Clock, option: str, text: str | None) -> float | None:
    if text is None:
        return None
    t = (clock if text.replace(".", "").isdigit() else core.clock(clock)).parse(text)
    if t is None:
        raise TrailviewError(
            f"{option} {text}: not a time; give Unix milliseconds, ISO 8601, a clock time such as 06:13:52, or +15s"
        )
    return t


def _within_budget(
    core: Bundle, selection: Selection, limit: int, budget: int | None
) -> tuple[Window, dict[str, Json]]:
    """The largest page that fits. It keeps one event even if that does not, so that paging cannot get stuck."""
    full = selection.window(limit)
    costs = {event.number: len(jsonio.dumps(event.stored, indent=True)) // 4 for event in full.events} if budget else {}

    def reply(size: int) -> tuple[Window, dict[str, Json]]:
        page = selection.window(size)
        answer = window_json(core, page) | {"next": page.next}
        kept = {event.number for event in page.events}
        if dropped := [event for event in full.events if event.number not in kept]:
            answer["dropReport"] = drop_report(dropped, sum(costs[event.number] for event in dropped))
        return page, answer if budget is None else answer | {"budgetSatisfied": True}

    def is_over(size: int) -> bool:
        return budget is not None and json_reply(reply(size)[1], core.notices)[1] > budget

    if not is_over(limit):
        return reply(limit)
    size = bisect_left(range(1, len(full.events)), True, key=is_over)
    page, answer = reply(max(size, 1))
    if size == 0:
        core.notices.add(
            NoticeKind.ADVICE,
            f"not even one event fits in {budget} tokens; one is given all the same, so that paging goes on",
        )
    return page, answer | {"budgetSatisfied": size > 0}


def _lines(selection: Selection, page: Window, answer: dict[str, Json], clock: Clock) -> Iterator[Line]:
    from trailview.render.events import event_line

    if not page.events:
        yield line((f"No events here ({page.total:,} match)", "title"))
    else:
        first, last = page.skipped + 1, page.skipped + len(page.events)
        yield line(
            (f"Events {first:,}–{last:,} of {page.total:,}", "title"), (f"  from {clock.date(page.events[0].t)}", "dim")
        )
    width = max((len(str(event.number)) for event in page.events), default=0) + 1
    for event in page.events:
        pointer = "▸" if selection.at and selection.at[1] == event.number else " "
        yield line(
            (pointer, "bold"),
            (f"@{event.number}".ljust(width + 1), "dim"),
            *event_line(selection.events, event.number, clock).spans,
        )
    if report := answer.get("dropReport"):
        yield line((f"Over the token budget: {report['message']}", "warn"))
    if page.next:
        yield line((f"The next page: --after {page.next}", "dim"))
