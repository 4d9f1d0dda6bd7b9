"""The keys that choose which events are shown."""

from __future__ import annotations

from trailview.events.filters import Filter, quoted
from trailview.tui.explorer.loader import Loader
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import ExplorerState
from trailview.tui.host import Question
from trailview.tui.screens.base import BaseScreen

_HINT = (
    'kind:net.*  level:error  status:>=500  request:ID  d.table:orders  word  "phrase"  /regex/  -negated  '
    "a,b for either. Empty shows all."
)


class Filtering:
    def __init__(self, screen: BaseScreen, state: ExplorerState, loader: Loader) -> None:
        self._screen = screen
        self._state = state
        self._loader = loader

    def action_filter(self) -> None:
        current = self._state.narrowing.expression
        question = Question("Filter", lambda text, _job: _parsed(text), self.use, hint=_HINT, value=current)
        self._screen.host.ask(question)

    def action_only_request(self) -> None:
        selected = self._selected()
        if selected is None:
            return
        link = selected.events.link_of_exchange(selected.number)
        if link is None:
            self._screen.say("This event belongs to no request.")
        else:
            self._toggle(f"request:{quoted(link)}")

    def action_only_kind(self) -> None:
        if selected := self._selected():
            self._toggle(_kind_term(selected))

    def action_hide_kind(self) -> None:
        if selected := self._selected():
            self.use(Filter(f"{self._state.narrowing.expression} -{_kind_term(selected)}"))

    def action_background(self) -> None:
        narrowing = self._state.narrowing
        self._loader.narrow(narrowing._replace(shows_background=not narrowing.shows_background))

    def use(self, chosen: Filter | None) -> None:
        self._loader.narrow(self._state.narrowing._replace(filter=chosen))

    def _toggle(self, expression: str) -> None:
        is_in_use = self._state.narrowing.expression == expression
        self.use(None if is_in_use else Filter(expression))

    def _selected(self) -> EventRef | None:
        self._state.require_read()
        return self._state.selected


def _parsed(expression: str) -> Filter | None:
    return Filter(expression) if expression else None


def _kind_term(event: EventRef) -> str:
    return f"kind:{quoted(event.events.shape(event.number).kind)}"
