"""Which lines of a chunk need no scan of their own."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from trailview.privacy.contents.clean_lines import CleanLines
from trailview.privacy.contents.every_value import EveryValue
from trailview.privacy.contents.pieces import as_text
from trailview.privacy.scanner import Scanner


class Care(Enum):
    USUAL = auto()  # A line is passed over where that is sure to change nothing.
    EVERY_VALUE = auto()  # And even then, each of its values is scanned. For the check of a copy.
    EVERY_LINE = auto()  # No shortcut: what the other two must equal.


class Sifted(NamedTuple):
    """Lines are called by their positions in the chunk."""

    to_scan: set[int]
    plain: list[bytes]
    with_known_starts: set[int]


class Shortcuts:
    """`unsparing` is the scanner as it would be if the user's rules spared nothing. None where they do not."""

    def __init__(self, clean: CleanLines, care: Care, scanner: Scanner, unsparing: Scanner | None) -> None:
        self.clean = clean
        self.bytes_learnt = 0
        self._care = care
        self._unsparing = unsparing
        self._every_value = EveryValue(scanner)

    def sift(self, data: bytes) -> Sifted:
        clean = self.clean
        plain = clean.plain(data)
        if self._care is Care.EVERY_LINE:
            return Sifted(set(range(len(plain))), plain, set())
        # Most lines of a long stream are like a clean one, and go no further than this.
        to_scan = {position for position, line in enumerate(plain) if not clean.has_alike(line)}
        with_known_starts = clean.known_starts.lines_in(data)
        to_scan.update(position for position in with_known_starts if not clean.has_equal(plain[position]))
        if self._care is Care.EVERY_VALUE:
            to_scan |= self._suspects(data, to_scan)
        return Sifted(to_scan, plain, with_known_starts)

    def _suspects(self, data: bytes, to_scan: set[int]) -> set[int]:
        """Among the lines that would be passed over. The others are emptied, so that all keep their positions."""
        lines = [b"" if position in to_scan else line for position, line in enumerate(data.split(b"\n"))]
        return self._every_value.suspect_lines(self.clean.without_times_and_ids(b"\n".join(lines)))

    def learn(self, sifted: Sifted, position: int, line: bytes) -> None:
        """That this line was scanned alone, and is clean."""

        def stands_for_its_like() -> bool:
            if position in sifted.with_known_starts:
                return False
            return self._unsparing is None or not self._unsparing.scan(as_text(line))

        self.bytes_learnt += len(line)
        self.clean.add(sifted.plain[position], stands_for_its_like)
