"""Where `n` and `N` stand: at one repeat of one hit of the last search."""

from __future__ import annotations

from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.model.progress import Progress
from trailview.search.rows import Hit, Results
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import Moment

_MOST_HITS = 200


class Query(NamedTuple):
    text: str = ""
    in_whole_events: bool = False
    in_pictures: bool = False


class Search(NamedTuple):
    """Hits are good only for the revision that gave them, which is why `bundle` comes along."""

    bundle: Bundle
    query: Query
    results: Results

    def position_of(self, hit: Hit) -> int | None:
        """For a hit of an earlier search."""
        for position, own in enumerate(self.results.hits):
            if own.text == hit.text and _picture_name(own) == _picture_name(hit):
                return position
        return None


def _picture_name(hit: Hit) -> str | None:
    return None if hit.picture is None else hit.picture.name


def search(bundle: Bundle, query: Query, progress: Progress) -> Search:
    results = bundle.search(
        query.text, _MOST_HITS, events=query.in_whole_events, pictures=query.in_pictures, progress=progress
    )
    return Search(bundle, query, results)


class HitCursor(NamedTuple):
    search: Search
    position: int
    repeat: int = 0

    @property
    def hits(self) -> tuple[Hit, ...]:
        return self.search.results.hits

    @property
    def hit(self) -> Hit:
        return self.hits[self.position]

    @property
    def description(self) -> str:
        place = f"Hit {self.position + 1} of {len(self.hits)}"
        if self.hit.repeats > 1:
            place += f", repeat {self.repeat + 1:,} of {self.hit.repeats:,}"
        return f"{place} for: {self.search.query.text}. n next, N previous."

    def stepped(self, step: int) -> HitCursor:
        repeat = self.repeat + step
        if 0 <= repeat < self.hit.repeats:
            return self._replace(repeat=repeat)
        position = (self.position + step) % len(self.hits)
        repeat = 0 if step > 0 else self.hits[position].repeats - 1
        return HitCursor(self.search, position, repeat)

    def brought_up_to(self, bundle: Bundle, progress: Progress) -> HitCursor:
        """At the same hit, among those that `bundle` gives."""
        if bundle is self.search.bundle:
            return self
        again = search(bundle, self.search.query, progress)
        if not again.results.hits:
            raise TrailviewError(f"The bundle has changed, and no longer holds: {again.query.text}")
        position = again.position_of(self.hit)
        if position is None:
            return HitCursor(again, 0)
        last_repeat = again.results.hits[position].repeats - 1
        return HitCursor(again, position, min(self.repeat, last_repeat))

    def event(self, progress: Progress) -> EventRef | None:
        bundle = self.search.bundle
        number = bundle.event_of_hit(self.hit, self.repeat, progress)
        return None if number is None else EventRef(bundle.events(progress), number)

    def moment(self, progress: Progress) -> Moment | None:
        """When the text came onto the page, for a hit that is the page's text."""
        t = self.search.bundle.moment_of_hit(self.hit, self.repeat, progress)
        return None if t is None else Moment(t, tuple(self.search.results.terms))
