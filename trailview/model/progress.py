"""How slow work reports its progress, and is stopped."""

from __future__ import annotations

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise `CancelledError`."""


def no_progress(_share: float) -> None:
    """The progress callback of callers who do not care."""
