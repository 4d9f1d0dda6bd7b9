"""A style sheet, flattened to those of its rules that set a tracked property. Nothing in it is fetched."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import tinycss2

from trailview.errors import ReplayError
from trailview.page.css.properties import TRACKED

_DEEPEST_NESTING = 12
_LONGEST_SELECTOR = 20_000  # Nesting can double a selector's length at each level.
_LONG_NUMBER = re.compile(r"([0-9]{100})[0-9]+")
_LIST_STYLES = ("none", "disc", "circle", "square", "decimal")


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


class Scope(NamedTuple):
    """What the rules around a rule say of it."""

    selectors: str = ""
    media: tuple[str, ...] = ()
    layer: str = ""


class Rule(NamedTuple):
    scope: Scope
    declarations: tuple[Declaration, ...]


class Sheet(NamedTuple):
    rules: tuple[Rule, ...]
    layers: tuple[str, ...]  # In the order in which they are first named.


def without_long_numbers(text: str) -> str:
    """tinycss2 makes an int of each, and Python refuses that past some thousand digits."""
    return _LONG_NUMBER.sub(r"\1", text)


def parse_sheet(text: str) -> Sheet:
    flattener = _Flattener()
    text = without_long_numbers(text)
    try:
        flattener.take(tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True), Scope(), depth=0)
    except RecursionError:
        raise ReplayError("the replay is damaged: a style sheet is nested too deeply") from None
    return Sheet(tuple(flattener.rules), tuple(flattener.layers))


def parse_inline(text: str) -> tuple[Declaration, ...]:
    try:
        return tuple(_tracked_declarations(_contents(without_long_numbers(text))))
    except RecursionError:
        raise ReplayError("the replay is damaged: a style attribute is nested too deeply") from None


def _contents(source: str | Sequence[Any]) -> list[Any]:
    nodes: list[Any] = tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
    return nodes


def _tracked_declarations(nodes: Iterable[Any]) -> Iterator[Declaration]:
    for node in nodes:
        if node.type != "declaration":
            continue
        name = node.lower_name
        if name in TRACKED or name in ("animation", "list-style"):
            value = tinycss2.serialize(node.value).strip().lower()
            # Custom properties are not resolved, so the value before stands. Of `inset`, it is enough that it is set.
            if "var(" not in value or name == "inset":
                yield Declaration(*_longhand(name, value), is_important=node.important)


def _longhand(name: str, value: str) -> tuple[str, str]:
    if name == "animation":
        return "animation-name", "none" if value.endswith("none") else value
    if name == "list-style":
        named = [word for word in value.split() if word in _LIST_STYLES]
        return "list-style-type", named[-1] if named else "disc"
    return name, value


class _Flattener:
    def __init__(self) -> None:
        self.rules: list[Rule] = []
        self.layers: list[str] = []

    def take(self, nodes: list[Any], scope: Scope, depth: int) -> None:
        if depth > _DEEPEST_NESTING or len(scope.selectors) > _LONGEST_SELECTOR:
            return
        declarations = tuple(_tracked_declarations(nodes))
        if declarations and scope.selectors:
            self.rules.append(Rule(scope, declarations))
        for node in nodes:
            inner = self._scope_inside(node, scope)
            if inner is not None and node.content is not None:
                self.take(_contents(node.content), inner, depth + 1)

    def _scope_inside(self, node: Any, scope: Scope) -> Scope | None:
        """None for whatever holds no rules that apply."""
        if node.type == "qualified-rule":
            return scope._replace(selectors=_nested(node.prelude, scope.selectors))
        if node.type != "at-rule":
            return None
        prelude = tinycss2.serialize(node.prelude).strip()
        keyword = node.lower_at_keyword
        if keyword in ("media", "container"):  # A container's width is not known, so the viewport's stands for it.
            return scope._replace(media=(*scope.media, prelude))
        if keyword == "supports":  # A browser that runs the recorder is a recent one.
            return None if prelude.lstrip("( ").startswith("not") else scope
        if keyword == "layer":
            return scope._replace(layer=self._declare_layers(prelude, within=scope.layer))
        return None

    def _declare_layers(self, names: str, *, within: str) -> str:
        """Returns the last of them."""
        for name in names.split(","):
            self.layers.append(f"{within}.{name.strip() or len(self.layers)}")
        return self.layers[-1]


def _nested(prelude: list[Any], outer: str) -> str:
    selectors: str = tinycss2.serialize(prelude).strip()
    if not outer:
        return selectors
    parent = f":is({outer})"
    written_out = []
    for selector in _split_at_commas(prelude):
        # An ampersand that is part of a class name, as utility classes have them, is escaped.
        pieces = [piece.replace("&", parent) for piece in selector.split("\\&")]
        replaced = "\\&".join(pieces)
        written_out.append(f"{parent} {selector}" if replaced == selector else replaced)
    return ", ".join(written_out)


def _split_at_commas(tokens: list[Any]) -> list[str]:
    groups: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return [tinycss2.serialize(group).strip() for group in groups]
