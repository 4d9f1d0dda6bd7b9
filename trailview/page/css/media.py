"""Media queries, as a desktop or phone browser with default settings answers them."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import tinycss2

from trailview.page.css.sheets import without_long_numbers

_PIXELS_PER_EM = 16
_MOST_PARENTHESES = 50  # They can be nested, and are followed by recursion.
_WIDEST_PHONE = 600
_LENGTH = re.compile(r"(\d*\.?\d+)(px|r?em)?")
_COMPARISON = re.compile("(<=|>=|<|>|=)")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_PREFIXES = {"min-": ">=", "max-": "<=", "": "="}
_SIZE_FEATURE = re.compile(r"(min-|max-|)((?:device-)?(?:width|height)|inline-size):(.+)")
_SETTINGS = {"prefers-color-scheme": "light", "prefers-reduced-motion": "no-preference", "scripting": "enabled"}


class Viewport(NamedTuple):
    width: float
    height: float


def holds(queries: str, viewport: Viewport) -> bool:
    """Whether any query of a list holds. A feature that is not known does not."""
    if queries.count("(") > _MOST_PARENTHESES:
        return False
    alternatives: list[list[Any]] = [[]]
    for token in tinycss2.parse_component_value_list(without_long_numbers(queries.lower()), skip_comments=True):
        if token == ",":
            alternatives.append([])
        elif token.type != "whitespace":
            alternatives[-1].append(token)
    return any(_condition_holds(tokens, viewport) for tokens in alternatives)


def _condition_holds(tokens: Sequence[Any], viewport: Viewport) -> bool:
    words = [token.value for token in tokens if token.type == "ident"]
    results = [_part_holds(token.content, viewport) for token in tokens if token.type == "() block"]
    if "print" in words or "speech" in words:
        results.append(False)
    result = any(results) if "or" in words else all(results)
    return not result if "not" in words else result


def _part_holds(content: Sequence[Any], viewport: Viewport) -> bool:
    if any(token.type == "() block" for token in content):
        return _condition_holds(content, viewport)
    feature = "".join(tinycss2.serialize(content).split())
    if sized := _SIZE_FEATURE.fullmatch(feature):
        feature = sized[2] + _PREFIXES[sized[1]] + sized[3]
    if _COMPARISON.search(feature):
        return _range_holds(_COMPARISON.split(feature), viewport)
    name, _, value = feature.partition(":")
    setting = _setting(name.removeprefix("any-"), viewport)
    return setting == value if value else setting not in (None, "none", "no-preference")


def _range_holds(pieces: list[str], viewport: Viewport) -> bool:
    """`pieces` are values with a sign between each two, as in `400px <= width < 700px`."""
    values = [_pixels(piece, viewport) for piece in pieces[::2]]
    for left, sign, right in zip(values, pieces[1::2], values[1:], strict=False):
        if left is None or right is None or not _COMPARISONS[sign](left, right):
            return False
    return True


def _pixels(value: str, viewport: Viewport) -> float | None:
    if value in ("width", "device-width", "inline-size"):
        return viewport.width
    if value in ("height", "device-height"):
        return viewport.height
    length = _LENGTH.fullmatch(value)
    if length is None:
        return None
    return float(length[1]) * (_PIXELS_PER_EM if length[2] in ("em", "rem") else 1)


def _setting(name: str, viewport: Viewport) -> str | None:
    is_phone = viewport.width <= _WIDEST_PHONE
    if name == "orientation":
        return "landscape" if viewport.width > viewport.height else "portrait"
    if name == "hover":
        return "none" if is_phone else "hover"
    if name == "pointer":
        return "coarse" if is_phone else "fine"
    return _SETTINGS.get(name)
