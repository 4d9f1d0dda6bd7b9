"""Notices about the values that the user listed and that matched nothing. They never repeat a value."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator

from trailview.privacy.hits import identity
from trailview.privacy.rules import Entry

_MOST_NAMED = 5


def unmatched_notices(entries: Iterable[Entry], seen: Iterable[str]) -> Iterator[str]:
    """An entry has matched if it is, or stands inside, one of the values that were `seen`."""
    haystack = "\n".join(_plain(value) for value in set(seen))
    by_option: dict[str, list[str]] = {}
    for entry in entries:
        if _plain(entry.value) not in haystack:
            by_option.setdefault(entry.option, []).append(entry.place)
    for option, places in by_option.items():
        more = f" and {len(places) - _MOST_NAMED:,} more" if len(places) > _MOST_NAMED else ""
        yield f"{option}: nothing matches {', '.join(places[:_MOST_NAMED])}{more}"


def _plain(value: str) -> str:
    return identity(unicodedata.normalize("NFC", value), is_number=True)
