"""The commands that read a bundle, or a folder of them, and answer one question."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import click

from trailview.bundle.bundle import Bundle
from trailview.cli.invocation import ANY_PATH, Invocation, command
from trailview.cli.output import progress_bar
from trailview.errors import TrailviewError
from trailview.export.manifest import candidate_json
from trailview.files.source import Source
from trailview.formats.locate import nothing_in
from trailview.formats.walking import Found
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.render.lines import BLANK, Line, line
from trailview.text.words import counted

bundle_argument = click.argument("path", type=ANY_PATH)
root_argument = click.argument("root", type=ANY_PATH, required=False)


def print_summary(call: Invocation, core: Bundle) -> None:
    from trailview.render.overview import field_lines, section, summary_lines

    with progress_bar("Reading events") as progress:
        told = core.quick_overview(progress)
        judgement = core.quick_judgement(progress)

    def answer() -> dict[str, Json]:
        return {
            "format": told.format,
            "id": told.id,
            "path": core.source.label,
            "verdict": judgement.verdict,
            "start": told.start,
            "end": told.end,
            "eventCount": told.event_count,
            "environment": dict(told.environment),
            "markers": [{"t": marker.t, "kind": marker.kind, "text": marker.text} for marker in told.markers],
            "candidates": list(map(candidate_json, told.candidates)),
        }

    def lines() -> Iterator[Line]:
        yield from summary_lines(told, judgement, call.clock._replace(start=told.start))
        if len(told.candidates) == 1 and (
            offers := [offer for offer in core.extras.offers(None) if not offer.file_name]
        ):
            yield from (BLANK, section("Commands", "trailview runs none of them"))
            yield from field_lines(
                ((offer.text, f"# {offer.title.removeprefix('the command ')}") for offer in offers), 2
            )

    call.reply(core.notices, answer, lines)


def print_list(
    call: Invocation,
    place: Found | Source,
    limit: int | None = None,
    app: str | None = None,
    release: str | None = None,
    failing: bool = False,
) -> None:
    from trailview.catalog.entries import entries, newest_first
    from trailview.render.listing import Columns

    listed = newest_first(entries(place, lenient=call.lenient))
    notices = list(map(str, place.damage)) if isinstance(place, Source) else []
    if not listed and isinstance(place, Source):
        notices.append(str(nothing_in(place)))
    listed = [
        entry for entry in listed if app in (None, entry.identity.app) and release in (None, entry.identity.release)
    ]
    if failing:
        listed = [entry.examined(lenient=call.lenient) for entry in listed]
        notices += [f"{entry.path}: unreadable: {entry.problem}" for entry in listed if entry.problem]
        listed = [entry for entry in listed if entry.failure is not None]
    shown = [entry.examined(lenient=call.lenient) for entry in islice(listed, limit)]
    notices += [f"{entry.path}: unreadable: {entry.problem}" for entry in shown if entry.problem and call.as_json]

    def answer() -> dict[str, Json]:
        sessions = [
            {
                "id": e.identity.id,
                "path": e.path,
                "format": e.identity.format,
                "app": e.identity.app or None,
                "release": e.identity.release or None,
                "start": e.identity.start,
                "end": e.identity.end,
                "failing": e.failure is not None,
                "live": e.identity.is_live,
                "failure": e.failure,
                "error": e.problem or None,
            }
            for e in shown
        ]
        return {
            "sessions": sessions,
            "count": len(listed),
            "returned": len(shown),
            "truncated": len(shown) < len(listed),
        }

    def lines() -> Iterator[Line]:
        columns = Columns(call.clock._replace(start=shown[0].identity.start if shown else None))
        yield columns.heading()
        for entry in shown:
            yield from (columns.line(entry), line((f"  {entry.path}", "dim")))
        yield line((f"{len(shown):,} of {counted(len(listed), 'bundle')}", "dim"))

    call.reply(notices, answer, lines)


@command("list")
@root_argument
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Show the newest N only.")
@click.option("--app", metavar="A", help="Only this app.")
@click.option("--release", metavar="R", help="Only this release.")
@click.option("--failing", is_flag=True, help="Only bundles that failed.")
def list_(
    call: Invocation, root: str | None, limit: int | None, app: str | None, release: str | None, failing: bool
) -> None:
    """List the bundles under ROOT, newest first."""
    print_list(call, call.locate(root), limit, app, release, failing)


@command("latest")
@root_argument
def latest(call: Invocation, root: str | None) -> int:
    """Summarise the newest failing bundle under ROOT."""
    from trailview.catalog.entries import entries, latest_failing

    listed = [entry.examined(lenient=call.lenient) for entry in entries(call.locate(root), lenient=call.lenient)]
    notices = [f"{entry.path}: unreadable: {entry.problem}" for entry in listed if entry.problem]
    if (entry := latest_failing(listed)) is None:
        call.reply([*notices, f"none of the {counted(len(listed), 'bundle')} has failed"], lambda: {"id": None}, tuple)
        return 1
    core = Bundle(entry.found.open(lenient=call.lenient))
    for notice in (*notices, f"the latest failing bundle is {entry.path}"):
        core.notices.add(NoticeKind.ADVICE, notice)
    print_summary(call, core)
    return 0


@command("summary")
@bundle_argument
def summary(call: Invocation, path: str) -> None:
    """Show the verdict, candidates, markers and environment."""
    print_summary(call, call.open(path))


@command("manifest")
@bundle_argument
def manifest(call: Invocation, path: str) -> None:
    """Show the manifest, or one built from what there is."""
    from trailview.export.manifest import manifest_of
    from trailview.render.json_tree import json_lines

    core = call.open(path)
    document = manifest_of(core)
    call.reply(
        core.notices,
        lambda: {key: value for key, value in document.items() if key != "tokenEstimate"},
        lambda: json_lines(document),
    )


@command("evidence")
@bundle_argument
@click.argument("ref")
def evidence(call: Invocation, path: str, ref: str) -> int:
    """Look up a candidate, an element signature or a request id."""
    from trailview.render.json_tree import json_lines
    from trailview.render.overview import candidate_lines

    core = call.open(path)
    first, found = core.first_look(), core.extras.evidence(ref)
    if found is None and (named := [candidate for candidate in first.candidates if candidate.id == ref]):
        found = {"kind": "candidate", "candidate": candidate_json(named[0])}
    if found is None:
        core.notices.add(
            NoticeKind.ADVICE,
            f"{ref} is no candidate, signature or candidate's request; the stream may have it: try `trailview window "
            f"PATH --at {ref}`",
        )

    def lines() -> list[Line]:
        if found is None:
            return []
        candidate = next((candidate for candidate in first.candidates if ref in (candidate.id, candidate.link)), None)
        return candidate_lines(candidate, call.clock) if candidate and "candidate" in found else json_lines(found)

    call.reply(
        core.notices,
        lambda: {"sessionId": first.id, "ref": ref, **(found or {"kind": "unknown", "status": "not-found"})},
        lines,
    )
    return int(found is None)


@command("search")
@bundle_argument
@click.argument("query", nargs=-1, required=True)
@click.option("--events", is_flag=True, help="Search whole events too: stacks, bodies and row values.")
@click.option("--limit", type=click.IntRange(1), default=20, metavar="N", help="Show the best N hits (20).")
def search(call: Invocation, path: str, query: tuple[str, ...], events: bool, limit: int) -> int:
    """Find words in any order, forgiving typos."""
    from trailview.render.search import hit_line

    if not (words := " ".join(query).strip()):
        raise TrailviewError("the query is empty; give a word to look for")
    core = call.open(path)
    with progress_bar("Searching") as progress:
        hits, total, terms = core.search(words, limit, events=events, progress=progress)
    if not hits:
        core.notices.add(
            NoticeKind.ADVICE, "nothing found" + "; --events also searches stacks, bodies and row values" * (not events)
        )
    listed = [{"t": hit.t, "k": hit.kind, "text": hit.text, "count": hit.repeats} for hit in hits]
    footer = [
        line((f"{len(hits):,} of {counted(total, 'hit')}, times in {call.clock.label(hit.t)}", "dim"))
        for hit in hits[:1]
    ]
    call.reply(
        core.notices,
        lambda: {"hits": listed, "count": total, "returned": len(hits), "truncated": len(hits) < total},
        lambda: [*(hit_line(hit, terms, call.clock) for hit in hits), *footer],
    )
    return int(not hits)


@command("explain")
@bundle_argument
def explain(call: Invocation, path: str) -> None:
    """Say what broke, where, and what set it off."""
    from trailview.render.triage import failure_lines, trace_lines

    core = call.open(path)
    with progress_bar("Reading events") as progress:
        failures = list(core.assessment(progress).failures)

    def answer() -> dict[str, Json]:
        return {
            "verdict": core.assessment().judgement.verdict,
            "recorderVerdict": core.assessment().judgement.recorder.verdict,
            "failures": [
                {
                    "t": f.t,
                    "event": f.event,
                    "message": f.message,
                    "frame": f.frame,
                    "request": f.request,
                    "trigger": f.trigger,
                    "triggerInferred": f.trigger_inferred,
                    "count": f.times,
                }
                for f in failures
            ],
        }

    def lines() -> Iterator[Line]:
        if not failures:
            yield line("No failure found.")
            return
        yield from failure_lines(failures, call.clock)
        if worst := failures[0].event:
            yield from (BLANK, line(("Trace of failure 1", "title"), (", in milliseconds from its start", "dim")))
            yield from trace_lines(core.events(), core.assessment().tracer.trace(worst))

    call.reply(core.notices, answer, lines)


@command("story")
@bundle_argument
def story(call: Invocation, path: str) -> None:
    """Tell what was done, one plain line for each action."""
    from trailview.render.overview import heading
    from trailview.render.triage import story_line

    core = call.open(path)
    with progress_bar("Reading events") as progress:
        steps = core.story(progress)
    call.reply(
        core.notices,
        lambda: {"steps": [{"t": step.t, "event": step.event, "text": step.text} for step in steps]},
        lambda: [
            heading(core.quick_overview(), core.assessment().judgement, call.clock),
            BLANK,
            *([story_line(step, call.clock) for step in steps] or [line("No actions were recorded.")]),
        ],
    )


@command("diff")
@click.argument("a", type=ANY_PATH)
@click.argument("b", type=ANY_PATH)
def diff(call: Invocation, a: str, b: str) -> int:
    """Show where two runs part."""
    from trailview.render.triage import difference_lines

    first, second = call.open(a), call.open(b)
    with progress_bar("Comparing") as progress:
        differences = first.differences_from(second, progress)
    notices = [f"{name}: {notice}" for name, core in (("A", first), ("B", second)) for notice in core.notices]
    call.reply(
        notices,
        lambda: {"differences": [{"text": difference.text} for difference in differences]},
        lambda: difference_lines(differences, a, b),
    )
    return int(bool(differences))
