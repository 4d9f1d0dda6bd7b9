"""The plain text that an audit has read, so that values which it finds later need no second reading of the files."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from trailview.privacy.hits import Hit, Rank
from trailview.privacy.matching.gate import BETWEEN_TEXTS
from trailview.privacy.matching.known import KnownValues

_MOST_BYTES = 48 << 20
_BYTES_PER_ENTRY = 150
_TEXTS_IN_A_BATCH = 256


class History:
    """It forgets everything once there is too much."""

    def __init__(self) -> None:
        self._single_texts: list[tuple[str, Sequence[Hit]]] = []
        self._clean_batches: list[str] = []
        self._latest_clean: list[str] = []
        self._bytes = 0

    @property
    def is_whole(self) -> bool:
        return self._bytes <= _MOST_BYTES

    def add(self, text: str, hits: Sequence[Hit]) -> None:
        if not hits and "\0" not in text:
            self.add_clean(text)
        elif self._reserve(len(text) + _BYTES_PER_ENTRY):
            self._single_texts.append((text, hits))

    def add_clean(self, joined: str) -> None:
        """One text without hits, or several with `BETWEEN_TEXTS` between them."""
        if not self._reserve(len(joined) + len(BETWEEN_TEXTS)):
            return
        self._latest_clean.append(joined)
        if len(self._latest_clean) >= _TEXTS_IN_A_BATCH:
            self._close_batch()

    def include(self, other: History) -> None:
        if self._reserve(other._bytes):
            self._single_texts += other._single_texts
            self._clean_batches += other._clean_batches + other._latest_clean

    def of_clean_lines(self) -> History:
        """For another process, which scans the other lines itself. A known word in a key leaves its line clean."""
        copy = History()
        copy._bytes = self._bytes
        for text, hits in self._single_texts:
            if all(hit.rank is Rank.KNOWN for hit in hits):
                copy._single_texts.append((text, [hit._replace(encoders=()) for hit in hits]))
        copy._clean_batches = self._clean_batches + self._latest_clean
        return copy

    def may_hold_more(self, known: KnownValues) -> bool:
        if not self.is_whole:
            return True
        for text, hits in self._texts_to_search(known):
            for match in known.find(text):
                position = bisect_right(hits, match.start, key=lambda hit: hit.start)  # They are in order, and apart.
                if position == 0 or not _accounts_for(hits[position - 1], match):
                    return True
        return False

    def _texts_to_search(self, known: KnownValues) -> Iterator[tuple[str, Sequence[Hit]]]:
        yield from self._single_texts
        for batch in self._clean_batches + self._latest_clean:
            if known.may_be_in(batch):
                for text in batch.split(BETWEEN_TEXTS):
                    yield text, ()

    def _close_batch(self) -> None:
        self._clean_batches.append(BETWEEN_TEXTS.join(self._latest_clean))
        self._latest_clean = []

    def _reserve(self, size: int) -> bool:
        """False once there is too much, and then all is forgotten."""
        self._bytes += size
        if self.is_whole:
            return True
        self._single_texts.clear()
        self._clean_batches.clear()
        self._latest_clean.clear()
        return False


def _accounts_for(hit: Hit, match: Hit) -> bool:
    """Whether finding `match` as well would change nothing."""
    if hit.span == match.span:
        return hit.identity == match.identity
    return hit.covers(match)
