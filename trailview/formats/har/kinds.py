"""What a HAR's events mean. Its story is made of pages, and of the requests that tell of a user."""

from __future__ import annotations

import re
from functools import cached_property

from trailview.formats.exchanges import kinds as exchanges
from trailview.formats.exchanges.facts import ExchangeFacts
from trailview.formats.har.names import PAGE_KIND
from trailview.model.attachments import Attachments, fields_of
from trailview.model.events import Columns, Event, Level, Role, Shape, Trait
from trailview.model.facts import Fact, Resource, Wording
from trailview.model.json import Json
from trailview.text.jsonio import as_dict, as_number, as_text
from trailview.text.matching import origin_of, route
from trailview.text.times import duration
from trailview.text.words import one_line

_PAGE = Shape(PAGE_KIND, Role.NAVIGATION, Level.INFO, trait=Trait.PAGE_LOAD)
_LONGEST_ADDRESS = 200


class HarKinds:
    """Its two attributes are set once the file has been read, and before any event is described."""

    def __init__(self) -> None:
        self.home = ""
        self.has_pages = False

    @cached_property
    def _exchanges(self) -> ExchangeFacts:
        return ExchangeFacts(self.home, _without_scheme)

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        if kind == PAGE_KIND:
            return _PAGE, None, None
        return exchanges.classify(kind, payload)

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        if shape.role is Role.NAVIGATION:
            return _page_fact(event.payload)
        fact = self._exchanges.describe(event, shape, request)
        if shape.role is Role.REQUEST and self._is_worth_telling(fact):
            return fact._replace(wording=fact.wording._replace(phrase=f"Sent {fact.subject}"))
        return fact

    def _is_worth_telling(self, fact: Fact) -> bool:
        call = fact.call
        if call is None or call.resource not in (Resource.API, Resource.DOCUMENT) or call.method == "CONNECT":
            return False
        return call.is_write or (not self.has_pages and call.method != "OPTIONS")

    def expand(self, event: Event) -> dict[str, Json]:
        return event.stored


def _without_scheme(url: str) -> str:
    return re.sub("^https?://", "", url)


def _page_fact(page: dict[str, Json]) -> Fact:
    url = as_text(page.get("url"))
    title = one_line(as_text(page.get("title")), _LONGEST_ADDRESS)
    name = one_line(_without_scheme(url), _LONGEST_ADDRESS) or title or "a page"
    timings = as_dict(page.get("pageTimings"))
    fields = fields_of(
        ("title", "" if title == url else title),
        ("content loaded", _after(timings.get("onContentLoad"))),
        ("loaded", _after(timings.get("onLoad"))),
    )
    landed_on = as_text(page.get("redirectedTo")) or url
    phrase = f"Opened {name}"
    if landed_on != url:
        phrase += f" → sent on to {one_line(_without_scheme(landed_on), _LONGEST_ADDRESS)}"
    return Fact(
        Wording("open", name, phrase),
        subject=name,
        key=f"open {route(url)}",
        origin=origin_of(landed_on),
        attachments=Attachments(fields),
    )


def _after(milliseconds: Json) -> str:
    took = as_number(milliseconds)
    return "" if took is None or took < 0 else f"after {duration(took)}"
