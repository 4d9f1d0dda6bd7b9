"""What a pane of the explorer is. A new one is a subclass in a file of its own, and a line in `registry`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import ClassVar, TypeVar

from textual.geometry import Size

from trailview.formats.api import Format
from trailview.render.lines import Line
from trailview.tui.explorer.state import Change, ExplorerState, PaneId
from trailview.tui.host import Workplace
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.widgets.frame import THICKNESS
from trailview.tui.widgets.pane import Pane
from trailview.tui.widgets.viewport import Placement, Scroll

T = TypeVar("T")

_EVERYTHING = ~Change(0)


class Area(Enum):
    OVERVIEW = auto()  # Top left. Its panes stand side by side on a small screen.
    STREAM = auto()  # Below that.
    CLOSE_UP = auto()  # On the right. On a narrow screen each is hidden until it is active, and then has all of it.


class ExplorerPane(Pane):
    """It shows the state and changes the state, and knows no other pane. Its height is in its own DEFAULT_CSS."""

    pane_id: ClassVar[PaneId]
    area: ClassVar[Area]
    follows: ClassVar[Change]
    caption: ClassVar[str] = ""
    is_text: ClassVar[bool] = False  # Its lines wrap, and `/` finds in them.
    # These rows of the table of keys call its `action_` methods while it is active.
    place: ClassVar[Place | None] = None

    def __init__(self, state: ExplorerState, workplace: Workplace) -> None:
        super().__init__(self.pane_id, self.caption, wraps=self.is_text, moved=self.moved, footnote=self.footnote)
        self.state = state
        self.workplace = workplace

    @classmethod
    def suits(cls, format_: Format) -> bool:
        """Two panes may have one id if no format suits both."""
        return True

    def begin(self) -> None:
        self.state.subscribe(self.state_changed, to=self.follows)
        self.state_changed(_EVERYTHING)

    def state_changed(self, change: Change) -> None:
        """Called at the start, and whenever something that the pane `follows` has changed."""
        raise NotImplementedError

    def moved(self) -> None:
        """Called when the user has moved the pane's cursor."""

    def footnote(self) -> str:
        return ""

    def open_selected(self) -> bool:
        """What Enter does. False leaves it to the explorer, which opens the detail."""
        self.moved()
        return False

    def take_back(self) -> bool:
        """What Esc does before it goes back in the history. False if there is nothing to undo."""
        return False

    def fill(self, make: Callable[[Job], T], show: Callable[[T], object]) -> None:
        """Make lines in a job. `make` must hold what it needs of the state, and not look at that."""
        self.expect_lines()
        self.workplace.jobs.run(self.pane_id, make, show, failed=lambda error: self.show_instead(str(error)))

    def show_now(self, lines: Sequence[Line]) -> None:
        """In place of any that `fill` is still making."""
        self.workplace.jobs.cancel(self.pane_id)
        self.show(lines)


class OverviewPane(ExplorerPane):
    """With `height: auto`, it is as high as its lines need, up to its `max-height`. The events get the rest."""

    area = Area.OVERVIEW

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(len(self.lines), 1) + THICKNESS

    def show(self, lines: Sequence[Line], cursor: int = 0, placement: Placement = Scroll.LEAST) -> None:
        if len(lines) != len(self.lines):
            self.refresh(layout=True)
        super().show(lines, cursor, placement)
