"""Filter expressions: terms that must all hold."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse
from typing import Protocol

from trailview.events.filter_terms import Field, Term, parse_terms
from trailview.events.fulltext import events_holding, events_with_a_line
from trailview.events.index import EventIndex
from trailview.model.events import Shape, Sought
from trailview.model.json import Json
from trailview.model.progress import Progress, no_progress, reporting
from trailview.text import jsonio
from trailview.text.colours import without_colours


class Group(Protocol):
    """Events that are filtered as one, as a request and its answer are."""

    @property
    def events(self) -> Sequence[int]: ...

    @property
    def sentence(self) -> str: ...


class Filter:
    def __init__(self, expression: str) -> None:
        """Raises FilterError."""
        self.expression = expression.strip()
        self._terms = parse_terms(expression)

    @property
    def names_kinds(self) -> bool:
        """Whether it asks for kinds by name, which should then show even if they are background."""
        return any(not term.negated for term in self._terms_on(Field.KIND))

    @property
    def sought(self) -> Sought | None:
        """None where events that do not match count too, as those that share a request's id do."""
        if self._terms_on(Field.REQUEST):
            return None
        words = [term.needles for term in self._terms_on(Field.FOLDED_TEXT) if not term.negated]
        return Sought(
            needles=words[0] if words else (),
            passes_kind=self._passes_kind if self.names_kinds else None,
            needs_a_status=not all(term.passes(0) for term in self._terms_on(Field.STATUS)),
        )

    def apply(self, index: EventIndex, progress: Progress = no_progress) -> Sequence[int]:
        """The matching events in time order. Cheap terms go first, so that few events are parsed."""
        numbers = index.where(self._passes_shape)
        for term in self._terms_on(Field.REQUEST):
            numbers = _narrowed(numbers, term, _events_of_requests(index, term))
        for term in self._terms_on(Field.FOLDED_TEXT):
            numbers = _narrowed(numbers, term, events_holding(index, term.test, progress))
        for term in self._terms_on(Field.LINE):
            numbers = _narrowed(numbers, term, events_with_a_line(index, term.test, progress))
        for term in self._terms_on(Field.PATH):
            numbers = _narrowed_by_path(index, numbers, term, progress)
        return numbers

    def among(self, index: EventIndex, groups: Sequence[Group], progress: Progress = no_progress) -> list[int]:
        """The positions of the groups that match. A term may hold for any event of one, and a negated term for none."""
        kept = dict(enumerate(groups))
        for term in self._terms:
            holds = _test_of_groups(index, kept.values(), term._replace(negated=False), progress)
            kept = {position: group for position, group in kept.items() if holds(group) != term.negated}
        return list(kept)

    def _terms_on(self, field: Field) -> list[Term]:
        return [term for term in self._terms if term.field is field]

    def _passes_kind(self, kind: str) -> bool:
        return all(term.passes(kind) for term in self._terms_on(Field.KIND))

    def _passes_shape(self, shape: Shape) -> bool:
        columns = _columns(shape)
        return all(term.passes(columns[term.field]) for term in self._terms if term.field in columns)


def _columns(shape: Shape) -> dict[Field, object]:
    return {Field.KIND: shape.kind, Field.LEVEL: shape.level, Field.STATUS: shape.status}


def _test_of_groups(
    index: EventIndex, groups: Iterable[Group], term: Term, progress: Progress
) -> Callable[[Group], bool]:
    """A group's own sentence stands in for those of its events, which would each cost a fact."""
    if term.field is Field.FOLDED_TEXT:
        found = events_holding(index, term.test, progress, by_sentence=False)
        return lambda group: not found.isdisjoint(group.events) or term.test(group.sentence.casefold())
    if term.field is Field.LINE:
        found = events_with_a_line(index, term.test, progress, by_sentence=False)
        return lambda group: not found.isdisjoint(group.events) or term.test(group.sentence)
    if term.field is Field.REQUEST:
        found = _events_of_requests(index, term)
    elif term.field is Field.PATH:
        numbers = [number for group in groups for number in group.events]
        found = set(_narrowed_by_path(index, numbers, term, progress))
    else:
        found = set(index.where(lambda shape: term.test(_columns(shape)[term.field])))
    return lambda group: not found.isdisjoint(group.events)


def quoted(value: str) -> str:
    """`value` as a filter spells it literally."""
    if re.fullmatch(r"[\w.:-]+", value):
        return value
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def _narrowed(numbers: Sequence[int], term: Term, found: set[int]) -> Sequence[int]:
    if term.negated:
        return array("I", filterfalse(found.__contains__, numbers))
    return array("I", filter(found.__contains__, numbers))


def _events_of_requests(index: EventIndex, term: Term) -> set[int]:
    """With their partners, since a response need not repeat its request's id."""
    linked: set[int] = set()
    for link in index.link_ids():
        if term.test(link):
            linked.update(index.linked(link))
    partners = {index.partner(number) for number in linked}
    return linked | {partner for partner in partners if partner is not None}


def _narrowed_by_path(index: EventIndex, numbers: Sequence[int], term: Term, progress: Progress) -> Sequence[int]:
    kept = array("I")
    for number in reporting(numbers, progress):
        expanded = index.expanded(number)
        is_found = any(map(term.test, _values_at(expanded, term.path)))
        if is_found != term.negated:
            kept.append(number)
    return kept


def _values_at(value: Json, path: str) -> list[Json]:
    """The values at a dotted path, through lists, JSON inside strings and keys that hold dots."""
    if not path:
        return [_as_shown(each) for each in (value if isinstance(value, list) else [value])]
    container = jsonio.opened(value)
    if isinstance(container, dict):
        return _values_in_object(container, path)
    if isinstance(container, list):
        return _values_in_array(container, path)
    return []


def _as_shown(value: Json) -> Json:
    """A console's argument is JSON text, in which a colour code is still escaped."""
    if not isinstance(value, str):
        return value
    return without_colours(value.replace("\\u001b[", "\x1b["))


def _values_in_object(members: dict[str, Json], path: str) -> list[Json]:
    values = []
    for key in members:
        if not path.startswith(key):
            continue
        rest = path.removeprefix(key)
        if not rest or rest.startswith("."):
            values += _values_at(members[key], rest.removeprefix("."))
    return values


def _values_in_array(members: list[Json], path: str) -> list[Json]:
    """A path may name one position, or else goes through them all."""
    step, _, rest = path.partition(".")
    values = []
    for position, member in enumerate(members):
        values += _values_at(member, rest if step == str(position) else path)
    return values
