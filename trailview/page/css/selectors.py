"""Selectors as tests of an element.

cssselect2 parses them. Its own matcher is not used: it runs them through `eval`, and assumes a tree that never changes.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import Any, NamedTuple

from cssselect2 import parser

from trailview.page.css import conditions
from trailview.page.css.conditions import Probe, Test
from trailview.page.css.likenesses import ANY_ELEMENT
from trailview.page.dom import Element

# Both are followed by recursion.
_MOST_PARTS = 200
_DEEPEST_NESTING = 30
_PART = re.compile(r"[^\s>+~]+")
_PARENTHESIS = re.compile(r"(?<!\\)[()]")


class Selector(NamedTuple):
    test: Test
    specificity: tuple[int, int, int]
    key: str  # A feature that every matching element has, or else ANY_ELEMENT.
    key_above: str  # Likewise of one of its ancestors.
    reads_above: frozenset[str]  # The features that it looks for in other elements than the one that it styles.


def compile_selectors(text: str) -> tuple[Selector, ...]:
    """None of a list that does not parse, as in a browser, and none that styles a pseudo-element."""
    depths = accumulate(1 if sign == "(" else -1 for sign in _PARENTHESIS.findall(text))
    parts = [len(_PART.findall(selector)) for selector in text.split(",")]
    if max(depths, default=0) > _DEEPEST_NESTING or max(parts) > _MOST_PARTS:
        return ()
    try:
        parsed = [selector for selector in parser.parse(text) if selector.pseudo_element is None]
        return tuple(map(_compiled, parsed))
    except (parser.SelectorError, RecursionError):
        return ()


def _compiled(parsed: Any) -> Selector:
    compiler = _Compiler()
    tree = parsed.parsed_tree
    test = compiler.complex(tree, is_above=False)
    subject = tree.right if isinstance(tree, parser.CombinedSelector) else tree
    return Selector(
        test=test,
        specificity=parsed.specificity,
        key=_key_of(subject.simple_selectors),
        key_above=_key_of(_required_above(tree)),
        reads_above=frozenset(compiler.reads_above),
    )


def _required_above(tree: Any) -> list[Any]:
    """The simple selectors that some ancestor must match, the nearest first."""
    required = []
    while isinstance(tree, parser.CombinedSelector):
        left = tree.left.right if isinstance(tree.left, parser.CombinedSelector) else tree.left
        if tree.combinator in (" ", ">"):
            required += left.simple_selectors
        tree = tree.left
    return required


def _feature_of(simple: Any) -> str | None:
    if isinstance(simple, parser.IDSelector):
        return f"#{simple.ident}"
    if isinstance(simple, parser.ClassSelector):
        return f".{simple.class_name}"
    if isinstance(simple, parser.AttributeSelector):
        return f"[{simple.lower_name}"
    if isinstance(simple, parser.LocalNameSelector):
        return str(simple.lower_local_name)
    return None


def _key_of(simples: Sequence[Any]) -> str:
    """The rarest kind of feature, so that few elements are tested."""
    features = [feature for feature in map(_feature_of, simples) if feature]
    for sign in ("#", ".", "[", ""):
        for feature in features:
            if feature.startswith(sign):
                return feature
    return ANY_ELEMENT


class _Step(NamedTuple):
    test: Test
    combinator: str  # How the next step's element stands to this one's. Empty in the last step.


class _Compiler:
    def __init__(self) -> None:
        self.reads_above: set[str] = set()

    def complex(self, tree: Any, *, is_above: bool) -> Test:
        """Its steps go from right to left."""
        steps: list[_Step] = []
        while isinstance(tree, parser.CombinedSelector):
            steps.append(_Step(self._compound(tree.right, is_above=is_above or bool(steps)), tree.combinator))
            tree = tree.left
        last = self._compound(tree, is_above=is_above or bool(steps))
        if not steps:
            return last
        if len(steps) > _MOST_PARTS:
            return conditions.never
        steps.append(_Step(last, ""))
        return lambda element, probe: _walk(steps, 0, element, probe) is _Outcome.MATCHES

    def _compound(self, compound: Any, *, is_above: bool) -> Test:
        # Plain features come first: they are cheap, and an element that lacks one is not volatile.
        in_order = sorted(compound.simple_selectors, key=lambda simple: _feature_of(simple) is None)
        return conditions.all_of([self._simple(simple, is_above=is_above) for simple in in_order])

    def _simple(self, simple: Any, *, is_above: bool) -> Test:
        feature = _feature_of(simple)
        if feature is not None:
            if is_above:
                self.reads_above.add(feature)
            return conditions.of_feature(simple)
        if isinstance(simple, parser.RelationalSelector):
            return conditions.any_of([self._relative(each) for each in simple.selector_list])
        if hasattr(simple, "selector_list"):
            tests = [self.complex(each.parsed_tree, is_above=is_above) for each in simple.selector_list]
            is_negation = isinstance(simple, parser.NegationSelector)
            return conditions.none_of(tests) if is_negation else conditions.any_of(tests)
        return conditions.of_pseudo_class(simple)

    def _relative(self, relative: Any) -> Test:
        """One argument of `:has()`. Its leftmost part is anchored only where it is the only part."""
        tree = relative.selector.parsed_tree
        test = self.complex(tree, is_above=False)
        is_deep = relative.combinator == " " or isinstance(tree, parser.CombinedSelector)
        return conditions.has(test, relative.combinator, is_deep=is_deep)


class _Outcome(Enum):
    MATCHES = auto()
    FAILS_HERE = auto()
    FAILS_ABOVE_TOO = auto()  # No element further up can match either. Without this, matching is exponential.


def _walk(steps: Sequence[_Step], position: int, element: Element, probe: Probe) -> _Outcome:
    test, combinator = steps[position]
    probe.spend()
    if not test(element, probe):
        return _Outcome.FAILS_HERE
    if not combinator:
        return _Outcome.MATCHES
    if combinator in "+~":
        return _walk_siblings(steps, position, element, probe)
    ancestor = element.parent
    while ancestor is not None:
        outcome = _walk(steps, position + 1, ancestor, probe)
        if outcome is not _Outcome.FAILS_HERE or combinator == ">":
            return outcome
        ancestor = ancestor.parent
    return _Outcome.FAILS_ABOVE_TOO


def _walk_siblings(steps: Sequence[_Step], position: int, element: Element, probe: Probe) -> _Outcome:
    siblings, index = probe.among_siblings(element)
    first = max(index - 1, 0) if steps[position].combinator == "+" else 0
    for earlier in range(first, index):
        outcome = _walk(steps, position + 1, siblings[earlier], probe)
        if outcome is not _Outcome.FAILS_HERE:
            return outcome
    return _Outcome.FAILS_HERE
