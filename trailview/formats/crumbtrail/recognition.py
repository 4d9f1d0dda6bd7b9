"""Telling a session, or a bare stream, from anything else."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trailview.files.lines import head_of
from trailview.files.source import Source
from trailview.formats.api import Match
from trailview.formats.crumbtrail import names
from trailview.model.json import Json
from trailview.text import jsonio

_FIRST_EVENT = re.compile(rb'[\s\[]*\{\s*"t"\s*:\s*[\d.]+\s*,\s*"k"')  # Also a long or pretty-printed one.
_START_TIME = re.compile(rb'"start"\s*:\s*\d{13}')
_COMPANIONS = (names.META, names.SIGNATURES, *names.DERIVED)
_OWN_FILES = (*names.HOT, *names.STREAMS, names.SIGNATURES, names.TRUNCATED, names.REPLAY)
_OWN_PREFIXES = (names.HOT_FOLDER, "frames/", "replay-", "recording.", "audio.", "transcript.")
_DEPTH = 200


def match_file(name: str, head: bytes) -> Match:
    records = [value for value in jsonio.loads_lines(head, _DEPTH) if isinstance(value, dict)]
    if any(map(_is_event, records)) or _FIRST_EVENT.match(head):
        return Match.SURE
    # Other programs write an `events.ndjson` too, so the name counts only while no whole record speaks against it.
    is_foreign = bool(records) and not any("t" in record or "k" in record for record in records)
    if name in names.STREAMS and not is_foreign:
        return Match.LIKELY
    return Match.NONE


def _is_event(record: dict[str, Json]) -> bool:
    is_search_row = "text" in record
    return "t" in record and "k" in record and not is_search_row


def match_folder(folder: Source, files: Sequence[str]) -> Match:
    streams = [name for name in names.STREAMS if name in files]
    companions = [name for name in _COMPANIONS if name in files]
    if streams and companions:
        return Match.SURE
    if streams:
        return min(match_file(streams[0], _head(folder, streams[0])), Match.LIKELY)
    if _has_the_hot_files(folder, companions) or (names.META in files and _is_new_session(folder)):
        return Match.SURE
    return Match.NONE


def _has_the_hot_files(folder: Source, companions: Sequence[str]) -> bool:
    has_a_telling_name = names.CANDIDATES in companions or names.SEARCH in companions
    if has_a_telling_name and len(companions) >= 2:
        return True
    return names.MANIFEST in companions and b"crumbtrail.session-manifest" in _head(folder, names.MANIFEST)


def _is_new_session(folder: Source) -> bool:
    """One in which nothing has happened yet has only its meta file."""
    if not folder.has(names.META):
        return False
    meta = head_of(folder, names.META)
    return folder.name.startswith("ses_") or (b'"id"' in meta and _START_TIME.search(meta) is not None)


def _head(folder: Source, name: str) -> bytes:
    return head_of(folder, name) if folder.has(name) else b""


def owns(name: str) -> bool:
    return name in _OWN_FILES or name.startswith(_OWN_PREFIXES)
