"""What the user has set, in `trailview.toml` or on the command line."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.notices import Notice


class Config(NamedTuple):
    sources: tuple[str, ...] = ()  # The folders that hold the app's source files and source maps.
    ignore: tuple[str, ...] = ()  # Filter expressions for the failures that are a team's own noise.
    notices: tuple[Notice, ...] = ()  # Which file it is from.


NO_CONFIG = Config()
