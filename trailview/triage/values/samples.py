"""The values that a run holds, each with where it came from."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from enum import IntEnum, auto
from http import HTTPStatus
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.attachments import Http, RowChange
from trailview.model.events import Role
from trailview.model.facts import Fact, Numbers
from trailview.model.json import Json, JsonPath
from trailview.model.progress import Progress, reporting
from trailview.text import jsonio
from trailview.text.matching import route, template, without_origin
from trailview.triage.scenes import is_seen_by_a_client
from trailview.triage.values.incidental import address, is_ignored, meaning

_HOLDERS = (Role.RESPONSE, Role.EXCHANGE, Role.SERVER, Role.WRITE, Role.NUMBERS, Role.OTHER, Role.NAVIGATION)
_UNKNOWN = "[REDACTED]"
_NO_LABEL = "a number"


class Origin(IntEnum):
    """The nearest to the user first."""

    PAGE = auto()
    WRITE = auto()
    ANSWER = auto()
    READ = auto()


class Source(NamedTuple):
    """Equal, in two runs, for the samples that may stand for each other."""

    origin: Origin
    key: str
    question: str = ""  # The parameters of a request, and how it ended.


class Sample(NamedTuple):
    event: int
    source: Source
    subject: str  # For people: "GET /api/cart/7", "orders#7".
    identity: str  # Within a run and a source, equal for two looks at one thing.
    value: Json
    is_cut: bool = False


def samples_in(index: EventIndex, progress: Progress) -> Iterator[Sample]:
    """In time order."""
    page = ""
    for number in reporting(index.with_role(*_HOLDERS), progress):
        role = index.shape(number).role
        if role is Role.SERVER and is_seen_by_a_client(index, number):
            continue
        fact = index.fact(number)
        if role is Role.NAVIGATION:
            page = fact.subject
        elif isinstance(fact.detail, Numbers):
            yield _shown(number, fact.detail, page)
        elif sample := _row(number, fact) or answer_in(index, number):
            yield sample


def _shown(number: int, numbers: Numbers, page: str) -> Sample:
    """Regions of one page may share a name, so their labels tell them apart."""
    by_label: dict[str, list[str]] = {}
    for label, shown in numbers.items:
        is_a_word = any(map(str.isalpha, label))
        by_label.setdefault(template(label) if is_a_word else _NO_LABEL, []).append(shown)
    value = {label: shown[0] if len(shown) == 1 else shown for label, shown in by_label.items()}
    source = Source(Origin.PAGE, f"{route(page)} {template(numbers.region)}")
    return Sample(number, source, subject=page, identity=f"{page} {sorted(by_label)}", value=value)


def _row(number: int, fact: Fact) -> Sample | None:
    for part in fact.attachments.parts:
        if isinstance(part, RowChange):
            identity = fact.subject if part.before else str(number)  # A new row may have no key yet.
            return Sample(
                number, Source(Origin.WRITE, fact.key), fact.subject, identity=identity, value=dict(part.after)
            )
    if fact.call is None and isinstance(fact.returned, dict):
        return Sample(number, Source(Origin.READ, fact.key), fact.subject, identity=fact.subject, value=fact.returned)
    return None


def answer_in(index: EventIndex, number: int) -> Sample | None:
    fact = index.fact(number)
    answer = _answer_of(fact)
    value = jsonio.opened(answer.body)
    if not fact.key or not isinstance(value, dict | list):
        return None
    url = without_origin(address(fact.call.url)) if fact.call else ""
    ending = "" if answer.status == HTTPStatus.NOT_MODIFIED else _ending_of(fact)
    source = Source(Origin.ANSWER, fact.key, f"{_parameters(url)} {ending}")
    identity = f"{url} {_asked_with(index, number)}"
    value = _without_stand_ins(value, list(answer.body_marks))
    return Sample(number, source, fact.subject, identity=identity, value=value, is_cut=answer.is_cut)


def _answer_of(fact: Fact) -> Http:
    for part in fact.attachments.parts:
        if isinstance(part, Http) and not part.method:
            return part
    return Http(body=fact.returned)


def _ending_of(fact: Fact) -> str:
    """A success and a failure differ in every value, and that they differ is told already."""
    return "" if fact.outcome is None or fact.outcome.succeeded else str(fact.outcome)


def _parameters(url: str) -> list[tuple[str, Json]]:
    parameters = [parameter.partition("=") for parameter in url.partition("?")[2].split("&")]
    return sorted((name, meaning(value)) for name, _, value in parameters if not is_ignored(name, value))


def _asked_with(index: EventIndex, answer: int) -> str:
    """One GraphQL operation asks for different things by its variables."""
    call = index.fact(answer).call
    request = index.partner(answer)
    if call is None or request is None or not call.operation:
        return ""
    bodies = [part.body for part in index.fact(request).attachments.parts if isinstance(part, Http)]
    return jsonio.dumps(bodies)


def _without_stand_ins(value: Json, marked: list[JsonPath]) -> Json:
    """A producer's token looks like a real value, and only its mark tells."""
    if not marked:
        return value
    value = copy.deepcopy(value)
    for path in filter(None, marked):
        holder = value
        for step in path[:-1]:
            holder = holder[step] if _has(holder, step) else None
        if isinstance(holder, dict) or _has(holder, path[-1]):
            holder[path[-1]] = _UNKNOWN
    return value


def _has(holder: Json, step: str | int) -> bool:
    if isinstance(holder, list):
        return isinstance(step, int) and step < len(holder)
    return isinstance(holder, dict) and step in holder
