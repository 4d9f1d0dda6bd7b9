"""What the command line tells the explorer."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.config import NO_CONFIG, Config
from trailview.text.times import Clock


class Settings(NamedTuple):
    clock: Clock = Clock()
    ascii_only: bool = False
    theme: str = ""  # The value of a `look.Theme`. Empty for the one that suits the terminal.
    lenient: bool = False
    no_limits: bool = False
    at: str | None = None
    follow: bool = False
    config: Config = NO_CONFIG
