"""Telling a HAR from any other JSON."""

from __future__ import annotations

import re
from collections.abc import Sequence

from trailview.files.source import Source
from trailview.formats.api import Match
from trailview.formats.har.names import FILE_IN_A_ZIP

# Either key can come first, and the pages can fill the head.
_LOG = re.compile(rb'\s*\{(?:[^{}]*,)?\s*"log"\s*:\s*\{')
_KEY_OF_A_LOG = re.compile(rb'"(?:entries|pages)"\s*:\s*\[|"creator"\s*:\s*\{')
_BODY_FILE = re.compile(r"[0-9a-f]{32,40}(?:\.\w+)?")


def match_file(name: str, head: bytes) -> Match:
    log = _LOG.match(head)
    return Match.SURE if log and _KEY_OF_A_LOG.search(head, log.end()) else Match.NONE


def match_folder(folder: Source, files: Sequence[str]) -> Match:
    has_bodies = FILE_IN_A_ZIP in files and any(map(_BODY_FILE.fullmatch, files))
    return Match.SURE if has_bodies else Match.NONE


def owns(name: str) -> bool:
    return name == FILE_IN_A_ZIP or _BODY_FILE.fullmatch(name) is not None
