"""Telling a trace from anything else. Many programs write a `.trace`, so it takes the records to tell."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trailview.files.lines import head_of
from trailview.files.source import Source
from trailview.formats.api import Match
from trailview.formats.playwright.names import FOLDERS, NETWORK_SUFFIX, RECORD_SUFFIXES, RUNNER_TRACE, TRACE_SUFFIX

_HEADER = re.compile(rb'"type"\s*:\s*"context-options"')
_CALL = re.compile(rb'"type"\s*:\s*"(?:before|after)"\s*,\s*"callId"')
_MOST_LOOKED_INTO = 4


def match_file(name: str, head: bytes) -> Match:
    """For one member that was taken out of its trace."""
    return Match.DOUBTFUL if _holds_records(head) else Match.NONE


def match_folder(folder: Source, files: Sequence[str]) -> Match:
    traces = [name for name in files if name.endswith(TRACE_SUFFIX)]
    if any(_has_its_companion(name, files) for name in traces):
        return Match.SURE
    for name in sorted(traces, reverse=True)[:_MOST_LOOKED_INTO]:
        if folder.has(name) and _holds_records(head_of(folder, name)):
            return Match.SURE if name == RUNNER_TRACE else Match.LIKELY
    return Match.NONE


def _has_its_companion(name: str, files: Sequence[str]) -> bool:
    return name.removesuffix(TRACE_SUFFIX) + NETWORK_SUFFIX in files


def _holds_records(head: bytes) -> bool:
    return head.lstrip().startswith(b"{") and bool(_HEADER.search(head) or _CALL.search(head))


def owns(name: str) -> bool:
    return name.endswith(RECORD_SUFFIXES) or name.startswith(FOLDERS)
