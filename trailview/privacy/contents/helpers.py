"""Other processes that scan lines ahead of an audit, and tell it which are clean.

A helper spares nothing, so what it calls clean is clean under any rules. Every other line is scanned by the audit
itself, as are all that were given to a helper that has ended. So they change how long it takes, and nothing else.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from trailview.cores import Worker
from trailview.model.privacy import PrivacyHints
from trailview.privacy.contents.pieces import as_text
from trailview.privacy.history import History
from trailview.privacy.matching.known import KnownValue, KnownValues
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner


class Cleared(NamedTuple):
    """The positions of the clean lines, and all else that scanning them would have left behind."""

    positions: set[int]
    history: History
    saw_named_word_inside_another: bool


class LineClearer:
    """It is sent to each helper before it has scanned anything."""

    def __init__(self, hints: PrivacyHints, rules: Rules, known: list[KnownValue]) -> None:
        self._keys = hints.kept_keys, hints.shape_only_keys
        self._harmless = hints.harmless
        self._patterns = rules.patterns
        self._known = known
        self._scanner: Scanner | None = None

    def __call__(self, lines: Mapping[int, bytes]) -> Cleared:
        scanner = self._scanner = self._scanner or self._new_scanner()
        scanner.history = History()
        clean = {position for position, line in lines.items() if not scanner.scan(as_text(line))}
        return Cleared(clean, scanner.history.of_clean_lines(), scanner.known.saw_named_word_inside_another)

    def _new_scanner(self) -> Scanner:
        kept_keys, shape_only_keys = self._keys
        hints = PrivacyHints(kept_keys=kept_keys, shape_only_keys=shape_only_keys, harmless=self._harmless)
        return Scanner(hints, Rules(patterns=self._patterns), KnownValues(self._known))


class Helpers:
    """Each has one task at a time, and answers are taken in the order in which the tasks were given."""

    def __init__(self, clearer: LineClearer, count: int) -> None:
        self._idle: list[Worker] = []
        self._busy: list[Worker] = []
        with suppress(OSError):  # The system allows no more processes, so the audit does with fewer.
            for _ in range(count):
                self._idle.append(Worker(clearer))

    @property
    def has_idle(self) -> bool:
        return bool(self._idle)

    def give(self, lines: Mapping[int, bytes]) -> None:
        worker = self._idle.pop()
        worker.give(lines)
        self._busy.append(worker)

    def take(self) -> Cleared | None:
        """None if that helper has ended, perhaps for lack of memory."""
        worker = self._busy[0]
        try:
            cleared: Cleared = worker.answer()
        except (EOFError, OSError):
            self._busy.pop(0).stop()
            return None
        self._idle.append(self._busy.pop(0))
        return cleared

    def stop(self) -> None:
        for worker in self._idle + self._busy:
            worker.stop()
