"""`trailview window`: one page of events, within a limit and a token budget."""

from __future__ import annotations

from collections.abc import Iterator

import click

from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Query
from trailview.cli.exit_codes import ExitCode
from trailview.cli.invocation import Invocation, command
from trailview.cli.options import bundle_argument
from trailview.cli.progress import progress_bar
from trailview.errors import TrailviewError
from trailview.events.windows import clamp_limit
from trailview.export.agent import agent_window
from trailview.export.window import paged_window
from trailview.model.events import WINDOW_CAP
from trailview.render.lines import Line
from trailview.text.times import Clock


@command("window")
@bundle_argument
@click.option("--t0", metavar="TIME", help="From this time on: Unix ms, ISO 8601, 06:13:52.680 or +15s.")
@click.option("--t1", metavar="TIME", help="Up to and including this time.")
@click.option("--at", metavar="REF|TIME", help="Centre on a candidate, signature, request, @N or time.")
@click.option("--filter", "expression", metavar="EXPR", help="Only matching events, such as 'kind:net.* status:>=500'.")
@click.option("--limit", type=float, default=WINDOW_CAP, metavar="N", help="At most N events, up to 500.")
@click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="Drop events until the JSON reply fits.")
@click.option("--after", metavar="CURSOR", help="The page that follows the one whose `next` this is.")
@click.option("--as-agent", is_flag=True, help="Give exactly what Crumbtrail's getWindow gives.")
def run(
    call: Invocation,
    *,
    path: str,
    t0: str | None,
    t1: str | None,
    at: str | None,
    expression: str | None,
    limit: float,
    max_tokens: int | None,
    after: str | None,
    as_agent: bool,
) -> ExitCode:
    """Show up to 500 events in time order."""
    if as_agent and (at or expression or after):
        refusal = "--as-agent takes no --at, --filter or --after, because getWindow has none"
        raise click.UsageError(refusal, click.get_current_context())
    bundle = call.open(path)
    query = Query(
        t0=_parse_time("--t0", t0, bundle, call.clock),
        t1=_parse_time("--t1", t1, bundle, call.clock),
        at=at,
        expression=expression,
        after=after,
        as_agent=as_agent,
    )
    with progress_bar("Reading events") as progress:
        selection = bundle.select(query, call.clock, progress)
    if as_agent:
        answer = agent_window(bundle, selection, clamp_limit(limit), max_tokens)
    else:
        answer = paged_window(bundle, selection, clamp_limit(limit), max_tokens, ascii_only=call.escapes_json)

    def lines() -> Iterator[Line]:
        from trailview.render.window import window_lines  # Deferred: programs page with --json, many times over.

        return window_lines(selection, answer, call.clock)

    call.reply(bundle.notices, json=lambda: answer.json, lines=lines)
    return ExitCode.DONE


def _parse_time(option: str, text: str | None, bundle: Bundle, clock: Clock) -> float | None:
    if text is None:
        return None
    is_unix_time = text.replace(".", "").isdigit()
    if not is_unix_time:  # Only then is the bundle's start needed, which may take reading the stream.
        clock = bundle.clock(clock)
    t = clock.parse(text)
    if t is None:
        raise TrailviewError(
            f"{option} {text}: not a time; give Unix milliseconds, ISO 8601, a clock time such as 06:13:52, or +15s"
        )
    return t
