"""Telling a pikopod file from any other JSON."""

from __future__ import annotations

import re

from trailview.formats.api import Match

_TELLING_KEY = re.compile(
    rb'"(schema_version|exported_at|event|fingerprint|recording|total_matching|contract_version)"\s*:'
)
_LEAST_KEYS = 2
_KEYS_OF_AN_INCIDENT = {b"event", b"recording"}
_KEYS_OF_A_LOG_OR_LISTING = {b"fingerprint", b"total_matching"}


def match_file(name: str, head: bytes) -> Match:
    """pikopod's listings and its event log match where named, so that their refusal can say what to export."""
    if b"".join(head.split()) == b"[]":
        return Match.DOUBTFUL  # An export without incidents.
    is_json = head.lstrip().startswith((b"{", b"["))
    keys = set(_TELLING_KEY.findall(head.lower()))
    if not is_json or len(keys) < _LEAST_KEYS:
        return Match.NONE
    if keys & _KEYS_OF_A_LOG_OR_LISTING and not keys & _KEYS_OF_AN_INCIDENT:
        return Match.DOUBTFUL
    return Match.LIKELY
