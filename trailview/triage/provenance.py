"""Whose each case is, and whether it is harmless by nature or by a team's own word. Joining and noise both ask."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from trailview.events.filters import Filter
from trailview.model.events import Fault, Role
from trailview.model.facts import Channel
from trailview.model.failures import Noise
from trailview.model.frames import Stack
from trailview.triage.cases import Case, Evidence
from trailview.triage.echoes import is_about_the_network
from trailview.triage.harmless import harmless_by_nature
from trailview.triage.parties import Party


class Provenance:
    def __init__(self, evidence: Evidence, ignore: Sequence[str]) -> None:
        self._index = evidence.events
        self._triggers = evidence.triggers
        self._party_of_an_error = lru_cache(1024)(self._work_out_party)
        self._ignored_words = [expression.strip().strip('"').casefold() for expression in ignore]
        self._ignored_events: set[int] = set()
        for expression in ignore:
            self._ignored_events.update(Filter(expression).apply(evidence.events, evidence.progress))

    def party_of(self, case: Case, request: int | None = None) -> Party:
        parties = self._triggers.parties
        if case.fault.may_be_aftermath:
            return self._party_of_an_error(case.problem.text, case.stacks)
        if case.fault is Fault.EXCEPTION or case.event is None:
            return Party.OWN
        if request is not None:
            return parties.of_request(request)
        detail = self._index.fact(case.event).detail
        if self._index.shape(case.event).role is Role.RESPONSE:
            return parties.of_request(case.event)
        return parties.of_url(detail.url) if isinstance(detail, Channel) else Party.OWN

    def _work_out_party(self, text: str, stacks: tuple[Stack, ...]) -> Party:
        """A request that fails does so inside the recorder's own wrapper, so then only the caller tells."""
        parties = self._triggers.parties
        if is_about_the_network(text):
            return parties.of_stacks([stack[-1:] for stack in stacks[::-1]])
        return parties.of_stacks(stacks)

    def harmless(self, case: Case) -> Noise | None:
        if self.party_of(case) is Party.EXTENSION:
            return Noise.EXTENSION
        return harmless_by_nature(self._index, case)

    def is_ignored(self, case: Case, request: int | None = None) -> bool:
        """A filter may match the event, its request, or the words of a failure that has no event of its own."""
        if not self._ignored_words:
            return False
        if any(words and words in case.message.casefold() for words in self._ignored_words):
            return True
        events = [case.event, request, self._index.partner(request) if request else None]
        return not self._ignored_events.isdisjoint(events)
