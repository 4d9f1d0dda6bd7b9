"""The values of two runs, scene beside scene."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from trailview.model.events import Role
from trailview.model.progress import Progress, reporting
from trailview.model.story import Difference
from trailview.text.words import counted
from trailview.triage.scenes import Scene, Scenes
from trailview.triage.values import wording
from trailview.triage.values.changes import Change, Field, Missing, changes, ids_in, pairs_of
from trailview.triage.values.drift import Drift
from trailview.triage.values.samples import Origin, Sample, Source, answer_in, samples_in

_MOST_LISTED = 20
_MOST_LEADING = 2  # A wrong number on the page, and the answer that it came from.
_SETTLING_MS = 1500  # A value that is replaced this soon was only on its way.

_BySource = dict[Source, list[Sample]]


class Twins(NamedTuple):
    """One step in both runs."""

    a: Scene
    b: Scene
    has_parted: bool  # Something in it ended differently, from which other values follow.


class ChangedValues(NamedTuple):
    leading: Sequence[Difference] = ()
    others: Sequence[Difference] = ()


class _Finding(NamedTuple):
    scene: int  # Its position among the scenes that both runs have.
    origin: Origin
    difference: Difference
    is_a_repeat: bool = False  # The same fields differed in an earlier scene.


class _Values:
    """Those of one run."""

    def __init__(self, scenes: Scenes, progress: Progress) -> None:
        self.index = scenes.index
        self._by_scene: dict[int | None, _BySource] = {}
        self.samples: list[Sample] = []
        for scene, sample in _placed(scenes, progress):
            self.samples.append(sample)
            self._by_scene.setdefault(scene.event, {}).setdefault(sample.source, []).append(sample)
        self.drift = Drift(self.index, self.samples if scenes.is_sequence else ())

    def of(self, scene: Scene) -> _BySource:
        return self._by_scene.get(scene.event, {})

    @cached_property
    def ids(self) -> set[int | str]:
        return {id_ for sample in self.samples for id_ in ids_in(sample.value)}

    @cached_property
    def row_counts(self) -> Counter[Source]:
        return Counter(source for source, _identity in {(sample.source, sample.identity) for sample in self._writes})

    @cached_property
    def unprompted_writes(self) -> set[Source]:
        return {sample.source for sample in self._writes if not self.drift.is_prompted(sample.event)}

    @property
    def _writes(self) -> list[Sample]:
        return [sample for sample in self.samples if sample.source.origin is Origin.WRITE]

    def soon_after(self, sample: Sample) -> Sample | None:
        """The next look at the same thing, unless the user had to ask for it."""
        later = self.drift.following.get(sample.event)
        if later is None:
            return None
        is_soon = self.index.times[later.event] - self.index.times[sample.event] <= _SETTLING_MS
        is_polled = later.source in self.drift.repeating and not self.drift.is_prompted(later.event)
        return later if is_soon or is_polled else None


def _placed(scenes: Scenes, progress: Progress) -> Iterator[tuple[Scene, Sample]]:
    if scenes.is_sequence:
        for sample in samples_in(scenes.index, progress):
            yield scenes.scene_of(sample.event), sample
        return
    for scene in scenes.scenes:
        if scene.result and (answer := answer_in(scenes.index, scene.result.event)):
            yield scene, answer


def changed_values(a: Scenes, b: Scenes, twins: Sequence[Twins], progress: Progress) -> ChangedValues:
    """The scenes in which the user saw another number come first, and within a scene what is nearest to the user."""
    findings = list(_Comparison(_Values(a, progress), _Values(b, progress)).findings(twins, progress))
    news = [finding for finding in findings if not finding.is_a_repeat]
    seen = {finding.scene for finding in news if finding.origin is Origin.PAGE}
    news.sort(
        key=lambda finding: (twins[finding.scene].has_parted, finding.scene not in seen, finding.scene, finding.origin)
    )
    listed = [finding.difference for finding in news[:_MOST_LISTED]]
    if left_out := len(findings) - len(listed):
        what = counted(left_out, "more answer, row or page", "more answers, rows or pages")
        listed.append(Difference(f"not listed: {what} with other values"))
    leading = len([finding for finding in news[:_MOST_LEADING] if not twins[finding.scene].has_parted])
    return ChangedValues(listed[:leading], listed[leading:])


class _Comparison:
    def __init__(self, a: _Values, b: _Values) -> None:
        self._a = a
        self._b = b
        self._told: set[tuple[Source, frozenset[Field]]] = set()

    def findings(self, twins: Sequence[Twins], progress: Progress) -> Iterator[_Finding]:
        for position, (scene_a, scene_b, _has_parted) in enumerate(reporting(twins, progress, every=1)):
            in_a = self._a.of(scene_a)
            in_b = self._b.of(scene_b)
            for source, samples in in_a.items():
                if source in in_b:
                    yield from self._in_samples(position, scene_a, samples, in_b[source])
            yield from self._in_row_counts(position, scene_a, in_a, in_b)

    def _in_samples(self, position: int, scene: Scene, in_a: list[Sample], in_b: list[Sample]) -> Iterator[_Finding]:
        last_a = _last_of_each(in_a)
        last_b = _last_of_each(in_b)
        for at_a, at_b in pairs_of([sample.value for sample in last_a], [sample.value for sample in last_b]):
            a = last_a[at_a]
            b = last_b[at_b]
            if found := self._lasting_changes(a, b):
                fields = (a.source, frozenset(change.field for change in found))
                difference = Difference(wording.told(a, found, self._circumstance(scene, a)), a.event, b.event)
                yield _Finding(position, a.source.origin, difference, is_a_repeat=fields in self._told)
                self._told.add(fields)

    def _circumstance(self, scene: Scene, sample: Sample) -> str:
        """A call that is its own scene is named already."""
        return "" if scene.result and scene.result.event == sample.event else scene.after

    def _lasting_changes(self, a: Sample, b: Sample) -> list[Change]:
        """Not those that are gone once the slower run has caught up."""
        found = [change for change in _between(a, b) if not self._is_incidental(a.source, change)]
        for later_a, later_b in ((self._a.soon_after(a), b), (a, self._b.soon_after(b))):
            if found and later_a and later_b:
                lasting = {change.field for change in _between(later_a, later_b)}
                found = [change for change in found if change.field in lasting]
        return found

    def _is_incidental(self, source: Source, change: Change) -> bool:
        if source.origin is Origin.PAGE and Missing.ABSENT in (change.a, change.b):
            return True  # Labels hold names, and a page may be caught half drawn.
        return self._a.drift.explains(source, change) or self._b.drift.explains(source, change) or self._are_ids(change)

    def _are_ids(self, change: Change) -> bool:
        """As in `"order": 1042`, where each run calls its own value an id elsewhere."""
        if not isinstance(change.a, int | str) or not isinstance(change.b, int | str):
            return False
        are_own = change.a in self._a.ids and change.b in self._b.ids
        return are_own and change.a not in self._b.ids and change.b not in self._a.ids

    def _in_row_counts(self, position: int, scene: Scene, in_a: _BySource, in_b: _BySource) -> Iterator[_Finding]:
        for source in in_a | in_b:
            rows_a = _last_of_each(in_a.get(source, []))
            rows_b = _last_of_each(in_b.get(source, []))
            if source.origin is Origin.WRITE and len(rows_a) != len(rows_b) and self._counts_matter(source, scene):
                text = f"{source.key}{scene.after}: {counted(len(rows_a), 'row')} in A, {len(rows_b):,} in B"
                yield _Finding(position, source.origin, Difference(text, _first(rows_a) or scene.event, _first(rows_b)))

    def _counts_matter(self, source: Source, scene: Scene) -> bool:
        """Only for the writes that a click set off, in runs that both recorded their backend."""
        if scene.event is None or self._a.index.shape(scene.event).role is not Role.ACTION:
            return False
        for run in (self._a, self._b):
            if source in run.unprompted_writes or not run.index.with_role(Role.SERVER, Role.WRITE):
                return False
        return self._a.row_counts[source] != self._b.row_counts[source]


def _between(a: Sample, b: Sample) -> list[Change]:
    return changes(a.value, b.value, is_cut=a.is_cut or b.is_cut)


def _last_of_each(samples: Sequence[Sample]) -> list[Sample]:
    return list({sample.identity: sample for sample in samples}.values())


def _first(samples: Sequence[Sample]) -> int | None:
    return samples[0].event if samples else None
