"""The server sends a request on and on, and it never arrives. No status in such a loop is a bad one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from trailview.model.events import Fault, Role
from trailview.model.outcomes import Problem
from trailview.text.matching import route, without_origin
from trailview.triage.cases import Case, Evidence

_FEWEST_ROUNDS = 3  # A sign-in passes one address twice.
_TOO_MANY_HOPS = 20  # Where browsers give up.
_FOLLOWED_WITHIN_MS = 5000
_MOST_NAMED = 4


def detect(evidence: Evidence) -> Iterator[Case]:
    for chain in _chains(evidence):
        if _has_arrived(evidence, chain[-1]):
            continue
        addresses = Counter(_address_of(evidence, request).partition("?")[0] for request in chain)
        goes_round = max(addresses.values()) >= _FEWEST_ROUNDS
        if goes_round or len(chain) >= _TOO_MANY_HOPS or _was_given_up(evidence, chain[-1]):
            circle = [address for address, count in addresses.items() if count > 1]
            yield _case(evidence, chain, circle)


def _chains(evidence: Evidence) -> list[list[int]]:
    """Requests of which each was made because the answer to the last one said so."""
    events = evidence.events
    traffic = evidence.triggers.traffic
    redirects = events.where(lambda shape: shape.role is Role.RESPONSE and 300 <= shape.status < 400)
    targets = {events.partner(answer): events.fact(answer).redirect for answer in redirects}
    if not any(targets.values()):
        return []
    chains: list[list[int]] = []
    awaiting: dict[str, list[int]] = {}
    for request in traffic.requests:
        chain = awaiting.pop(_address_of(evidence, request), None)
        if chain is not None and traffic.start(request) - (traffic.end(chain[-1]) or 0) <= _FOLLOWED_WITHIN_MS:
            chain.append(request)
        elif targets.get(request):
            chain = [request]
            chains.append(chain)
        else:
            continue
        if target := targets.get(request):
            awaiting[_normal(target)] = chain
    return chains


def _address_of(evidence: Evidence, request: int) -> str:
    call = evidence.events.fact(request).call
    return "" if call is None else _normal(call.url)


def _normal(url: str) -> str:
    """A client drops the fragment, and gives a bare host its slash."""
    url = url.partition("#")[0]
    return url + "/" if url.count("/") == len("//") else url


def _has_arrived(evidence: Evidence, request: int) -> bool:
    traffic = evidence.triggers.traffic
    answer = traffic.answer(request)
    return answer is not None and traffic.has_succeeded(request) and not evidence.events.fact(answer).redirect


def _was_given_up(evidence: Evidence, request: int) -> bool:
    answer = evidence.triggers.traffic.answer(request)
    problem = None if answer is None else evidence.events.fact(answer).problem
    return problem is not None and problem.status < 400 and "redirect" in problem.text.lower()


def _case(evidence: Evidence, chain: Sequence[int], circle: Sequence[str]) -> Case:
    first = evidence.events.fact(chain[0])
    if circle:
        way = " → ".join(map(without_origin, [*circle[:_MOST_NAMED], circle[0]]))
        text = f"A loop of redirects, {len(chain)} in a row: {way}"
    else:
        text = f"Too many redirects, {len(chain)} in a row, from {first.subject}"
    return Case(
        fault=Fault.PAGE_LOOP,
        problem=Problem(text),
        event=chain[0],
        t=evidence.events.time(chain[0]),
        evidence=evidence.with_answers(chain),
        key=" ".join(sorted(map(route, circle))) or first.key,
    )
