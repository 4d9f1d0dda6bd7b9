"""What the command line, or the picker, tells the explorer."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from trailview.model.config import NO_CONFIG, Config
from trailview.text.times import Clock


class Arrival(NamedTuple):
    """Where an explorer opens that the picker has called up."""

    at: str  # As `--at` takes it. Empty for wherever it would open by itself.
    query: str = ""  # Set for a hit of a search, as are the next two.
    in_whole_events: bool = False
    hit: str = ""


class Settings(NamedTuple):
    clock: Clock = Clock()
    ascii_only: bool = False
    theme: str = ""  # The value of a `look.Theme`. Empty for the one that suits the terminal.
    lenient: bool = False
    no_limits: bool = False
    at: str | None = None
    follow: bool = False
    notes: Path | None = None
    config: Config = NO_CONFIG
