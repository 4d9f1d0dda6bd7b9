"""Telling a pikopod file from any other JSON."""

from __future__ import annotations

import re

from trailview.formats.api import Match

_TELLING_KEY = re.compile(
    rb'"(schema_version|exported_at|event|fingerprint|recording|total_matching|contract_version)"\s*:'
)
_LEAST_KEYS = 2


def match_file(name: str, head: bytes) -> Match:
    """pikopod's listings and its event log match too, so that their refusal can say what to export instead."""
    if b"".join(head.split()) == b"[]":
        return Match.DOUBTFUL  # An export without incidents.
    is_json = head.lstrip().startswith((b"{", b"["))
    keys = set(_TELLING_KEY.findall(head.lower()))
    return Match.LIKELY if is_json and len(keys) >= _LEAST_KEYS else Match.NONE
