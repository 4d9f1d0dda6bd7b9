"""The pages that were opened. Most writers list each one, Playwright lists tabs, and proxies list none."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import NamedTuple

from trailview.events.reading import EventRecord
from trailview.formats.exchanges import entries
from trailview.formats.exchanges.entries import Object
from trailview.formats.har.names import PAGE_KIND
from trailview.model.facts import Resource
from trailview.text.jsonio import as_dict, as_text
from trailview.text.times import parse_iso


class Fetch(NamedTuple):
    """The little that is kept of each entry."""

    t: float
    page: str
    url: str
    is_a_document: bool
    is_of_a_tab: bool  # Known to be, rather than of a frame.
    frame: str
    is_a_read: bool
    redirect: str

    @classmethod
    def of(cls, entry: Object, t: float) -> Fetch:
        url = entries.url_of(entry)
        return cls(
            t=t,
            page=as_text(entry.get("pageref")),
            url=url,
            is_a_document=entries.resource_of(entry) is Resource.DOCUMENT,
            is_of_a_tab=entries.opens_a_page(entry),
            frame=as_text(entry.get("_frameref")),
            is_a_read=entries.method_of(entry) == "GET",
            redirect=entries.redirect_of(url, as_dict(entry.get("response"))),
        )


def visits_in(pages: Sequence[Object], fetches: Sequence[Fetch]) -> list[EventRecord]:
    """A page counts from its first request, since some writers date it seconds before that, or after it."""
    unopened = {as_text(page.get("id")): page for page in pages}
    visits: list[EventRecord] = []
    sent_on: dict[str, Object] = {}  # By the address to which a visit was redirected.
    tabs: set[str] = set()
    for fetch in sorted(fetches, key=lambda fetch: fetch.t):
        if fetch.is_of_a_tab and fetch.frame:
            tabs.add(fetch.frame)
        visit = sent_on.pop(fetch.url, None)
        if visit is not None:
            visit["redirectedTo"] = fetch.url
        elif visit := _visit_by(fetch, unopened.pop(fetch.page, None), tabs):
            visits.append(EventRecord(fetch.t, PAGE_KIND, visit))
        if visit and fetch.redirect:
            sent_on[fetch.redirect] = visit
    return visits + [_never_asked_for(page) for page in unopened.values()]


def _visit_by(fetch: Fetch, page: Object | None, tabs: Set[str]) -> Object | None:
    """A form is told as the request that it is, and where it leads is a page of its own."""
    if page is not None:
        return page | {"url": _address_of(page, fetch)}
    is_of_a_tab = fetch.is_of_a_tab or fetch.frame in tabs
    return {"url": fetch.url} if fetch.is_a_document and is_of_a_tab and fetch.is_a_read else None


def _never_asked_for(page: Object) -> EventRecord:
    return EventRecord(parse_iso(page.get("startedDateTime")), PAGE_KIND, page | {"url": _address_of(page, None)})


def _address_of(page: Object, first: Fetch | None) -> str:
    """Chrome has it as the title, also where the recording began after the page had loaded."""
    title = as_text(page.get("title"))
    if first is not None and first.is_a_document:
        return first.url
    if title.startswith(("http://", "https://")):
        return title
    return ""
