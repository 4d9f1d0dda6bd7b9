"""The format's name, and its kinds of event."""

from __future__ import annotations

from enum import StrEnum

NAME = "pikopod"


class Kind(StrEnum):
    """Each incident gives one event of each, in this order."""

    INCIDENT = "pikopod.incident"
    REQUEST = "pikopod.request"
    RESPONSE = "pikopod.response"
