"""All that is known of the bundles under one root. It belongs to the UI thread, and knows nothing of Textual."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum
from operator import attrgetter

from trailview.catalog.entries import Entry
from trailview.catalog.filters import Row
from trailview.catalog.issues import version_order
from trailview.files.source import Source
from trailview.render.listing import Names
from trailview.search.words import Vocabulary, words_of


class Order(Enum):
    NEWEST = "newest first"
    OLDEST = "oldest first"
    USER = "by user"
    RELEASE = "by release"
    FAILURE = "by failure"
    LONGEST = "longest first"

    @property
    def next(self) -> Order:
        orders = list(Order)
        return orders[(orders.index(self) + 1) % len(orders)]


class Listing:
    def __init__(self, root: Source) -> None:
        self.root = root
        self.names = Names()
        self.vocabulary = Vocabulary()  # Of the apps and failures, for a filter's typos.
        self.is_listing = True
        self.is_following = False
        self._rows: dict[str, Row] = {}  # By path, newest first.
        self._unread: set[str] = set()
        self._sorted: dict[Order, Sequence[Row]] = {}
        self._known_texts: set[str] = set()
        self._known_words: set[str] = set()
        self._subscribers: list[Callable[[], object]] = []

    def subscribe(self, changed: Callable[[], object]) -> None:
        self._subscribers.append(changed)

    def unsubscribe(self, changed: Callable[[], object]) -> None:
        self._subscribers.remove(changed)

    def _tell(self) -> None:
        self._sorted.clear()
        for changed in list(self._subscribers):
            changed()

    # What is known

    def __len__(self) -> int:
        return len(self._rows)

    def rows(self, order: Order = Order.NEWEST) -> Sequence[Row]:
        if order not in self._sorted:
            self._sorted[order] = _in_order(list(self._rows.values()), order)
        return self._sorted[order]

    def entry_at(self, path: str) -> Entry | None:
        row = self._rows.get(path)
        return None if row is None else row.entry

    @property
    def newest_start(self) -> float | None:
        newest = next(iter(self._rows.values()), None)
        return None if newest is None else newest.entry.identity.start

    @property
    def is_complete(self) -> bool:
        return not self.is_listing and not self._unread

    @property
    def status(self) -> str:
        """For a title."""
        notes = ""
        if self.is_listing:
            notes += " · still listing"
        elif self._unread:
            notes += f" · read {len(self._rows) - len(self._unread):,} of {len(self._rows):,}"
        if self.is_following:
            notes += " · following"
        return notes

    # What the loader hands over

    def take_listed(self, rows: Sequence[Row], gone: Collection[str] = ()) -> None:
        for path in gone:
            self._rows.pop(path, None)
            self._unread.discard(path)
        self._put(rows)
        self._rows = {row.path: row for row in sorted(self._rows.values(), key=attrgetter("age"))}
        self.names = self.names.along_with(row.entry for row in rows)
        self._tell()

    def take_judged(self, rows: Sequence[Row]) -> None:
        self._put(filter(self._is_news, rows))
        self._tell()

    def _is_news(self, row: Row) -> bool:
        """The bundle may have been listed anew meanwhile, or read already."""
        present = self._rows.get(row.path)
        if present is None or present.entry.found is not row.entry.found:
            return False
        return row.entry.is_read or not present.entry.is_read

    def _put(self, rows: Iterable[Row]) -> None:
        texts: set[str] = set()
        for row in rows:
            self._rows[row.path] = row
            texts.update((row.entry.identity.app, row.entry.failure or ""))
            if row.entry.is_read:
                self._unread.discard(row.path)
            else:
                self._unread.add(row.path)
        words = {word for text in texts - self._known_texts for word in words_of(text) if word.isalpha()}
        self.vocabulary.extend(words - self._known_words)
        self._known_texts |= texts
        self._known_words |= words

    def finish_listing(self) -> None:
        self.is_listing = False
        self._tell()

    def set_following(self, is_following: bool) -> None:
        self.is_following = is_following
        self._tell()


def _in_order(newest_first: list[Row], order: Order) -> list[Row]:
    """Rows that are alike stay newest first, and those without a value come last."""
    match order:
        case Order.NEWEST:
            return newest_first
        case Order.OLDEST:
            return newest_first[::-1]
        case Order.USER:
            return sorted(newest_first, key=lambda row: (not row.entry.identity.user, row.entry.identity.user))
        case Order.RELEASE:
            return sorted(newest_first, key=lambda row: version_order(row.entry.identity.release), reverse=True)
        case Order.FAILURE:
            return sorted(newest_first, key=lambda row: (row.entry.failure is None, row.entry.failure or ""))
        case Order.LONGEST:
            return sorted(newest_first, key=_length_of, reverse=True)


def _length_of(row: Row) -> float:
    identity = row.entry.identity
    if identity.start is None or identity.end is None:
        return -1
    return identity.end - identity.start
