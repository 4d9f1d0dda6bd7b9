"""A run as a whole: its identity, markers and environment."""

from __future__ import annotations

from trailview.formats.mcec import verdict
from trailview.formats.mcec.facts import response_fact, step_text
from trailview.formats.mcec.kinds import level_of
from trailview.formats.mcec.names import NAME, RUN_FOLDER, SESSION
from trailview.formats.mcec.run import Run
from trailview.formats.mcec.session import Session
from trailview.model.json import Json
from trailview.model.overview import Identity, Marker, MarkerKind, Overview
from trailview.model.verdicts import Verdict
from trailview.text.jsonio import as_text
from trailview.text.times import parse_iso


def identity_from(session: Session) -> Identity | None:
    """None where only the transcript can tell when the run was."""
    source = session.source
    if source.has(SESSION) and not session.stored:
        problems = [str(notice) for notice in source.notices if notice.file == SESSION]
        return Identity(NAME, source.name, problem=problems[0] if problems else f"{SESSION} is empty")
    times = [t for step in session.step_entries if (t := parse_iso(step.get("at"))) is not None]
    if not times:
        return None
    return Identity(
        format=NAME,
        id=session.word("sessionId") or source.name,
        app=session.word("scenario"),
        release=session.release,
        start=min(times),
        end=max(times),
    )


def overview_of(run: Run) -> Overview:
    session = run.session
    times = [record.t for record in run.records]
    return Overview(
        format=NAME,
        id=_id_of(run),
        app=session.word("scenario"),
        release=session.release,
        start=min(times, default=parse_iso(session.environment.get("timestamp"))),
        end=max(times, default=None),
        event_count=len(run.records),
        environment=_environment(session),
        markers=_markers(run),
        candidates=verdict.candidates(run),
        cut_short=_cut_short(run),
    )


def _id_of(run: Run) -> str | None:
    session = run.session
    logged = run.lines[0].word("sessionId") if run.lines else ""
    stated = session.word("sessionId") or logged or as_text(session.environment.get("sessionId"))
    if stated:
        return stated
    named = RUN_FOLDER.fullmatch(session.source.name)
    return named["id"] if named else None


def _environment(session: Session) -> dict[str, Json]:
    environment = {key: session.stored[key] for key in ("scenario", "issue") if session.stored.get(key)}
    for key, value in sorted(session.environment.items()):
        if key not in ("sessionId", "timestamp"):
            environment[key] = value
    return environment


def _markers(run: Run) -> tuple[Marker, ...]:
    markers = [
        Marker(step.t, MarkerKind.STEP, step_text(step), level=level_of(step, run), event=step.number)
        for step in run.steps
        if not step.is_opening
    ]
    for response in run.responses:
        if response.error:
            text = f"{response.error.category} {response_fact(response).subject}"
            if run.session.verdict is Verdict.PASS:
                text = f"tolerated {text}"
            level = level_of(response, run)
            markers.append(Marker(response.t, MarkerKind.CALL, text, level=level, event=response.number))
    return tuple(sorted(markers, key=lambda marker: marker.t))


def _cut_short(run: Run) -> str:
    if run.session.verdict is Verdict.UNFINISHED:
        return "The run ends here without a verdict: it was killed, or is still going"
    if run.is_cut_off:
        return "The record of calls was cut short at its size limit"
    return ""
