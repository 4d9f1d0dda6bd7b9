"""What the user asks of an audit or a scrub."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.privacy import Confidence


class Rules(NamedTuple):
    """What the user adds to the built-in detectors, or takes from them."""

    also: tuple[str, ...] = ()  # More values to find.
    allow: tuple[str, ...] = ()  # Values to leave.
    min_confidence: Confidence = Confidence.LOW
