"""What a bundle's other screens have in place of the explorer's screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from trailview.model.attachments import Picture
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import EVENTS, ExplorerState, Moment, PaneId, Reopen


class ExplorerLink(Protocol):
    @property
    def state(self) -> ExplorerState: ...

    def show_event(self, event: EventRef, way_back: Reopen, *, pane: PaneId = EVENTS) -> None:
        """Go back to the explorer, at this event, from where Esc calls `way_back`.

        Raises NotReadyError while the explorer is still reading.
        """

    def show_page(self, place: EventRef | Moment | None, way_back: Reopen) -> None:
        """Likewise, with the page at this event, or else at the cursor."""

    def show_file(self, name: str) -> None: ...

    def show_pictures(self, pictures: Sequence[Picture]) -> None: ...
