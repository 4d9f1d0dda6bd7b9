"""Choosing one of several texts with the arrows, and then what to do with it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from trailview.model.attachments import Offer
from trailview.render.lines import Line, line
from trailview.render.styles import Style
from trailview.text.words import one_line
from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.frame import THICKNESS
from trailview.tui.widgets.pane import Pane

_MOST_TEXT_SHOWN = 200


class Verb(NamedTuple):
    key: str
    name: str
    act: Callable[[Offer], object]


class OfferMenu(BaseScreen):
    """The first of the verbs is Enter's."""

    place = Place.DIALOG
    DEFAULT_CSS = """
    OfferMenu, OfferMenu:ansi { background: transparent; align-vertical: bottom; }
    OfferMenu > Pane { max-height: 80%; }
    """

    def __init__(self, title: str, offers: Sequence[Offer], verbs: Sequence[Verb]) -> None:
        super().__init__()
        self._offers = offers
        self._verbs = verbs
        self._pane = Pane("menu", title)
        self._pane.styles.height = len(offers) + THICKNESS
        self.add_panes(self._pane)

    def compose(self) -> ComposeResult:
        self._pane.show([_offer_line(offer) for offer in self._offers])
        yield self._pane
        yield self.footer

    def hints(self) -> list[Hint]:
        return [*(Hint(verb.key, verb.name) for verb in self._verbs), Hint("Esc", "back")]

    def take_key(self, event: events.Key) -> None:
        for verb in self._verbs:
            if verb.key == event.key:
                self._choose(verb)
                return
        super().take_key(event)

    def action_enter(self) -> None:
        self._choose(self._verbs[0])

    def _choose(self, verb: Verb) -> None:
        self.close()
        self.host.turns.add_first(partial(verb.act, self._offers[self._pane.cursor]))


def _offer_line(offer: Offer) -> Line:
    title = offer.title[0].upper() + offer.title[1:]
    return line((title, Style.BOLD), (f"  {one_line(offer.text, _MOST_TEXT_SHOWN)}", Style.DIM))
