"""A session's overview, in three steps of rising cost: the manifest, the index, the stream."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.files.lines import read_object
from trailview.formats.crumbtrail import names, opinion
from trailview.formats.crumbtrail.candidates import candidate_of
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.kinds.table import OVERLOOKED
from trailview.formats.crumbtrail.labels import app_of, release_of
from trailview.formats.crumbtrail.markers import (
    in_time_order,
    markers_in_index,
    markers_in_manifest,
    markers_in_stream,
)
from trailview.formats.crumbtrail.wording import first_of, words
from trailview.model.events import Role
from trailview.model.facts import Settings
from trailview.model.json import Json
from trailview.model.overview import Identity, Overview
from trailview.text.jsonio import as_dict, as_number, as_text
from trailview.text.time_units import as_time, wrong_unit

_META_BOOKKEEPING = ("id", "start", "end", "processed", "finalization")
_MOST_ENVIRONMENT_EVENTS = 200


def identity(files: SessionFiles) -> Identity:
    """The manifest is read only where the meta file fails."""
    meta = files.meta
    session = {} if meta.get("id") else files.manifest_part("session")
    known = meta | session
    problem = "" if known else _why_no_meta(files)
    return Identity(
        format=names.NAME,
        id=words(known, "id") or files.source.name,
        app=app_of(meta, session),
        release=release_of(files) or words(session, "release"),
        start=as_time(meta.get("start", session.get("startMs"))),
        end=as_time(meta.get("end", session.get("endMs"))),
        is_live=not files.is_finalized and not problem,
        problem=problem,
        user=first_of(meta, "userId", "accountId"),
        account=words(meta, "accountId"),
    )


def _why_no_meta(files: SessionFiles) -> str:
    if not files.source.has(names.META):
        return ""
    for notice in files.source.notices:
        if notice.file == names.META:
            return str(notice)
    return f"{names.META} is empty"


def from_manifest(files: SessionFiles) -> Overview:
    meta = files.meta
    session = files.manifest_part("session")
    is_cut_short = files.source.has(names.TRUNCATED)
    return Overview(
        format=names.NAME,
        id=words(meta, "id") or words(session, "id") or None,
        app=app_of(meta, session),
        release=release_of(files),
        start=as_time(session.get("startMs", meta.get("start"))),
        end=as_time(session.get("endMs", meta.get("end"))),
        event_count=files.stated_count,
        url=as_text(meta.get("url")),
        environment={key: value for key, value in meta.items() if key not in _META_BOOKKEEPING},
        markers=markers_in_manifest(files.manifest_part("timeline")),
        candidates=tuple(map(candidate_of, files.candidates)),
        is_complete=False,
        cut_short="The recording was cut short at its size limit" if is_cut_short else "",
    )


def with_index(files: SessionFiles, known: Overview) -> Overview:
    index = files.index
    if not index:
        return known._replace(is_complete=not files.stream_names())
    recorded = as_dict(as_dict(read_object(files.source, names.AGENT_BRIEF)).get("environment"))
    recorded.pop("flagChanges", None)
    return known._replace(
        id=known.id or words(index, "id") or None,
        start=as_time(index.get("start")) or known.start,
        end=as_time(index.get("end")) or known.end,
        event_count=index["evts"] if type(index.get("evts")) is int else known.event_count,
        environment={**known.environment, **recorded},
        markers=markers_in_index(index),
        is_complete=not opinion.from_hot_files(files).needs_stream and not _has_wrong_ends(files),
    )


def _has_wrong_ends(files: SessionFiles) -> bool:
    """A time in another unit sorts first or last, and only the stream can then tell when the session ran."""
    index = as_dict(files.index)
    return any(wrong_unit(index.get(end)) for end in ("start", "end"))


def with_stream(files: SessionFiles, known: Overview, events: EventIndex) -> Overview:
    known = known._replace(
        environment={**known.environment, **_settings(events)}, event_count=len(events), is_complete=True
    )
    if events.span is None:
        return known
    if _has_wrong_ends(files):
        known = known._replace(start=events.span.start, end=events.span.end)
    if _is_indexed(files, events):
        overlooked = markers_in_stream(events, OVERLOOKED)
        return known._replace(markers=in_time_order([*known.markers, *overlooked]))
    return known._replace(
        start=events.span.start if known.start is None else known.start,
        end=events.span.end,
        markers=tuple(markers_in_stream(events)),
    )


def _is_indexed(files: SessionFiles, events: EventIndex) -> bool:
    """Whether the recorder's index has seen all these events."""
    if not files.index:
        return False
    stated = as_number(files.index.get("evts"))
    return events.name != names.LOG or (stated is not None and len(events) <= stated)


def _settings(events: EventIndex) -> dict[str, Json]:
    """A later event changes only the settings that it names, also one level down."""
    settings: dict[str, Json] = {}
    for number in events.with_role(Role.ENVIRONMENT)[:_MOST_ENVIRONMENT_EVENTS]:
        detail = events.fact(number).detail
        if not isinstance(detail, Settings):
            continue
        for key, value in detail.values.items():
            if isinstance(value, dict):
                settings[key] = as_dict(settings.get(key)) | value
            else:
                settings[key] = value
    return settings
