"""The explorer's keys for taking things out of a bundle, and what there is to take."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.model.attachments import Offer
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.inert import inert_json
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import DETAIL, ExplorerState
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.outbox import REPORT, Outbox


class Copying:
    def __init__(self, screen: BaseScreen, state: ExplorerState) -> None:
        self._screen = screen
        self._state = state
        self._outbox = Outbox(screen, state)

    def action_copy(self) -> None:
        if selection := self._selection():
            self._outbox.copy(selection)

    def action_copy_menu(self) -> None:
        work = partial(_all_offers, self._state.bundle, self._state.selected, self._selection())
        opening = self._outbox.opening(self._state.selected)
        self._screen.jobs.run(
            "offers", work, lambda offers: self._outbox.show_menu([*offers, *opening]), holds_keys=True
        )

    def action_save(self) -> None:
        work = partial(_offer_to_save, self._state.bundle, self._state.cursor.event)
        self._screen.jobs.run("offers", work, self._outbox.save, holds_keys=True)

    def _selection(self) -> Offer | None:
        pane = self._screen.active_pane
        pane.require_lines()
        selected = pane.selected
        if selected is None:
            return None
        has_value = bool(selected.path) or selected.value is not None
        if self._state.pane == DETAIL and has_value:
            return Offer("the value", _as_text(selected.value))
        words = selected.text.split()
        return Offer("the line", " ".join(words)) if words else None


def _as_text(value: Json) -> str:
    return value if isinstance(value, str) else _as_json(value)


def _as_json(value: Json) -> str:
    return inert_json(jsonio.dumps(value, indent=True))


def _all_offers(bundle: Bundle, event: EventRef | None, selection: Offer | None, _job: Job) -> Sequence[Offer]:
    offers = [selection] if selection else []
    if event is None:
        return [*offers, REPORT, *bundle.extras.offers(None)]
    stored = event.events.event(event.number).stored
    offers.append(Offer("the event's JSON", _as_json(stored) + "\n", f"event-{event.number}.json"))
    return [*offers, REPORT, *bundle.extras.offers(event.number)]


def _offer_to_save(bundle: Bundle, event: int | None, _job: Job) -> Offer:
    """The format's own file, such as an incident, else the report."""
    for offer in bundle.extras.offers(event):
        if offer.file_name:
            return offer
    return REPORT
