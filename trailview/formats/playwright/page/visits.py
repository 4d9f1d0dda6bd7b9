"""The addresses that each tab went through. Loads show in the requests, and a script's changes in the snapshots."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from trailview.events.reading import EventRecord
from trailview.formats.exchanges import entries
from trailview.formats.playwright.names import Kind
from trailview.formats.playwright.page.snapshots import Snapshots
from trailview.formats.playwright.trace import Trace
from trailview.model.facts import Resource
from trailview.text.jsonio import as_text


class _Sighting(NamedTuple):
    t: float
    page: str
    url: str
    is_load: bool


def visits_in(trace: Trace, snapshots: Snapshots) -> Iterator[EventRecord]:
    seen = [_Sighting(shot.t, shot.page, shot.url, is_load=False) for shot in snapshots.of_pages]
    addresses: dict[str, str] = {}
    being_left: dict[str, str] = {}  # A snapshot can still show it while the next one loads.
    for t, page, url, is_load in sorted([*_loads(trace, snapshots), *seen]):
        if is_load:
            being_left[page] = addresses.get(page, "")
        elif url == addresses.get(page):
            being_left.pop(page, None)
            continue
        elif url == being_left.get(page) or not url.startswith(("http", "file")):
            continue
        addresses[page] = url
        yield EventRecord(t, Kind.PAGE, {"url": url, "pageId": page, "isLoad": is_load})


def _loads(trace: Trace, snapshots: Snapshots) -> Iterator[_Sighting]:
    main_frames = {shot.frame for shot in snapshots.of_pages}
    for context in trace.libraries:
        for _line, entry, _dom in context.entries:
            is_a_document = entries.resource_of(entry) is Resource.DOCUMENT
            is_of_a_tab = entries.opens_a_page(entry) or as_text(entry.get("_frameref")) in main_frames
            status = entries.status_of(entry)
            is_shown = status >= 400 or status in (200, 304)
            t = trace.start_of(context, entry)
            if is_a_document and is_of_a_tab and is_shown and t is not None:
                yield _Sighting(t, as_text(entry.get("pageref")), entries.url_of(entry), is_load=True)
