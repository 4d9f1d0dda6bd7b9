"""Filter expressions: terms that must all hold."""

from __future__ import annotations

import operator
import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.events.fulltext import events_holding
from trailview.events.index import EventIndex, Shape
from trailview.model.events import Level
from trailview.model.json import Json
from trailview.model.progress import Progress, no_progress
from trailview.text import jsonio

Test = Callable[[Json], bool]

_QUOTED = r'"(?:\\.|[^"\\])*"'
_PATTERN = r"/(?:\\.|[^/\\])+/"
_VALUE = rf"{_QUOTED}|{_PATTERN}(?=[\s,]|$)|[^\s,\"]+"
_TERM = re.compile(
    rf"(?P<minus>-(?=\S))?(?:(?P<phrase>{_QUOTED})|(?P<pattern>{_PATTERN})"
    rf"|(?P<field>[^\W\d][\w.$-]*):(?!//)(?P<values>(?:{_VALUE}|,)*)|(?P<word>[^\s\"]\S*))(?=\s|$)"
)
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_LEVELS = {level.name.lower(): level for level in Level} | {"warning": Level.WARN, "err": Level.ERROR}
_FIELDS = "kind, level, status, request or a path such as d.table"


class FilterError(TrailviewError):
    def __init__(self, term: str, column: int, problem: str) -> None:
        super().__init__(f"filter term `{term}` (column {column + 1}): {problem}")
        self.column = column


class _Term(NamedTuple):
    negated: bool
    field: str  # Empty for text.
    test: Test
    by_line: bool = False


class Filter:
    def __init__(self, expression: str) -> None:
        """Raises FilterError."""
        self.expression = expression.strip()
        self._terms = list(_parse(expression))

    @property
    def names_kinds(self) -> bool:
        """Whether it asks for kinds by name, which should then show even if they are background."""
        return any(term.field == "kind" and not term.negated for term in self._terms)

    def apply(self, index: EventIndex, progress: Progress = no_progress) -> Sequence[int]:
        """The matching events in time order. Cheap terms go first, so that few events are parsed."""
        on_shapes = [term for term in self._terms if term.field in Shape._fields]

        def shape_holds(shape: Shape) -> bool:
            return all(term.test(getattr(shape, term.field)) != term.negated for term in on_shapes)

        numbers = index.where(shape_holds)
        for term in self._terms:
            if term.field == "request":
                found = {number for link in filter(term.test, list(index.links)) for number in index.links[link]}
                found.update(filter(None, map(index.partner, list(found))))
            elif not term.field:
                found = events_holding(index, term.test, progress, by_line=term.by_line)
            else:
                continue
            numbers = array("I", (filterfalse if term.negated else filter)(found.__contains__, numbers))
        for term in self._terms:
            if term.field and term.field != "request" and term not in on_shapes:
                numbers = _by_path(index, numbers, term, progress)
        return numbers


def quoted(value: str) -> str:
    """`value` as a filter spells it literally."""
    return value if re.fullmatch(r"[\w.:-]+", value) else '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


def _by_path(index: EventIndex, numbers: Sequence[int], term: _Term, progress: Progress) -> Sequence[int]:
    kept = array("I")
    for position, number in enumerate(numbers):
        if position % 1000 == 0:
            progress(position / len(numbers))
        values = _values_at(index.format.expand(index.event(number)), term.field)
        if any(map(term.test, values)) != term.negated:
            kept.append(number)
    return kept


def _values_at(value: Json, path: str) -> Iterator[Json]:
    """The values at a dotted path, through lists, JSON inside strings and keys that hold dots."""
    if not path:
        yield from value if isinstance(value, list) else [value]
        return
    value = jsonio.opened(value)
    if isinstance(value, dict):
        for key, member in value.items():
            if path.startswith(key) and path[len(key) : len(key) + 1] in ("", "."):
                yield from _values_at(member, path[len(key) + 1 :])
    elif isinstance(value, list):
        head, _, rest = path.partition(".")
        for position, member in enumerate(value):
            yield from _values_at(member, rest if head == str(position) else path)


def _parse(expression: str) -> Iterator[_Term]:
    position = 0
    while rest := expression[position:].lstrip():
        position = len(expression) - len(rest)
        match = _TERM.match(expression, position)
        if match is None or (match["word"] and re.match(r'-?"|[\w.]+:"', match["word"])):
            raise FilterError(rest, position, "a quote is not closed, or something sticks to it")
        try:
            yield _term(match)
        except ValueError as problem:
            raise FilterError(match[0], position, str(problem)) from None
        position = match.end()


def _term(match: re.Match[str]) -> _Term:
    negated, field = bool(match["minus"]), match["field"]
    if match["pattern"]:
        return _Term(negated, "", _searcher(match["pattern"][1:-1]), by_line=True)
    if not field:
        words = [_unquoted(match["phrase"])] if match["phrase"] else match["word"].split(",")
        needles = [word.casefold() for word in words if word] or [match[0]]
        return _Term(negated, "", lambda text: any(needle in text for needle in needles))
    if field not in ("kind", "level", "status", "request", "t", "k", "d") and "." not in field:
        raise ValueError(f"no field `{field}`; use {_FIELDS}, or quote the term to look for it as text")
    values = re.findall(_VALUE, match["values"])
    if not values:
        raise ValueError("a value is missing after the colon")
    make = {"level": _level_test, "status": _status_test}.get(field, _value_test)
    tests = [make(value) for value in values]
    return _Term(negated, field, lambda value: any(test(value) for test in tests))


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1])


def _searcher(pattern: str) -> Test:
    import re2

    options = re2.Options()
    options.log_errors = options.case_sensitive = False
    try:
        search = re2.compile(pattern.encode("utf-8", "replace"), options).search
    except re2.error as error:
        reason = error.args[0].decode("utf-8", "replace") if isinstance(error.args[0], bytes) else error
        raise ValueError(f"not a valid pattern ({reason})") from None
    return lambda value: search(jsonio.as_text(value).encode("utf-8", "replace")) is not None


def _split_comparison(text: str) -> tuple[Callable[[float, float], bool], str]:
    for sign, compare in _COMPARISONS.items():
        if text.startswith(sign):
            return compare, text[len(sign) :]
    return operator.eq, text


def _level_test(text: str) -> Test:
    compare, name = _split_comparison(text.lower())
    if name not in _LEVELS:
        raise ValueError("the levels are debug, info, warn and error")
    return lambda level: compare(level, _LEVELS[name])


def _status_test(text: str) -> Test:
    compare, code = _split_comparison(text.lower())
    if re.fullmatch(r"\d(xx|\*)", text.lower()):
        return lambda status: bool(status) and status // 100 == int(text[0])
    if not re.fullmatch("[0-9]{1,3}", code):
        raise ValueError("give a status such as 404, 5xx or >=500")
    return lambda status: bool(status) and compare(status, int(code))


def _value_test(text: str) -> Test:
    if re.fullmatch(_PATTERN, text):
        return _searcher(text[1:-1])
    compare, operand = _split_comparison(text)
    if compare is not operator.eq:
        if not re.fullmatch(r"-?\d+(\.\d+)?", operand):
            raise ValueError(f"`{operand}` is not a number to compare with")
        bound = float(operand)
        return lambda value: type(value) in (int, float) and compare(value, bound)
    if text.startswith('"') or "*" not in text:
        wanted = (_unquoted(text) if text.startswith('"') else text).lower()
        return lambda value: (value if isinstance(value, str) else jsonio.dumps(value)).lower() == wanted
    first, *middle, last = text.lower().split("*")
    return lambda value: _fits_glob(jsonio.as_text(value).lower(), first, middle, last)


def _fits_glob(text: str, first: str, middle: list[str], last: str) -> bool:
    position = len(first)
    for piece in middle:
        if (position := text.find(piece, position)) < 0:
            return False
        position += len(piece)
    return text.startswith(first) and text.endswith(last) and position + len(last) <= len(text)
