"""Which of a session's events must be read for a period, and for a filter."""

from __future__ import annotations

from functools import cache

from trailview.events.skimming import Skim
from trailview.formats.crumbtrail.kinds.network import OWN_WORDS
from trailview.formats.crumbtrail.kinds.table import GAPS, OF_THE_USER, PAIRED, can_have_a_status
from trailview.model.events import NO_TIME, Period, Sought


def of_period(period: Period) -> Skim:
    return Skim(period, GAPS.__contains__, PAIRED)


def for_a_filter(sought: Sought) -> Skim | None:
    """The user's events are always read, since an action is told in words from elsewhere."""
    from trailview.events.mentions import mentions_of  # Deferred: re2 would delay the first screen.

    if sought.needles and (mentions := mentions_of(sought.needles, OWN_WORDS)):
        return Skim(NO_TIME, OF_THE_USER.__contains__, PAIRED, mentions.are_in)
    if sought.passes_kind is None and not sought.needs_a_status:
        return None

    def may_match(kind: str) -> bool:
        if sought.needs_a_status and not can_have_a_status(kind):
            return False
        return sought.passes_kind is None or sought.passes_kind(kind)

    @cache
    def needs_kind(kind: str) -> bool:
        if kind in PAIRED:  # A response is told with its request.
            return any(map(may_match, PAIRED))
        return kind in OF_THE_USER or may_match(kind)

    return Skim(NO_TIME, needs_kind, PAIRED)
