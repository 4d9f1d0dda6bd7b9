"""What the user asks of an audit or a scrub."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.config import DEFAULT_NAMES_MODEL, Policy
from trailview.model.privacy import Confidence


class Entry(NamedTuple):
    """A value that the user listed, and where."""

    value: str
    option: str  # Such as `--also-from names.txt`.
    place: str  # Such as `line 3`.


class Rules(NamedTuple):
    """What the user adds to the built-in detectors, or takes from them."""

    also: tuple[str, ...] = ()  # More values to find.
    allow: tuple[str, ...] = ()  # Values to leave.
    min_confidence: Confidence = Confidence.LOW
    allow_patterns: tuple[str, ...] = ()  # More values to leave, with `*` for any text.
    patterns: tuple[tuple[str, str], ...] = ()  # A team's own kinds of value: each a name and an RE2 pattern.
    drop: tuple[str, ...] = ()  # Fields to replace, whatever they hold.
    keep: tuple[str, ...] = ()  # Fields that `is_strict` leaves to the other rules.
    is_strict: bool = False  # Only structure stays.
    entries: tuple[Entry, ...] = ()  # Of `also` and `allow`, those that get a notice if they match nothing.
    reads_pictures: bool = False  # With the `media` extra.
    finds_names: bool = False  # With the `names` extra, by `names_model`.
    names_model: str = DEFAULT_NAMES_MODEL

    @property
    def spares_findings(self) -> bool:
        return bool(self.allow or self.allow_patterns) or self.min_confidence > Confidence.LOW

    def under(self, policy: Policy) -> Rules:
        """These rules, and those of a `trailview.toml`."""
        return self._replace(
            also=policy.also + self.also,
            allow=policy.allow_exactly + self.allow,
            allow_patterns=policy.allow + self.allow_patterns,
            patterns=policy.patterns + self.patterns,
            drop=policy.drop + self.drop,
            keep=policy.keep + self.keep,
            is_strict=policy.is_strict or self.is_strict,
            names_model=policy.names_model,
        )

    def sparing_nothing(self) -> Rules:
        return self._replace(allow=(), allow_patterns=(), min_confidence=Confidence.LOW)
