"""Sifting the chunks of a file, with helpers once it has shown itself to be long and varied."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.cores import can_fork
from trailview.errors import LimitError
from trailview.files.lines import Chunk
from trailview.privacy.contents.helpers import Cleared, Helpers, LineClearer
from trailview.privacy.contents.shortcuts import Shortcuts, Sifted
from trailview.privacy.scanner import Scanner

# Bytes of clean lines that had to be scanned, in one file.
_WORTH_A_FORK = 1 << 19
_WORTH_NEW_INTERPRETERS = 6 << 20


class HelperPlan(NamedTuple):
    clearer: LineClearer
    processes: int


class SiftedChunk(NamedTuple):
    chunk: Chunk
    lines: list[bytes]
    sifted: Sifted


class Lookahead:
    """For one pass over one file."""

    def __init__(self, shortcuts: Shortcuts, scanner: Scanner, helper_plan: HelperPlan | None) -> None:
        self._shortcuts = shortcuts
        self._scanner = scanner
        self._helper_plan = helper_plan
        self._helpers: Helpers | None = None
        self._given: deque[SiftedChunk] = deque()
        self._learnt_before = shortcuts.bytes_learnt

    def sifted(self, chunks: Iterable[Chunk]) -> Iterator[SiftedChunk]:
        try:
            for chunk in chunks:
                yield from self._advance(chunk)
            yield from self._all_given()
        except LimitError:
            yield from self._all_given()  # What came before the limit counts.
            raise
        finally:
            if self._helpers is not None:
                self._helpers.stop()

    def _advance(self, chunk: Chunk) -> Iterator[SiftedChunk]:
        """A helper gets its next task before its last answer is used, so that it does not wait."""
        newest = SiftedChunk(chunk, chunk.data.split(b"\n"), self._shortcuts.sift(chunk.data))
        helpers = self._helpers or self._start_helpers()
        if helpers is None:
            yield newest
            return
        answered = []
        while self._given and not helpers.has_idle:
            answered.append((self._given.popleft(), helpers.take()))
        if helpers.has_idle:
            helpers.give({position: newest.lines[position] for position in sorted(newest.sifted.to_scan)})
            self._given.append(newest)
        else:  # All have ended.
            answered.append((newest, None))
        for each, cleared in answered:
            yield self._apply_answer(each, cleared)

    def _all_given(self) -> Iterator[SiftedChunk]:
        while self._helpers is not None and self._given:
            yield self._apply_answer(self._given.popleft(), self._helpers.take())

    def _start_helpers(self) -> Helpers | None:
        enough = _WORTH_A_FORK if can_fork() else _WORTH_NEW_INTERPRETERS
        if self._helper_plan is not None and self._shortcuts.bytes_learnt - self._learnt_before >= enough:
            self._helpers = Helpers(*self._helper_plan)
        return self._helpers

    def _apply_answer(self, each: SiftedChunk, cleared: Cleared | None) -> SiftedChunk:
        if cleared is None:
            return each
        self._scanner.history.include(cleared.history)
        self._scanner.known.saw_named_word_inside_another |= cleared.saw_named_word_inside_another
        for position in sorted(cleared.positions):
            self._shortcuts.learn(each.sifted, position, each.lines[position])
        each.sifted.to_scan.difference_update(cleared.positions)
        return each
