"""Parsing a filter expression into its terms."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from trailview.errors import TrailviewError
from trailview.events.filter_values import (
    PATTERN,
    QUOTED,
    Test,
    level_test,
    pattern_test,
    status_test,
    unquoted,
    value_test,
)


class Field(Enum):
    """What a term's test is given."""

    KIND = auto()
    LEVEL = auto()
    STATUS = auto()
    REQUEST = auto()  # The id that links the events of one request.
    PATH = auto()  # Each value at a path in the stored event.
    FOLDED_TEXT = auto()  # Case-folded text: one event's, or that of many at once.
    LINE = auto()  # One event's text as it is.


class Term(NamedTuple):
    field: Field
    test: Test
    negated: bool
    path: str = ""
    needles: tuple[str, ...] = ()  # Of a word or a phrase: the text must hold one of them.

    def passes(self, value: object) -> bool:
        return self.test(value) != self.negated


class FilterError(TrailviewError):
    def __init__(self, term: str, column: int, problem: str) -> None:
        super().__init__(f"filter term `{term}` (column {column + 1}): {problem}")
        self.column = column


_VALUE = rf"{QUOTED}|{PATTERN}(?=[\s,]|$)|[^\s,\"]+"
_TERM = re.compile(
    rf"""
    (?P<minus>-(?=\S))?
    (?:
        (?P<phrase>{QUOTED})
      | (?P<pattern>{PATTERN})
      | (?P<name>[^\W\d][\w.$-]*) : (?!//) (?P<values>(?:{_VALUE}|,)*)  # A URL's scheme is no field.
      | (?P<word>[^\s"]\S*)
    )
    (?=\s|$)
    """,
    re.VERBOSE,
)
_OPENS_A_QUOTE = re.compile(r'-?"|[\w.]+:"')

_NAMED_FIELDS = {"kind": Field.KIND, "level": Field.LEVEL, "status": Field.STATUS, "request": Field.REQUEST}
_TOP_LEVEL_KEYS = ("t", "k", "d")
_TEST_MAKERS = {Field.LEVEL: level_test, Field.STATUS: status_test}


def parse_terms(expression: str) -> list[Term]:
    """Raises FilterError."""
    terms = []
    position = 0
    while rest := expression[position:].lstrip():
        position = len(expression) - len(rest)
        match = _TERM.match(expression, position)
        if match is None or _OPENS_A_QUOTE.match(match["word"] or ""):
            raise FilterError(rest, position, "a quote is not closed, or something sticks to it")
        try:
            terms.append(_term(match))
        except ValueError as problem:
            raise FilterError(match[0], position, str(problem)) from None
        position = match.end()
    return terms


def _term(match: re.Match[str]) -> Term:
    negated = match["minus"] is not None
    if match["name"]:
        return _field_term(match["name"], match["values"], negated=negated)
    if match["pattern"]:
        return Term(Field.LINE, pattern_test(match["pattern"]), negated=negated)
    needles = _needles(match)
    return Term(
        Field.FOLDED_TEXT, lambda text: any(needle in text for needle in needles), negated, needles=tuple(needles)
    )


def _needles(match: re.Match[str]) -> list[str]:
    words = [unquoted(match["phrase"])] if match["phrase"] else match["word"].split(",")
    needles = [word.casefold() for word in words if word]
    return needles or [match[0]]  # Bare commas or quotes stand for themselves.


def _field_term(name: str, listed_values: str, *, negated: bool) -> Term:
    field = _field_named(name)
    values = re.findall(_VALUE, listed_values)
    if not values:
        raise ValueError("a value is missing after the colon")
    make_test = _TEST_MAKERS.get(field, value_test)
    tests = [make_test(value) for value in values]
    path = name if field is Field.PATH else ""
    return Term(field, lambda value: any(test(value) for test in tests), negated=negated, path=path)


def _field_named(name: str) -> Field:
    if name in _NAMED_FIELDS:
        return _NAMED_FIELDS[name]
    if name in _TOP_LEVEL_KEYS or "." in name:
        return Field.PATH
    raise ValueError(
        f"no field `{name}`; use {', '.join(_NAMED_FIELDS)} or a path such as d.table, "
        "or quote the term to look for it as text"
    )
