"""Joining by time: page and console errors carry no id, so they go to the failure that they came right after."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter

from trailview.model.events import Fault, Role
from trailview.model.progress import Progress, reporting, stages
from trailview.text.matching import origin_of, site_of
from trailview.triage.cases import Evidence
from trailview.triage.echoes import echoes
from trailview.triage.fingerprints import gist
from trailview.triage.occurrences import Cases, Occurrence
from trailview.triage.parties import Party
from trailview.triage.provenance import Provenance

_FOLLOWS_WITHIN_MS = 150  # A page error follows its failed response by 10 to 60 ms.
_FOLLOWS_ON_A_BUSY_MACHINE_MS = 400
_ECHOES_WITHIN_MS = 1500
_PRECEDES_WITHIN_MS = 150  # The app can hear of a failure, and log it, before the recorder has stamped it.
_LONGEST_AFTERMATH_MS = 500
_MOST_CONSIDERED = 8  # Of the occurrences that ended last.
_MANY_FAILED_POLLS = 3
_ABOUT_TRACKING = re.compile(r"analytic|track|telemetry|metric|beacon|pixel|consent", re.IGNORECASE)


class AftermathJoiner:
    def __init__(self, evidence: Evidence, cases: Cases, provenance: Provenance) -> None:
        self._index = evidence.events
        self._triggers = evidence.triggers
        self._cases = cases
        self._provenance = provenance

    def join(self, occurrences: list[Occurrence], strays: list[int], progress: Progress) -> list[Occurrence]:
        """`occurrences` with their aftermath, and new ones for the strays that follow none of them."""
        sifting, placing, grouping = stages(progress, 1, 1, 1)
        harmless = {stray for stray in reporting(strays, sifting) if self._provenance.harmless(self._cases[stray])}
        occurrences = self._without_second_reports(occurrences)
        unplaced = self._place(occurrences, [stray for stray in strays if stray not in harmless], placing)
        unplaced += self._take_back_coincidences(occurrences)
        on_their_own = self._on_their_own(sorted(unplaced, key=self._index.sort_key), grouping)
        return occurrences + on_their_own + [self._alone(stray) for stray in sorted(harmless)]

    def _without_second_reports(self, occurrences: list[Occurrence]) -> list[Occurrence]:
        kept: list[Occurrence] = []
        for occurrence in sorted(occurrences, key=lambda occurrence: occurrence.end):
            if kept and self._is_second_report(kept[-1], occurrence):
                kept[-1].aftermath += occurrence.events
            else:
                kept.append(occurrence)
        return kept

    def _is_second_report(self, first: Occurrence, second: Occurrence) -> bool:
        """A socket that fails reports an error, and then an unclean close."""
        if second.request is not None or second.end - first.end > _FOLLOWS_WITHIN_MS:
            return False
        earlier = self._index.fact(first.faults[0])
        later = self._index.fact(second.faults[0])
        is_about_the_same = bool(later.subject) and later.key == earlier.key
        return is_about_the_same and later.problem != earlier.problem and not later.span.id

    # Errors that follow a failure

    def _place(self, occurrences: list[Occurrence], strays: list[int], progress: Progress) -> list[int]:
        """Give each stray to a failure just before it. Returns those that have none."""
        ends = [occurrence.end for occurrence in occurrences]
        unplaced = []
        for stray in reporting(strays, progress):
            position = bisect_right(ends, self._index.times[stray] + _PRECEDES_WITHIN_MS)
            recent = occurrences[max(position - _MOST_CONSIDERED, 0) : position]
            followed = [occurrence for occurrence in recent if self._belongs_to(occurrence, stray)]
            if followed:
                max(followed, key=self._likelihood).aftermath.append(stray)
            else:
                unplaced.append(stray)
        return unplaced

    def _belongs_to(self, occurrence: Occurrence, stray: int) -> bool:
        since = self._index.times[stray] - occurrence.end
        failed = self._cases[occurrence.faults[-1]]
        if since > _ECHOES_WITHIN_MS or self._provenance.harmless(failed):
            return False
        party = self._provenance.party_of(failed, occurrence.request)
        is_the_apps_error = self._provenance.party_of(self._cases[stray]) is Party.OWN
        if not is_the_apps_error and (party is Party.OWN or not self._is_by_its_vendor(occurrence, stray)):
            return False
        if failed.fault.is_answer and echoes(self._cases[stray], failed):
            asked_at = self._triggers.traffic.start(occurrence.request) if occurrence.request else occurrence.end
            return asked_at <= self._index.times[stray]
        if is_the_apps_error and not self._can_have_broken_the_app(occurrence, party, stray):
            return False
        if since < 0:
            return self._cases[stray].fault is Fault.LOGGED and self._was_awaited(occurrence)
        return self._follows(occurrence, stray)

    def _is_by_its_vendor(self, occurrence: Occurrence, stray: int) -> bool:
        """Whether a third party's error is from the site that was asked, or from the script that asked."""
        failed = self._index.fact(occurrence.request or occurrence.faults[-1])
        origins = [origin_of(failed.call.url if failed.call else failed.subject)]
        origins += [frame.origin for frame in failed.frames[-1:]]
        sites = {site_of(frame.origin) for stack in self._cases[stray].stacks for frame in stack[-1:]}
        return not sites.isdisjoint(map(site_of, origins))

    def _can_have_broken_the_app(self, occurrence: Occurrence, party: Party, stray: int) -> bool:
        """Otherwise a crash would be put down to whichever blocked tracker happened to fail just before it."""
        if party is Party.TRACKER or self._provenance.is_ignored(
            self._cases[occurrence.faults[-1]], occurrence.request
        ):
            return self._cases[stray].fault is Fault.LOGGED and bool(_ABOUT_TRACKING.search(self._cases[stray].message))
        return party is Party.OWN or self._was_awaited(occurrence)

    def _was_awaited(self, occurrence: Occurrence) -> bool:
        return occurrence.request is not None and self._triggers.of_request(occurrence.request) is not None

    def _follows(self, occurrence: Occurrence, stray: int) -> bool:
        index = self._index
        t = index.times[stray]
        last = max([occurrence.end, *(index.times[number] for number in occurrence.aftermath[-1:])])
        reach = _FOLLOWS_ON_A_BUSY_MACHINE_MS if self._was_awaited(occurrence) else _FOLLOWS_WITHIN_MS
        if t - last > reach or t - occurrence.end > _LONGEST_AFTERMATH_MS:
            return False
        actions = index.latest(occurrence.end, t, index.with_role(Role.ACTION))
        return not actions or index.times[actions[0]] == occurrence.end

    def _likelihood(self, occurrence: Occurrence) -> tuple[bool, bool, int, float]:
        """What the user was waiting for is likelier to throw than a poll or a tracker that failed in that moment."""
        party = self._provenance.party_of(self._cases[occurrence.faults[-1]], occurrence.request)
        fault = occurrence.worst_fault(self._cases)
        return party is not Party.TRACKER, not self._is_poll(occurrence), -fault, occurrence.end

    def _is_poll(self, occurrence: Occurrence) -> bool:
        return occurrence.request is not None and self._triggers.is_background(occurrence.request)

    def _take_back_coincidences(self, occurrences: list[Occurrence]) -> list[int]:
        """An error that follows a failing poll only once is no aftermath: with enough polls, one is always near."""
        polls = [occurrence for occurrence in occurrences if occurrence.aftermath and self._is_poll(occurrence)]
        if not polls:
            return []
        failed = Counter(self._key(occurrence.request) for occurrence in occurrences)
        together = Counter((self._key(poll.request), self._key(number)) for poll in polls for number in poll.aftermath)
        taken_back = []
        for poll in polls:
            if failed[self._key(poll.request)] > _MANY_FAILED_POLLS:
                taken_back += self._take_back_from(poll, together)
        return taken_back

    def _take_back_from(self, poll: Occurrence, together: Counter[tuple[str | None, str | None]]) -> list[int]:
        key = self._key(poll.request)
        once = [number for number in poll.aftermath if together[key, self._key(number)] == 1]
        poll.aftermath = [number for number in poll.aftermath if together[key, self._key(number)] > 1]
        return [number for number in once if number in self._cases]

    def _key(self, number: int | None) -> str | None:
        return None if number is None else self._index.fact(number).key

    # Errors that follow none

    def _on_their_own(self, strays: list[int], progress: Progress) -> list[Occurrence]:
        """Each thrown error is a failure. A second report of one, as a console line beside it, is part of it."""
        thrown: list[Occurrence] = []
        of_thrown, of_logged = stages(progress, 1, 1)
        for number in reporting(strays, of_thrown):
            if self._cases[number].fault is Fault.LOGGED:
                continue
            if thrown and self._is_rethrown(thrown[-1], number):
                thrown[-1].aftermath.append(number)
            else:
                thrown.append(self._alone(number))
        logged = [number for number in strays if self._cases[number].fault is Fault.LOGGED]
        return thrown + self._logged_on_their_own(logged, thrown, of_logged)

    def _is_rethrown(self, occurrence: Occurrence, stray: int) -> bool:
        """A worker's error reaches the page as well, and so does one that a boundary has reported."""
        first = occurrence.faults[0]
        is_another_report = self._index.shape(first).kind != self._index.shape(stray).kind and not occurrence.aftermath
        is_soon = self._index.times[stray] - occurrence.end <= _FOLLOWS_WITHIN_MS
        return is_another_report and is_soon and self._say_the_same(first, stray)

    def _logged_on_their_own(self, logged: list[int], thrown: list[Occurrence], progress: Progress) -> list[Occurrence]:
        ends = [occurrence.end for occurrence in thrown]
        alone: list[Occurrence] = []
        for number in reporting(logged, progress):
            position = bisect_right(ends, self._index.times[number] + _FOLLOWS_WITHIN_MS)
            beside = [each for each in thrown[max(position - 2, 0) : position] if self._is_logged_beside(each, number)]
            if beside:
                beside[-1].aftermath.append(number)
            elif alone and self._continues_the_log(alone[-1], number):
                alone[-1].aftermath.append(number)
            else:
                alone.append(self._alone(number))
        return alone

    def _is_logged_beside(self, thrown: Occurrence, line: int) -> bool:
        first = thrown.faults[0]
        since = self._index.times[line] - thrown.end
        if self._say_the_same(first, line):
            return since <= _ECHOES_WITHIN_MS
        return since <= _FOLLOWS_WITHIN_MS and self._are_of_one_party(first, line)

    def _continues_the_log(self, logged: Occurrence, line: int) -> bool:
        """A framework logs a crash in several lines. The same line again is a repeat instead."""
        first = logged.faults[0]
        is_soon = self._index.times[line] - logged.end <= _FOLLOWS_WITHIN_MS
        if not is_soon or len(logged.aftermath) >= _MOST_CONSIDERED or not self._are_of_one_party(first, line):
            return False
        return all(self._key(number) != self._key(line) for number in (first, *logged.aftermath))

    def _say_the_same(self, one: int, other: int) -> bool:
        return gist(self._cases[one].problem.text) == gist(self._cases[other].problem.text)

    def _are_of_one_party(self, one: int, other: int) -> bool:
        return self._provenance.party_of(self._cases[one]) is self._provenance.party_of(self._cases[other])

    def _alone(self, number: int) -> Occurrence:
        return Occurrence.of(self._index, [number])
