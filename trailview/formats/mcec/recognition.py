"""Telling a run, or a bare transcript, from anything else."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trailview.files.lines import head_of
from trailview.files.pictures import is_picture
from trailview.files.source import Source
from trailview.formats.api import Match
from trailview.formats.mcec.names import ENVIRONMENT, REPORT, RUN_FOLDER, SESSION, TRANSCRIPT

_OWN_FILES = (TRANSCRIPT, SESSION, ENVIRONMENT, REPORT)
_TRANSCRIPT_LINE = re.compile(rb'\s*\{[^\n]*"direction"\s*:\s*"(request|response)"')
_SESSION_KEY = re.compile(rb'"(scenario|toolCallLogTruncated|lastObservation)"')


def match_file(name: str, head: bytes) -> Match:
    if _TRANSCRIPT_LINE.match(head) and b'"ts"' in head:
        return Match.SURE
    return Match.LIKELY if name == TRANSCRIPT else Match.NONE


def match_folder(folder: Source, files: Sequence[str]) -> Match:
    own = [name for name in _OWN_FILES if name in files]
    if RUN_FOLDER.fullmatch(folder.name):
        # A killed run can be an empty folder. A zip that was made by hand only wraps the run's folder.
        return Match.SURE if own or not _wraps_its_namesake(folder) else Match.NONE
    if TRANSCRIPT in own:
        return Match.SURE if len(own) > 1 else Match.LIKELY
    return Match.SURE if _has_a_runners_session(folder, own) else Match.NONE


def _has_a_runners_session(folder: Source, own: Sequence[str]) -> bool:
    """Many programs write a `session.json`, so it takes its companions or its keys to tell."""
    if SESSION not in own or not folder.has(SESSION):
        return False
    return len(own) > 2 or _SESSION_KEY.search(head_of(folder, SESSION)) is not None


def _wraps_its_namesake(folder: Source) -> bool:
    subfolders, _files = folder.children()
    return subfolders == [folder.name.removesuffix(".zip")]


def owns(name: str) -> bool:
    return name in _OWN_FILES or is_picture(name)
