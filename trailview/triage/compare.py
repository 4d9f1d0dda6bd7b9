"""Where two runs part, with times, ids and ports ignored."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.outcomes import Outcome
from trailview.model.overview import Overview
from trailview.model.progress import Progress, no_progress
from trailview.model.story import Difference
from trailview.model.verdicts import Verdict
from trailview.text.matching import route
from trailview.text.words import counted
from trailview.triage.scenes import Result, Scene, Scenes
from trailview.triage.settings import changed_settings
from trailview.triage.values.comparing import ChangedValues, Twins, changed_values

# The share of the shorter run's steps that two runs of one scenario have in common.
_SHARED_IN_ONE_SCENARIO = 2 / 3
_SHARED_UNDER_OTHER_NAMES = 0.9


class Run(NamedTuple):
    overview: Overview
    events: EventIndex
    verdict: Verdict
    is_sequence: bool


class _Side(StrEnum):
    A = "A"
    B = "B"

    def only(self, text: str, event: int | None) -> Difference:
        if self is _Side.A:
            return Difference(f"only in A: {text}", a=event)
        return Difference(f"only in B: {text}", b=event)


def compare(a: Run, b: Run, *, progress: Progress = no_progress) -> list[Difference]:
    """Most telling first: another scenario, the first parting, values, what changed around the runs, the rest."""
    if a.overview.format != b.overview.format:
        return [Difference(f"different scenario: A is a {a.overview.format} bundle, and B a {b.overview.format} one")]
    alignment = _Alignment(a, b, progress)
    outcomes = _without_repeats(alignment.partings + alignment.asides)
    other_scenario = list(_other_scenario(a, b, alignment))
    values = ChangedValues() if other_scenario else alignment.changed_values(progress)
    differences = [*other_scenario, *outcomes[:1], *values.leading]
    differences += changed_settings(a.overview.environment, b.overview.environment)
    differences += outcomes[1:]
    differences += values.others
    if a.verdict is not b.verdict:
        differences.append(Difference(f"verdict: {a.verdict} in A, {b.verdict} in B"))
    return differences + alignment.steps_of_one_run


class _Alignment:
    """The scenes of two runs side by side, as a text diff would put lines."""

    def __init__(self, a: Run, b: Run, progress: Progress) -> None:
        self._is_sequence = a.is_sequence
        self._a = Scenes(a.events, progress, is_sequence=a.is_sequence)
        self._b = Scenes(b.events, progress, is_sequence=b.is_sequence)
        self.partings: list[Difference] = []  # Where the same step ended differently.
        self.asides: list[Difference] = []  # What went wrong in steps that only one run took.
        self.steps_of_one_run: list[Difference] = []
        # The scene before any action is no step.
        self.steps_in_a = len(self._a.scenes) - 1
        self.steps_in_b = len(self._b.scenes) - 1
        self.shared_steps = -1
        self._twins: list[Twins] = []
        self._align()

    def changed_values(self, progress: Progress) -> ChangedValues:
        return changed_values(self._a, self._b, self._twins, progress)

    def _align(self) -> None:
        # Deferred: rapidfuzz would delay the first screen.
        from rapidfuzz.distance import Indel

        ids: dict[str, int] = {}
        keys_a = [ids.setdefault(scene.key, len(ids)) for scene in self._a.scenes]
        keys_b = [ids.setdefault(scene.key, len(ids)) for scene in self._b.scenes]
        for tag, start_a, end_a, start_b, end_b in Indel.opcodes(keys_a, keys_b).as_list():
            scenes_a = self._a.scenes[start_a:end_a]
            scenes_b = self._b.scenes[start_b:end_b]
            if tag == "equal":
                self.shared_steps += len(scenes_a)
                for scene_a, scene_b in zip(scenes_a, scenes_b, strict=True):
                    self._compare_twins(scene_a, scene_b)
            else:
                self._note_unshared(_Side.A, scenes_a)
                self._note_unshared(_Side.B, scenes_b)

    def _compare_twins(self, a: Scene, b: Scene) -> None:
        other_endings = [*_other_result(a, b), *_other_answers(a, b)]
        self._twins.append(Twins(a, b, has_parted=bool(other_endings)))
        self.partings += other_endings
        if _opened(a) != _opened(b):
            self.partings.append(Difference(f"{a.told}: {_led_to(a)} in A, {_led_to(b)} in B", a.event, b.event))
        self.partings += self._news(_Side.A, a, twin=b)
        self.partings += self._news(_Side.B, b, twin=a)

    def _note_unshared(self, side: _Side, scenes: Sequence[Scene]) -> None:
        if self._is_sequence and len(scenes) > 1:
            text = f"{scenes[0].told}, and {counted(len(scenes) - 1, 'more step')}"
            self.steps_of_one_run.append(side.only(text, scenes[0].event))
        else:
            self.steps_of_one_run += [side.only(scene.told, scene.event) for scene in scenes]
        for scene in scenes:
            self.asides += self._news(side, scene, twin=None)

    def _news(self, side: _Side, scene: Scene, twin: Scene | None) -> Iterator[Difference]:
        """What happened here and nowhere in the other run. Polls land in different scenes, and are no news."""
        other = self._b if side is _Side.A else self._a
        for key, results in scene.requests.items():
            if twin is not None and key in twin.requests:
                continue
            for outcome, result in results.items():
                is_new = (key, outcome) not in other.outcomes_seen
                is_expected = outcome.succeeded and _may_lack(twin, key)
                if is_new and not is_expected:
                    yield side.only(f"{key} → {result}{scene.after}", result.event)
        for key, error in scene.errors.items():
            if key not in other.errors_seen:
                yield side.only(f"{error}{scene.after}", error.event)


def _may_lack(twin: Scene | None, key: str) -> bool:
    """A step of its own makes requests of its own. One from before a recording began has only a nameless answer."""
    return twin is None or not key or "" in twin.requests


def _other_result(a: Scene, b: Scene) -> Iterator[Difference]:
    if a.result and b.result and a.result.outcome != b.result.outcome:
        yield Difference(f"{a.told}: {a.result} in A, {b.result} in B", a.result.event, b.result.event)


def _other_answers(a: Scene, b: Scene) -> Iterator[Difference]:
    """The requests that both scenes made, and that ended differently."""
    for key, in_a in a.requests.items():
        in_b = b.requests.get(key)
        if in_b is not None and in_a.keys() != in_b.keys():
            text = f"{key}{a.after}: {_all_of(in_a)} in A, {_all_of(in_b)} in B"
            yield Difference(text, _most_telling(in_a, in_b).event, _most_telling(in_b, in_a).event)


def _all_of(results: Mapping[Outcome, Result]) -> str:
    return " and ".join(map(str, results.values()))


def _most_telling(results: Mapping[Outcome, Result], others: Mapping[Outcome, Result]) -> Result:
    own = [result for outcome, result in results.items() if outcome not in others]
    return (own or list(results.values()))[0]


def _opened(scene: Scene) -> str | None:
    return route(scene.page) if scene.page else None


def _led_to(scene: Scene) -> str:
    return f"opened {scene.page}" if scene.page else "stayed on the page"


def _without_repeats(differences: Sequence[Difference]) -> list[Difference]:
    first: dict[str, Difference] = {}
    for difference in differences:
        first.setdefault(difference.text, difference)
    return list(first.values())


def _other_scenario(a: Run, b: Run, alignment: _Alignment) -> Iterator[Difference]:
    app_a = a.overview.app
    app_b = b.overview.app
    has_other_names = bool(app_a and app_b) and app_a != app_b
    if _is_one_scenario(alignment, is_sequence=a.is_sequence, has_other_names=has_other_names):
        return
    names = f" ({app_a} in A, {app_b} in B)" if has_other_names else ""
    steps = f"{alignment.shared_steps} of their {alignment.steps_in_a} and {alignment.steps_in_b} steps"
    yield Difference(f"different scenario{names}: the two share {steps}")


def _is_one_scenario(alignment: _Alignment, *, is_sequence: bool, has_other_names: bool) -> bool:
    """A failed run stops early, so the shorter of the two is the measure. Other names raise the bar."""
    shorter = min(alignment.steps_in_a, alignment.steps_in_b)
    if not is_sequence:
        return alignment.shared_steps >= min(shorter, 1)
    if alignment.shared_steps == 0:
        return alignment.steps_in_a == alignment.steps_in_b == 0 and not has_other_names
    share = _SHARED_UNDER_OTHER_NAMES if has_other_names else _SHARED_IN_ONE_SCENARIO
    return alignment.shared_steps >= shorter * share
