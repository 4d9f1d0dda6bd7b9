"""What happened, one plain line for each action with its outcome."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.events.keystrokes import Keystroke, masked_later
from trailview.model.events import Level, Role
from trailview.model.failures import Chain, Failure
from trailview.model.progress import Progress, no_progress
from trailview.text.times import duration
from trailview.triage.triggers import REACTION_MS, Triggers

_LONG_PAUSE_MS, _HUNG_MS = 30_000, 10_000
_LONGEST_ROUTINE = 4
_PAGE_LOAD_MS = 1000  # How long after a click a new page still counts as opened by it.
_TOLD = (Role.ACTION, Role.INPUT, Role.NAVIGATION, Role.STEP, Role.INCIDENT, Role.NOTE, Role.GAP)


class Step(NamedTuple):
    """One line of a story. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    text: str
    level: Level = Level.INFO


class Deed(NamedTuple):
    """An action with the events that only continue it: more keystrokes, a submit, the page it opened."""

    events: list[int]
    phrase: str
    key: str
    page: str = ""


def deeds_of(index: EventIndex, progress: Progress = no_progress) -> list[Deed]:
    # Without a user's actions, the calls themselves are what was done.
    roles = _TOLD if index.with_role(Role.ACTION, Role.INPUT, Role.NAVIGATION) else (*_TOLD, Role.REQUEST)
    inputs = ((number, index.fact(number)) for number in index.with_role(Role.INPUT))
    hidden = masked_later(Keystroke(number, fact.key, fact.typed or "", fact.masked) for number, fact in inputs)
    deeds: list[Deed] = []
    told = index.with_role(*roles)
    for position, number in enumerate(told):
        if position % 1000 == 0:
            progress(position / len(told))
        fact, role = index.fact(number), index.shape(number).role
        last = deeds[-1] if deeds else None
        last_role = index.shape(last.events[0]).role if last else None
        since = index.times[number] - index.times[last.events[-1]] if last else 0
        if role == Role.INPUT:
            phrase = f"Typed into {fact.subject} (hidden)" if fact.masked or number in hidden else fact.phrase
            # A field reports its value once more when it is left, which can be after the next action.
            earlier = next((deed for deed in deeds[-3:] if deed.key == fact.key and deed.phrase == phrase), None)
            if last and last.key == fact.key:
                last.events.append(number)
                deeds[-1] = last._replace(phrase=phrase)
            elif earlier and index.fact(earlier.events[-1]).typed == fact.typed:
                earlier.events.append(number)
            else:
                deeds.append(Deed([number], phrase, fact.key))
        elif last and last_role == role == Role.ACTION and fact.echo and since <= REACTION_MS:
            last.events.append(number)
        elif (
            last
            and last_role == Role.ACTION
            and role == Role.NAVIGATION
            and fact.echo
            and (since <= _PAGE_LOAD_MS or _follows_its_answer(index, last.events[0], number))
        ):
            last.events.append(number)
            deeds[-1] = last._replace(page=fact.subject)
        elif fact.phrase:
            deeds.append(Deed([number], fact.phrase, fact.key))
    return deeds


def _follows_its_answer(index: EventIndex, action: int, page: int) -> bool:
    """Whether a page opened on the answer to a request that the action made, as after signing in."""
    t = index.times[page]
    requests = filter(None, map(index.partner, index.between(t - REACTION_MS, t, index.with_role(Role.RESPONSE))))
    return any(0 <= index.times[request] - index.times[action] <= REACTION_MS for request in requests)


def unanswered(index: EventIndex) -> list[int]:
    """The requests that hung: the recording and the page went on for a good while, and no answer came."""
    end, pages = index.times[index.order[-1]] if index.order else 0, index.with_role(Role.NAVIGATION)
    waiting = ((number, index.times[number]) for number in index.with_role(Role.REQUEST) if not index.partner(number))
    return [number for number, t in waiting if t + _HUNG_MS <= end and not index.between(t, t + _HUNG_MS, pages)]


def _recovered(index: EventIndex, chain: Chain) -> bool:
    """Whether the same request succeeded before the user did anything else."""
    answer = next((number for number in chain.events if index.shape(number).role == Role.RESPONSE), None)
    if answer is None:
        return False
    next_action = index.next_of(index.with_role(Role.ACTION, Role.INPUT), answer)
    until = min(index.times[answer] + _HUNG_MS, index.times[next_action] if next_action else float("inf"))
    later = index.between(index.times[answer], until, index.with_role(Role.RESPONSE))
    return any(0 < index.shape(one).status < 400 and index.fact(one).key == index.fact(answer).key for one in later)


def tell(
    index: EventIndex, failures: Sequence[Failure], ending: str | None, progress: Progress = no_progress
) -> list[Step]:
    deeds = deeds_of(index, progress)
    deed_of = {number: position for position, deed in enumerate(deeds) for number in deed.events}
    outcomes: dict[int, str] = {}
    steps = []
    for failure in failures:
        unprompted = []
        for chain in failure.chains:
            if chain.trigger in deed_of:
                ending_well = "; a retry then worked" * _recovered(index, chain)
                outcomes.setdefault(deed_of[chain.trigger], _outcome(index, chain.events, chain.cause) + ending_well)
            elif chain.cause not in deed_of:
                unprompted.append(chain)
        if unprompted:
            cause, times = unprompted[0].cause, f" ({len(unprompted)} times)" * (len(unprompted) > 1)
            lead = "Failed again" if len(unprompted) < len(failure.chains) else "Failed in the background"
            lead = index.fact(cause).phrase or lead
            about = f" ({failure.request})" if failure.request else ""
            what = _outcome(index, unprompted[0].events, cause) if index.fact(cause).message else failure.message
            steps.append(Step(index.time(cause), cause, f"{lead}{about}: {what}{times}", Level.ERROR))
    triggers = Triggers(index)
    for request in unanswered(index):
        if (action := triggers.of_request(request)) in deed_of:
            outcomes.setdefault(deed_of[action], f"no answer to {index.fact(request).subject}")
    for position, deed in enumerate(deeds):
        number = deed.events[0]
        text, level = _phrase(deed), index.shape(number).level
        if position in outcomes:
            text, level = f"{text} → failed: {outcomes[position]}", Level.ERROR
        elif index.shape(number).role == Role.REQUEST:
            text, level = _with_answer(index, number, text)
        steps.append(Step(index.time(number), number, text, level))
    steps.sort(key=lambda step: index.sort_key(step.event or 0))
    last_touch = {deed.events[0]: index.times[deed.events[-1]] for deed in deeds}
    story = list(_folded(steps, last_touch))
    if ending:
        last = index.order[-1] if index.order else None
        story.append(Step(index.time(last) if last else None, last, ending, Level.WARN))
    return story


def _phrase(deed: Deed) -> str:
    if not deed.page:
        return deed.phrase
    return deed.phrase if deed.phrase.endswith(f" {deed.page}") else f"{deed.phrase} → opened {deed.page}"


def _outcome(index: EventIndex, events: Sequence[int], cause: int) -> str:
    status = next((status for number in events if (status := index.shape(number).status) >= 400), 0)
    message = index.fact(cause).message.removeprefix(str(status) if status else "").strip()
    return ", ".join(filter(None, (str(status or ""), message)))


def _with_answer(index: EventIndex, request: int, text: str) -> tuple[str, Level]:
    answer = index.partner(request)
    if answer is None:
        return f"{text} → no answer", Level.WARN
    fact = index.fact(answer)
    if fact.message:
        return f"{text} → failed: {fact.message}", index.shape(answer).level
    return text if fact.outcome == "ok" else f"{text} → {fact.outcome}", Level.INFO


def _folded(steps: list[Step], last_touch: dict[int, float]) -> Iterator[Step]:
    """Repeats as one line with a count, and long pauses as lines of their own."""
    position, busy_until = 0, None
    while position < len(steps):
        step = steps[position]
        length, times = _repeats(steps, position)
        if busy_until is not None and (pause := (step.t or 0) - busy_until) >= _LONG_PAUSE_MS:
            yield Step(step.t, step.event, f"… after a pause of {duration(pause)}", Level.DEBUG)
        if length == 1:
            yield step._replace(text=f"{step.text} ({times} times)") if times > 1 else step
        else:
            yield from steps[position : position + length]
            again = steps[position + length]
            yield Step(again.t, again.event, f"… and these {length} steps again ({times} times in all)")
        position += length * times
        busy_until = last_touch.get(steps[position - 1].event or 0, steps[position - 1].t or 0)


def _repeats(steps: list[Step], start: int) -> tuple[int, int]:
    """The length of the routine that begins at `start`, and how many times in a row it was done."""
    for length in range(1, _LONGEST_ROUTINE + 1):
        end = start + length
        while end < len(steps) and steps[end].text == steps[end - length].text:
            end += 1
        if (times := (end - start) // length) > (1 if length == 1 else 2):
            return length, times
    return 1, 1
