"""The marks that people put on events."""

from __future__ import annotations

from typing import NamedTuple


class Mark(NamedTuple):
    """As a notes file holds it. One that was written by hand may have only its `event`."""

    event: int
    remark: str = ""
    session: str | None = None  # The bundle's id, or empty if that has none. With None, it is for any bundle.
    t: float | None = None
    kind: str = ""
    rank: int = 0  # Among the events of that time and kind.

    def is_for(self, session: str | None) -> bool:
        return self.session in (None, session or "")


class Placed(NamedTuple):
    """A mark that has found its event."""

    event: int
    mark: Mark
    is_senders: bool  # It came with the bundle, and is as untrusted as the rest of that.


class Note(NamedTuple):
    """A mark as a story or a report tells it."""

    t: float
    event: int
    what: str  # The event, in a line.
    remark: str
    is_senders: bool
