"""What the user has set, in `trailview.toml` or on the command line."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.notices import Notice

DEFAULT_NAMES_MODEL = "dslim/distilbert-NER"


class Policy(NamedTuple):
    """The `[privacy]` table."""

    also: tuple[str, ...] = ()  # More values to find.
    allow: tuple[str, ...] = ()  # Values to leave, with `*` for any text.
    allow_exactly: tuple[str, ...] = ()  # Values to leave, in which `*` is itself.
    drop: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    patterns: tuple[tuple[str, str], ...] = ()  # Each a name and an RE2 pattern.
    is_strict: bool = False
    names_model: str = DEFAULT_NAMES_MODEL  # A name on the Hugging Face hub, or an absolute path to a folder.


class Config(NamedTuple):
    sources: tuple[str, ...] = ()  # The folders that hold the app's source files and source maps.
    ignore: tuple[str, ...] = ()  # Filter expressions for the failures that are a team's own noise.
    notices: tuple[Notice, ...] = ()  # Which file it is from.
    privacy: Policy = Policy()


NO_CONFIG = Config()
