"""Clicks that the user repeated, and whether anything came of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from trailview.model.events import Role, Shape, Trait
from trailview.triage.cases import Evidence
from trailview.triage.live_text import follows_only_polls
from trailview.triage.parties import Party

_LONGEST_PAUSE_MS = 8000
_REACTION_MS = 700
_PROMPT_REACTION_MS = 150
_REPLAY_LEAD_MS = 30
_WATCHED_AROUND_MS = 15_000
_FEWEST_CHANGES_BY_ITSELF = 2
_LATE_REACTION_MS = 2000


def repeated_clicks(evidence: Evidence, least: int) -> Iterator[list[int]]:
    """Runs of clicks on one thing, with nothing else done in between."""
    for uninterrupted in _without_typing_between(evidence):
        if len(uninterrupted) >= least:
            yield from (run for run in _on_one_thing(evidence, uninterrupted) if len(run) >= least)


def _without_typing_between(evidence: Evidence) -> Iterator[list[int]]:
    events = evidence.events
    everything_done = events.with_role(Role.ACTION, Role.INPUT)
    for role, actions in groupby(everything_done, key=lambda action: events.shape(action).role):
        if role is Role.ACTION:
            yield list(actions)


def _on_one_thing(evidence: Evidence, actions: Sequence[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for action in actions:
        if evidence.events.fact(action).is_echo:
            continue
        if runs and _continues(evidence, runs[-1][-1], action):
            runs[-1].append(action)
        else:
            runs.append([action])
    return runs


def _continues(evidence: Evidence, click: int, action: int) -> bool:
    events = evidence.events
    earlier = events.fact(click).aim
    later = events.fact(action).aim
    if earlier is None or later is None:
        return False
    is_the_same = earlier.place == later.place or events.fact(click).key == events.fact(action).key
    is_soon = events.times[action] - events.times[click] <= _LONGEST_PAUSE_MS
    return is_the_same and is_soon and earlier.covers == later.covers


def came_to_nothing(evidence: Evidence, clicks: Sequence[int]) -> bool:
    """A control that worked at first has only reached its end. A later change now and then is chance."""
    restless = _restless_places(evidence, clicks)
    worked = [_had_an_effect(evidence, click, restless) for click in clicks]
    return not worked[0] and sum(worked) < len(clicks) / 2 and not _had_a_late_effect(evidence, clicks, restless)


def _restless_places(evidence: Evidence, clicks: Sequence[int]) -> set[int]:
    """Those that change when nothing is clicked, as a clock does."""
    events = evidence.events
    actions = events.with_role(Role.ACTION, Role.INPUT, Role.NAVIGATION)
    start = events.times[clicks[0]] - _WATCHED_AROUND_MS
    end = events.times[clicks[-1]] + _WATCHED_AROUND_MS
    changes: dict[int, set[float]] = {}
    for t, place, _is_an_attribute in evidence.witness.effects_between(start, end):
        if not events.between(t - _REACTION_MS, t + _REPLAY_LEAD_MS, actions):
            changes.setdefault(place, set()).add(t // _REACTION_MS)
    return {place for place, moments in changes.items() if len(moments) >= _FEWEST_CHANGES_BY_ITSELF}


def _had_an_effect(evidence: Evidence, click: int, restless: set[int]) -> bool:
    events = evidence.events
    t = events.times[click]
    effects = evidence.witness.effects_between(t - _REPLAY_LEAD_MS, t + _REACTION_MS)
    effects = [effect for effect in effects if effect.place not in restless]
    if _leaves_a_field(evidence, click):
        effects = [effect for effect in effects if not effect.is_an_attribute]
    if any(effect.t - t < _PROMPT_REACTION_MS or not follows_only_polls(evidence, effect.t) for effect in effects):
        return True
    return any(_is_an_effect(evidence, click, number) for number in events.between(t, t + _REACTION_MS))


def _leaves_a_field(evidence: Evidence, click: int) -> bool:
    """A field that loses the focus is restyled, whatever was clicked."""
    events = evidence.events
    before = events.previous_of(events.with_role(Role.ACTION, Role.INPUT), click)
    aim = None if before is None else events.fact(before).aim
    return aim is not None and aim.takes_input


def _is_an_effect(evidence: Evidence, click: int, number: int) -> bool:
    events = evidence.events
    triggers = evidence.triggers
    shape = events.shape(number)
    if shape.role in (Role.REQUEST, Role.EXCHANGE):
        is_late = events.times[number] - events.times[click] > _PROMPT_REACTION_MS
        if is_late and any(map(triggers.is_polling, triggers.traffic.like_after(number, 1))):
            return False  # The first of a poll, which has no beat yet.
        return triggers.parties.of_request(number) is Party.OWN and triggers.of_request(number) == click
    if shape.role is Role.OTHER:  # Such as a message to a socket, a copy, or the click that starts a download.
        return events.times[number] - events.times[click] <= _PROMPT_REACTION_MS
    return _moves_the_user(shape)


def _moves_the_user(shape: Shape) -> bool:
    return shape.trait is Trait.MOVES_THE_VIEW or shape.role is Role.NAVIGATION


def _had_a_late_effect(evidence: Evidence, clicks: Sequence[int], restless: set[int]) -> bool:
    """A new page, or something that the page said, shows that the control was only slow."""
    events = evidence.events
    start = events.times[clicks[0]]
    end = events.times[clicks[-1]] + _LATE_REACTION_MS
    if following := events.next_of(events.with_role(Role.ACTION, Role.INPUT), clicks[-1]):
        end = min(end, events.times[following] - _REPLAY_LEAD_MS)
    if events.between(start, end, events.with_role(Role.NAVIGATION)):
        return True
    return any(
        evidence.witness.places_changed(said.t, said.t) - restless for said in evidence.witness.said_between(start, end)
    )
