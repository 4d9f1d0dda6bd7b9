"""The answer of `page`."""

from __future__ import annotations

from trailview.export.replies import JsonObject
from trailview.model.page import Page
from trailview.page.words import plain_text
from trailview.text.times import whole


def page_json(page: Page) -> JsonObject:
    return {
        "t": _time(page.t),
        "shownAt": None if page.root is None else _time(page.shown_at),
        "url": page.url,
        "text": None if page.root is None else plain_text(page.root),
    }


def _time(t: float | None) -> float | None:
    return None if t is None else whole(t)
