"""What a bundle's other screens have in place of the explorer's screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from trailview.model.attachments import Picture
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import EVENTS, ExplorerState, Moment, PaneId


class ExplorerLink(Protocol):
    @property
    def state(self) -> ExplorerState: ...

    def show_event(self, event: EventRef, message: str = "", *, pane: PaneId = EVENTS) -> None:
        """Go back to the explorer, at this event. Raises NotReadyError while that is still reading."""

    def show_page(self, place: EventRef | Moment | None, way_back: Callable[[], None] | None) -> None:
        """Likewise, with the page at this event, or else at the cursor. Esc on the page then calls `way_back`."""

    def show_file(self, name: str) -> None: ...

    def show_pictures(self, pictures: Sequence[Picture]) -> None: ...
