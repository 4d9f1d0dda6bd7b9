"""Clearing many texts at once, where no rule has a cue in any of them."""

from __future__ import annotations

import re

from trailview.privacy.matching.gate import BETWEEN_TEXTS, Gate, Search
from trailview.privacy.matching.known import KnownValues
from trailview.privacy.matching.labels import labelled
from trailview.privacy.matching.meanings import Vocabulary
from trailview.privacy.shadow import shadow

_NOT_PLAIN = re.compile(r'["\\&%+<]')  # Text without these holds no JSON, escape, form or markup.
_MOST_REMEMBERED = 100_000
_LONGEST_BATCH_REMEMBERED = 200  # The texts of a longer one seldom come again.


class QuietTexts:
    """A quiet text has no hit, wanted or not, under any meaning that is no detector's."""

    def __init__(self, gate: Gate, known: KnownValues, vocabulary: Vocabulary) -> None:
        self._gate = gate
        self._known = known
        self._vocabulary = vocabulary
        self._cleared: set[str] = set()

    def clear(self, texts: set[str]) -> str | None:
        """None unless all are quiet. Else those that were not cleared before, with `BETWEEN_TEXTS` between them."""
        new = texts - self._cleared
        if not new:
            return ""
        joined = BETWEEN_TEXTS.join(new)
        holds_the_separator = joined.count("\0") >= len(new)
        if holds_the_separator or not self._is_quiet(joined):
            return None
        if len(self._cleared) > _MOST_REMEMBERED:
            self._cleared.clear()
        if len(joined) < _LONGEST_BATCH_REMEMBERED:
            self._cleared |= new
        return joined

    def _is_quiet(self, text: str) -> bool:
        if _NOT_PLAIN.search(text) or self._known.may_be_in(text):
            return False
        searches = self._gate.worth_running(shadow(text))
        if searches == [Search.LABELS]:  # Their cue is in most prose.
            return not any(labelled(text, self._vocabulary))
        return not searches
