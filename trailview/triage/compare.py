"""Where two runs part, with times, ids and ports ignored."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Level, Role
from trailview.model.overview import Overview
from trailview.model.progress import Progress, no_progress
from trailview.model.verdicts import Verdict
from trailview.text import jsonio
from trailview.text.matching import route, template
from trailview.text.words import clip, counted
from trailview.triage.story import deeds_of, unanswered

# Settings that differ between any two runs: times, ids, and measurements of the moment.
_INCIDENTAL_SETTING = re.compile(r"(?:_at|At|Id|_id|[tT]imestamp|\bid|\bpid|\bport|Port|[hH]andle|\brtt|\bdownlink)$")
_LEADING_SETTINGS = ("release", "build", "version", "flags")
_DOINGS = (Role.ACTION, Role.INPUT, Role.NAVIGATION, Role.STEP, Role.INCIDENT, Role.REQUEST)


class Run(NamedTuple):
    overview: Overview
    events: EventIndex
    verdict: Verdict
    is_sequence: bool


class Difference(NamedTuple):
    """`a` and `b` are the numbers of the events concerned, in the first and the second bundle."""

    text: str
    a: int | None = None
    b: int | None = None


class _Ending(NamedTuple):
    outcome: str
    told: str
    event: int


@dataclass
class _Scene:
    """One thing that was done, and all that happened until the next."""

    key: str
    told: str
    event: int | None
    ending: _Ending | None = None
    page: str = ""  # The page that it opened.
    requests: dict[str, dict[str, _Ending]] = field(default_factory=dict)
    errors: dict[str, _Ending] = field(default_factory=dict)


def compare(a: Run, b: Run, *, progress: Progress = no_progress) -> list[Difference]:
    """Most telling first: another scenario, the first parting, what changed around the runs, then the rest."""
    if a.overview.format != b.overview.format:
        return [Difference(f"different scenario: A is a {a.overview.format} bundle, and B a {b.overview.format} one")]
    from rapidfuzz.distance import Indel

    sides = _Side(a, progress), _Side(b, progress)
    ids: dict[str, int] = {}
    keys_a, keys_b = ([ids.setdefault(scene.key, len(ids)) for scene in side.scenes] for side in sides)
    outcomes: list[Difference] = []
    asides: list[Difference] = []  # What went wrong in steps that only one of the runs took.
    doings: list[Difference] = []
    shared = -1  # Both begin with the scene before any action.
    for tag, start_a, end_a, start_b, end_b in Indel.opcodes(keys_a, keys_b).as_list():
        scenes_a, scenes_b = sides[0].scenes[start_a:end_a], sides[1].scenes[start_b:end_b]
        if tag == "equal":
            shared += len(scenes_a)
            for one, other in zip(scenes_a, scenes_b, strict=True):
                outcomes += _partings(one, other, *sides)
            continue
        for side, scenes in enumerate((scenes_a, scenes_b)):
            for run in [scenes] if a.is_sequence else ([scene] for scene in scenes):
                more = f", and {counted(len(run) - 1, 'more step')}" * (len(run) > 1)
                doings += [_only(side, f"{first.told}{more}", first.event) for first in run[:1]]
            for scene in scenes:
                asides += _news(scene, side, sides[1 - side], None)
    outcomes = list({difference.text: difference for difference in reversed(outcomes + asides)}.values())[::-1]
    if a.verdict != b.verdict:
        doings.insert(0, Difference(f"verdict: {a.verdict} in A, {b.verdict} in B"))
    scenario = _other_scenario(a, b, shared, len(keys_a) - 1, len(keys_b) - 1)
    return [*scenario, *outcomes[:1], *_settings(a.overview, b.overview), *outcomes[1:], *doings]


class _Side:
    def __init__(self, run: Run, progress: Progress) -> None:
        index = run.events
        deeds = [deed for deed in deeds_of(index, progress) if index.shape(deed.events[0]).role in _DOINGS]
        self.scenes = [_Scene("", "", None)]
        own: set[int | None] = set()
        for deed in deeds:
            number = deed.events[0]
            last = index.partner(number) or number
            fact, is_call = index.fact(last), index.shape(number).role == Role.REQUEST
            outcome = "no answer" if is_call and last == number else fact.outcome
            ending = _Ending(
                outcome,
                f"{outcome} ({fact.message})"
                if fact.message and not fact.message.startswith(outcome)
                else fact.message or outcome,
                last,
            )
            told = fact.subject if index.shape(number).role in (Role.STEP, Role.INCIDENT) else deed.phrase
            own.add(last)
            if is_call and self.scenes[-1].key == deed.key:
                self.scenes.pop()  # Polling: only how it ended counts, not how often it asked.
            self.scenes.append(_Scene(deed.key, told, number, ending, deed.page))
        starts = [index.times[scene.event or 0] for scene in self.scenes[1:]]
        for number in index.where(
            lambda shape: (
                shape.level == Level.ERROR or shape.role in (Role.RESPONSE, Role.EXCHANGE, Role.SERVER, Role.SPAN)
            )
        ):
            if number not in own and run.is_sequence:
                self._place(
                    index, number, self.scenes[bisect_right(starts, index.times[index.partner(number) or number])]
                )
        for number in unanswered(index) if run.is_sequence else ():
            if number not in own:
                endings = self.scenes[bisect_right(starts, index.times[number])].requests.setdefault(
                    index.fact(number).key, {}
                )
                endings.setdefault("no answer", _Ending("no answer", "no answer", number))
        if not run.is_sequence:
            self.scenes.sort(key=lambda scene: scene.key)
        self.seen = {
            (key, outcome) for scene in self.scenes for key, endings in scene.requests.items() for outcome in endings
        }
        self.seen |= {("", key) for scene in self.scenes for key in scene.errors}

    @staticmethod
    def _place(index: EventIndex, number: int, scene: _Scene) -> None:
        fact, role = index.fact(number), index.shape(number).role
        if role in (Role.ERROR, Role.LOG):
            scene.errors.setdefault(template(fact.message), _Ending("", fact.message, number))
        elif fact.outcome and fact.outcome != "cancelled":
            # The backend's view counts only where no client saw the request; a 304 is a 200 from a cache.
            if role == Role.SERVER and any(
                index.shape(other).role == Role.REQUEST for other in index.linked(index.link(number))
            ):
                return
            outcome = "200" if fact.outcome == "304" else fact.outcome
            told = (
                fact.message
                if fact.message.startswith(outcome)
                else f"{outcome} ({fact.message})"
                if fact.message
                else outcome
            )
            scene.requests.setdefault(fact.key, {}).setdefault(outcome, _Ending(outcome, told, number))


def _partings(a: _Scene, b: _Scene, side_a: _Side, side_b: _Side) -> Iterator[Difference]:
    if a.ending and b.ending and a.ending.outcome != b.ending.outcome:
        yield Difference(f"{a.told}: {a.ending.told} in A, {b.ending.told} in B", a.ending.event, b.ending.event)
    for key in (key for key in a.requests if key in b.requests and a.requests[key].keys() != b.requests[key].keys()):
        here, there = a.requests[key], b.requests[key]
        events = [
            next((ending for outcome, ending in one.items() if outcome not in other), next(iter(one.values()))).event
            for one, other in ((here, there), (there, here))
        ]
        told_a, told_b = (" and ".join(ending.told for ending in endings.values()) for endings in (here, there))
        yield Difference(f"{key}{_after(a)}: {told_a} in A, {told_b} in B", *events)
    if route(a.page) != route(b.page) or bool(a.page) != bool(b.page):
        led_a, led_b = (f"opened {scene.page}" if scene.page else "stayed on the page" for scene in (a, b))
        yield Difference(f"{a.told}: {led_a} in A, {led_b} in B", a.event, b.event)
    yield from _news(a, 0, side_b, b)
    yield from _news(b, 1, side_a, a)


def _news(scene: _Scene, side: int, other: _Side, twin: _Scene | None) -> Iterator[Difference]:
    """What happened here and nowhere in the other run. Polls land in different scenes, and are no news."""
    for key, endings in scene.requests.items():
        for ending in endings.values() if twin is None or key not in twin.requests else ():
            if (key, ending.outcome) not in other.seen and (twin is not None or ending.outcome[:1] not in "123o"):
                yield _only(side, f"{key} → {ending.told}{_after(scene)}", ending.event)
    for key, error in scene.errors.items():
        if ("", key) not in other.seen:
            yield _only(side, f"{error.told}{_after(scene)}", error.event)


def _after(scene: _Scene) -> str:
    return f", after {scene.told[:1].lower()}{scene.told[1:]}" if scene.told else ""


def _only(side: int, text: str, event: int | None) -> Difference:
    return Difference(f"only in {'AB'[side]}: {text}", *((event, None) if side == 0 else (None, event)))


def _other_scenario(a: Run, b: Run, shared: int, count_a: int, count_b: int) -> list[Difference]:
    """A failed run stops early, so the shorter of the two is the measure. Other names raise the bar."""
    app_a, app_b = a.overview.app, b.overview.app
    names = f" ({app_a} in A, {app_b} in B)" if app_a and app_b and app_a != app_b else ""
    needed = min(count_a, count_b) * (0.9 if names else 2 / 3) if a.is_sequence else min(count_a, count_b, 1)
    if shared < needed or (a.is_sequence and not shared and (count_a or count_b or names)):
        return [Difference(f"different scenario{names}: the two share {shared} of their {count_a} and {count_b} steps")]
    return []


def _settings(a: Overview, b: Overview) -> Iterator[Difference]:
    def plain(text: str) -> str:
        return re.sub(r"(?<=[\w\]]):\d{2,5}\b|\b[0-9a-f]{32}\b|\d{4}-\d\d-\d\dT[\d:.+Z-]+", "", text)

    here, there = (
        {name: jsonio.as_text(value) for name, value in jsonio.flattened(dict(run.environment)).items()}
        for run in (a, b)
    )
    rank = {
        name: next((at for at, word in enumerate(_LEADING_SETTINGS) if word in name.lower()), 9)
        for name in here | there
    }
    for name in sorted(rank, key=lambda name: (rank[name], name)):
        if not _INCIDENTAL_SETTING.search(name) and plain(here.get(name, "")) != plain(there.get(name, "")):
            yield Difference(
                f"{name}: {clip(here.get(name) or 'not set', 200)} in A, {clip(there.get(name) or 'not set', 200)} in B"
            )
