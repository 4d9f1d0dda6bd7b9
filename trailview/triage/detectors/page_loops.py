"""The app sends the user from page to page in a circle, or reloads itself again and again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from trailview.model.events import Fault, Role, Trait
from trailview.model.outcomes import Problem
from trailview.text.matching import route
from trailview.text.times import duration
from trailview.triage.cases import Case, Evidence
from trailview.triage.parties import Party

_FEWEST_ROUNDS = 4
_LONGEST_REDIRECT_MS = 1500
_LONGEST_RELOAD_MS = 3000
_SAME_LOAD_MS = 400
_MOST_NAMED = 4


def detect(evidence: Evidence) -> Iterator[Case]:
    if not evidence.sees_the_user:
        return
    redirects = list(_redirect_loops(evidence))
    yield from redirects
    if not redirects:
        yield from _reload_loops(evidence)


def _redirect_loops(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    # Going back is the user's doing, and leaves no click.
    opened = [page for page in events.with_role(Role.NAVIGATION) if events.fact(page).is_echo]
    visits = [next(same) for _path, same in groupby(opened, key=lambda page: _path_of(evidence, page))]
    for run in _unprompted_runs(evidence, [events.times[visit] for visit in visits], _LONGEST_REDIRECT_MS):
        pages = visits[run]
        counts = Counter(_path_of(evidence, page) for page in pages)
        circle = [path for path, count in counts.items() if count >= _FEWEST_ROUNDS - 1]
        if len(circle) < 2 or max(counts.values()) < _FEWEST_ROUNDS:
            continue
        way = " → ".join([*circle[:_MOST_NAMED], circle[0]])
        start = events.times[pages[0]]
        end = events.times[pages[-1]]
        text = f"A loop of redirects, {max(counts.values())} rounds in {duration(end - start)}: {way}"
        yield _case(evidence, text, pages, start, end)._replace(key=" ".join(sorted(map(route, circle))))


def _reload_loops(evidence: Evidence) -> Iterator[Case]:
    events = evidence.events
    loads = events.where(lambda shape: shape.trait is Trait.PAGE_LOAD)
    times = [events.times[load] for load in loads]
    if len(evidence.witness.first_paints) > len(times):
        times = list(evidence.witness.first_paints)
    for run in _unprompted_runs(evidence, times, _LONGEST_RELOAD_MS):
        start = times[run][0]
        end = times[run][-1]
        pages = events.between(start - _SAME_LOAD_MS, end, events.with_role(Role.NAVIGATION))
        paths = Counter(_path_of(evidence, page) for page in pages)
        path = paths.most_common(1)[0][0] if paths else ""
        if len(pages) >= _FEWEST_ROUNDS and paths[path] < _FEWEST_ROUNDS:  # A way through a sign-in, say.
            continue
        text = f"{path or 'the page'} was loaded {len(times[run])} times in {duration(end - start)}"
        yield _case(evidence, f"A loop of reloads: {text}", pages, start, end)._replace(key=f"reload {route(path)}")


def _path_of(evidence: Evidence, page: int) -> str:
    """A fragment counts only where it is a route. Otherwise it follows the scrolling."""
    address, _, fragment = evidence.events.fact(page).subject.partition("#")
    route_in_the_fragment = f"#{fragment}" if fragment.startswith(("/", "!/")) else ""
    return address.partition("?")[0] + route_in_the_fragment.partition("?")[0]


def _unprompted_runs(evidence: Evidence, times: Sequence[float], longest_gap: float) -> Iterator[slice]:
    """Of many moments in quick succession, with no action or key between them."""
    events = evidence.events
    by_the_user = events.where(lambda shape: shape.role in (Role.ACTION, Role.INPUT) or shape.trait is Trait.KEY_PRESS)
    breaks = [0]
    for position, (earlier, t) in enumerate(pairwise(times), 1):
        if t - earlier > longest_gap or events.between(earlier, t, by_the_user):
            breaks.append(position)
    for first, stop in pairwise([*breaks, len(times)]):
        if stop - first >= _FEWEST_ROUNDS:
            yield slice(first, stop)


def _case(evidence: Evidence, text: str, pages: Sequence[int], start: float, end: float) -> Case:
    events = evidence.events
    requests = _requests_in_each_round(evidence, start, end + _SAME_LOAD_MS)
    names = dict.fromkeys(events.fact(request).key for request in requests)
    if names:
        text += f", asking {', '.join(list(names)[:_MOST_NAMED])}"
    clicks = events.between(start - _LONGEST_RELOAD_MS, start, events.with_role(Role.ACTION))
    first = next(iter([*pages, *clicks[-1:]]), events.last_by(start))
    involved = (*pages, *evidence.with_answers(requests))
    return Case(Fault.PAGE_LOOP, Problem(text), event=first, t=start, evidence=involved)


def _requests_in_each_round(evidence: Evidence, start: float, end: float) -> list[int]:
    events = evidence.events
    triggers = evidence.triggers
    meanwhile = events.between(start, end, triggers.traffic.requests)
    counts = Counter(events.fact(request).key for request in meanwhile)
    repeated = [request for request in meanwhile if counts[events.fact(request).key] >= _FEWEST_ROUNDS - 1]
    return [request for request in repeated if triggers.parties.of_request(request) is not Party.TRACKER]
