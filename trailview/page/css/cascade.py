"""Which of the rules that match an element wins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from trailview.page.css.conditions import Probe, Test
from trailview.page.css.likenesses import KnownStyle, Likeness, Likenesses
from trailview.page.css.media import Viewport, holds
from trailview.page.css.properties import INHERITED, default_style
from trailview.page.css.selectors import compile_selectors
from trailview.page.css.sheets import Declaration, Sheet, parse_inline, parse_sheet
from trailview.page.dom import Alteration, Element

_SHEETS_KEPT = 512
_SNIPPETS_KEPT = 65_536
_CASCADES_KEPT = 8
_STYLES_SHARED = 4096
_MOST_CHARACTERS_HANDED_ON = 4_000_000
_INITIAL_DISPLAY = "inline"
_READ_BY_PSEUDO_CLASSES = frozenset(("[disabled", "[required", "[open"))


class Parsers:
    """Parsing a large sheet takes most of a second, so each text is parsed once. Any thread may use it."""

    _latest: ClassVar[Parsers | None] = None

    def __init__(self) -> None:
        self.sheet = lru_cache(_SHEETS_KEPT)(self._parse_sheet)
        self.selectors = lru_cache(_SNIPPETS_KEPT)(compile_selectors)
        self.inline = lru_cache(_SNIPPETS_KEPT)(self._parse_inline)
        self.media_holds = lru_cache(_SNIPPETS_KEPT)(self._media_holds)
        self.cascade = lru_cache(_CASCADES_KEPT)(self._build_cascade)
        self._characters_parsed = 0

    @classmethod
    def handed_on(cls) -> Parsers:
        """Those of the replay before, unless they have grown large. The sessions of one app have the same sheets."""
        if cls._latest is None or cls._latest._characters_parsed > _MOST_CHARACTERS_HANDED_ON:
            cls._latest = cls()
        return cls._latest

    def _parse_sheet(self, text: str) -> Sheet:
        self._characters_parsed += len(text)
        return parse_sheet(text)

    def _parse_inline(self, text: str) -> tuple[Declaration, ...]:
        self._characters_parsed += len(text)
        return parse_inline(text)

    def _media_holds(self, queries: str, viewport: Viewport) -> bool:
        self._characters_parsed += len(queries)
        return holds(queries, viewport)

    def _build_cascade(self, texts: tuple[str, ...], viewport: Viewport) -> Cascade:
        return Cascade([self.sheet(text) for text in texts], viewport, self)


class _Entry(NamedTuple):
    """It sorts from the weakest to the strongest."""

    layer: int
    specificity: tuple[int, int, int]
    order: int
    test: Test
    declarations: tuple[Declaration, ...]


class Cascade:
    """The rules of some sheets that apply in one viewport."""

    def __init__(self, sheets: Sequence[Sheet], viewport: Viewport, parsers: Parsers) -> None:
        self._parsers = parsers
        self._likenesses = Likenesses()
        self._shared_style = lru_cache(_STYLES_SHARED)(dict[str, str])  # Few styles serve many elements.
        self._by_key: dict[str, dict[str, list[_Entry]]] = {}  # And then by the key above.
        self._read_above = set(_READ_BY_PSEUDO_CLASSES)
        layers = dict.fromkeys(
            [*(layer for sheet in sheets for layer in sheet.layers), ""]
        )  # No layer is the strongest.
        rank_of_layer = {layer: rank for rank, layer in enumerate(layers)}
        order = 0
        for rule in (rule for sheet in sheets for rule in sheet.rules):
            if not all(parsers.media_holds(queries, viewport) for queries in rule.scope.media):
                continue
            for selector in parsers.selectors(rule.scope.selectors):
                order += 1
                entry = _Entry(
                    rank_of_layer[rule.scope.layer],
                    selector.specificity,
                    order,
                    test=selector.test,
                    declarations=rule.declarations,
                )
                self._by_key.setdefault(selector.key, {}).setdefault(selector.key_above, []).append(entry)
                self._read_above |= selector.reads_above

    def reaches_below(self, alteration: Alteration) -> bool:
        """Whether a changed attribute can bear on which rules match the element's descendants."""
        if alteration.name == "id" or f"[{alteration.name}" in self._read_above:
            return True
        return any(f".{name}" in self._read_above for name in alteration.classes)

    def style_of(self, element: Element, parent_style: Mapping[str, str], probe: Probe) -> Mapping[str, str]:
        """Afterwards, the probe's `volatile_answers` are those that this style rests on."""
        probe.volatile_answers = []
        likeness = self._likenesses.of(element, probe.likeness_above(element, self._likenesses))
        handed_down = tuple(parent_style.items())
        if known := likeness.styles.get(handed_down):
            probe.spend(known.steps)
            return known.style
        steps_before = probe.steps
        matching = sorted(self._matching(element, likeness, probe), key=_strength)
        style = self._shared_style(tuple(self._resolved(element, matching, parent_style).items()))
        if not probe.volatile_answers:
            likeness.styles[handed_down] = KnownStyle(style, probe.steps - steps_before)
        return style

    def _resolved(self, element: Element, matching: list[_Entry], parent_style: Mapping[str, str]) -> dict[str, str]:
        inherited = {name: parent_style[name] for name in INHERITED if name in parent_style}
        defaults = inherited | default_style(element.tag, element.attributes)
        style = dict(defaults)
        for name, value, _is_important in self._weakest_first(element, matching):
            if value == "inherit" or (value == "unset" and name in INHERITED):
                style[name] = parent_style.get(name, "")
            elif value in ("revert", "revert-layer"):
                style[name] = defaults.get(name, "")
            else:
                style[name] = "" if value in ("initial", "unset") else value
        if not style["display"]:
            style["display"] = _INITIAL_DISPLAY
        return style

    def _weakest_first(self, element: Element, matching: list[_Entry]) -> list[Declaration]:
        inline = self._parsers.inline(element.attributes["style"]) if "style" in element.attributes else ()
        declarations = [declaration for entry in matching for declaration in entry.declarations]
        ordinary = [declaration for declaration in (*declarations, *inline) if not declaration.is_important]
        if len(ordinary) == len(declarations) + len(inline):
            return ordinary
        matching.sort(key=lambda entry: -entry.layer)  # Among important ones, the earlier layer wins.
        declarations = [declaration for entry in matching for declaration in entry.declarations]
        return ordinary + [declaration for declaration in (*declarations, *inline) if declaration.is_important]

    def _matching(self, element: Element, likeness: Likeness, probe: Probe) -> Iterator[_Entry]:
        for key in likeness.own_features:
            by_key_above = self._by_key.get(key, {})
            for key_above in by_key_above.keys() & likeness.features_above:
                entries = by_key_above[key_above]
                yield from [entry for entry in entries if probe.runs(entry.test, element)]


def _strength(entry: _Entry) -> tuple[int, tuple[int, int, int], int]:
    return entry.layer, entry.specificity, entry.order
