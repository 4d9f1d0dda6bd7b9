"""Finding the sensitive stretches of any text, through any stack of encodings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import re2

from trailview.model.privacy import Confidence, PrivacyHints
from trailview.privacy import names, packing
from trailview.privacy.checks import Seen
from trailview.privacy.escapes import PERCENT, escaping_of
from trailview.privacy.hits import BINARY, PLACEHOLDER, Hit, Rank, identity, without_overlaps
from trailview.privacy.known import KnownValues
from trailview.privacy.rules import Rules
from trailview.privacy.shadow import compiled, options, shadow
from trailview.privacy.shapes import RULES
from trailview.privacy.structure import ISLAND, JsonWalker
from trailview.privacy.values import judge

_DEEPEST = 24
_MEMO_BYTES = 48 << 20
_CONTEXT = 60
_LABELS, _BASE64 = len(RULES), len(RULES) + 1
_WHOLE_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL)
_FORM_FIELD = re.compile(r"(?<![^\s&?\"])[\w.%-]{1,60}=[^\s&\"+]{0,200}+\+[^\s&\"]{1,4000}")  # With + for spaces.
_PERCENT_RUN = re.compile(r"[^\s&?\"<>]+")


@cache
def _gate() -> Any:
    """One pass that says which rules are worth running."""
    gate = re2.Set.SearchSet(options())
    for pattern in (*(rule.pattern for rule in RULES), names.LABEL_CUE, packing.CUE, "$"):
        gate.Add(pattern.encode("latin-1"))
    gate.Compile()
    return gate


@cache
def _pattern(rule: int) -> Any:
    return compiled(RULES[rule].pattern)


class Scanner:
    def __init__(self, hints: PrivacyHints, rules: Rules, known: KnownValues) -> None:
        self._hints, self._rules, self.known = hints, rules, known
        self._allowed = {identity(value, kind) for value in rules.allow for kind in ("", "card")}
        self._memo: dict[tuple[str, str], tuple[Hit, ...]] = {}
        self._memo_bytes = self._texts_bytes = 0
        self._texts: list[tuple[str, Sequence[Hit]]] | None = []  # All plain text so far, until there is too much.
        special = dict.fromkeys(hints.kept_keys, "kept") | dict.fromkeys(hints.shape_only_keys, "unlabelled")
        self._json = JsonWalker(self.scan, special)

    def scan(self, text: str, meaning: str = "", depth: int = 0) -> tuple[Hit, ...]:
        """Hits in order and without overlaps. `meaning` is that of the name under which `text` stands."""
        if depth > _DEEPEST:
            return (Hit(0, len(text), BINARY, Confidence.LOW, text),)
        if depth == 0 or len(text) > 8192:
            return self._read(text, meaning, depth)
        if (hits := self._memo.get((meaning, text))) is None:
            if self._memo_bytes > _MEMO_BYTES:
                self._memo, self._memo_bytes = {}, 0
            self._memo_bytes += len(text) + 200
            hits = self._memo[meaning, text] = self._read(text, meaning, depth)
        return hits

    def is_wanted(self, hit: Hit) -> bool:
        if hit.packed or hit.is_opaque:
            return hit.packed is not None or not self._allowed or hit.identity not in self._allowed
        return (
            hit.confidence >= self._rules.min_confidence
            and hit.identity not in self._allowed
            and not self._hints.stand_ins(hit.value)
        )

    def _read(self, text: str, meaning: str, depth: int) -> tuple[Hit, ...]:
        hits: list[Hit] = []
        position = 0
        while '"' in text and (island := ISLAND.search(text, position)):
            hits += (hit.moved(position) for hit in self._prose(text[position : island.start()], "", depth))
            inside, position = self._json.walk(text, island.start(), meaning if island.start() == 0 else "", depth)
            hits += inside
        if position:
            hits += (hit.moved(position) for hit in self._prose(text[position:], "", depth))
            return tuple(_in_context(text, sorted(hits, key=lambda hit: hit.start)))
        return tuple(self._prose(text, meaning, depth))

    def scan_row(self, text: str, cells: Iterable[tuple[int, int, str]]) -> tuple[Hit, ...]:
        """A table's row, whose cells stand under the names of their columns."""
        named = (
            hit.moved(start)
            for start, end, name in cells
            for hit in self.scan(text[start:end], names.meaning_of(name), 1)
        )
        return tuple(without_overlaps([*self.scan(text), *named]))

    def _prose(self, text: str, meaning: str, depth: int) -> list[Hit]:
        if not text or text.isspace():
            return []
        if text[0] == '"' and _WHOLE_STRING.fullmatch(text):
            return [hit.moved(1) for hit in self.scan(text[1:-1], meaning, depth + 1)]
        if escaping := escaping_of(text):
            inner = self.scan(escaping.decode(text), meaning, depth + 1)
            # A backslash may also be just that, as in a password.
            literal = [hit for hit in self.known.find(text) if "\\" in hit.value and self.is_wanted(hit)]
            return without_overlaps(escaping.lift(text, inner) + literal) if inner or literal else []
        found = list(self._candidates(text, meaning, depth))
        # Unwanted hits go last, so that an allowed value is not found again as a piece of something else.
        allowed = [hit for hit in found if not hit.packed and hit.identity in self._allowed] if self._allowed else []
        wanted = (hit for hit in found if self.is_wanted(hit) and not any(_covers(other, hit) for other in allowed))
        hits = _in_context(text, without_overlaps(wanted)) if found else []
        if meaning != "kept":
            self._note_as_read(text, hits)
        return hits

    def _note_as_read(self, text: str, hits: list[Hit]) -> None:
        if self._texts is not None:
            self._texts_bytes += len(text) + 150
            self._texts.append((text, hits or ()))
            if self._texts_bytes > _MEMO_BYTES:
                self._texts = None

    def may_have_missed(self, known: KnownValues) -> bool:
        """Whether reading everything again, knowing these values, could give anything new."""
        return self._texts is None or any(
            not any(_covers(hit, match) and (hit[:2] != match[:2] or hit.identity == match.identity) for hit in hits)
            for text, hits in self._texts
            for match in known.find(text)
        )

    def _candidates(self, text: str, meaning: str, depth: int) -> Iterator[Hit]:
        is_encoded = "%" in text and PERCENT.pattern.search(text) is not None
        if is_encoded:
            is_one_value = meaning not in names.SILENT
            for start, end in [(0, len(text))] if is_one_value else (run.span() for run in _PERCENT_RUN.finditer(text)):
                raw = text[start:end]
                if (
                    "%" in raw
                    and (decoded := PERCENT.decode(raw)) != raw
                    and (inner := self.scan(decoded, meaning, depth + 1))
                ):
                    yield from PERCENT.lift(raw, inner, start)
        elif meaning not in names.SILENT:
            yield from judge(meaning, text)
        for field in _FORM_FIELD.finditer(text) if "+" in text else ():
            yield from (hit.moved(field.start()) for hit in self.scan(field[0].replace("+", " "), "", depth + 1))
        if meaning != "kept":
            yield from self.known.find(text)
        haystack = shadow(text)
        # The gate's last pattern matches any text. No answer means that re2 ran out of memory: then try all.
        for rule in _gate().Match(haystack) or range(_BASE64 + 1):
            if rule < _LABELS:
                yield from self._shapes(rule, text, haystack, meaning, is_encoded)
            elif rule == _LABELS and meaning != "unlabelled":
                for start, end, label in names.labelled(text):
                    if depth < _DEEPEST - 4:
                        yield from (
                            hit.moved(start)._replace(context=("", ""))
                            for hit in self._value(text[start:end], label, depth)
                        )
            elif rule == _BASE64:
                yield from packing.packed_hits(text, lambda inner: self.scan(inner, "", depth + 1))

    def _value(self, text: str, meaning: str, depth: int) -> Iterator[Hit]:
        """Only what the label adds: all else in this stretch is found in the text around it."""
        if "%" in text and (decoded := PERCENT.decode(text)) != text:
            yield from PERCENT.lift(text, self.scan(decoded, meaning, depth + 1))
        else:
            yield from judge(meaning, text)

    def _shapes(self, number: int, text: str, haystack: bytes, meaning: str, is_encoded: bool) -> Iterator[Hit]:
        rule, pattern = RULES[number], _pattern(number)
        for match in pattern.finditer(haystack):
            start, end = match.span(pattern.groups)
            if is_encoded and "%" in text[max(start - 2, 0) : start]:
                continue  # It begins in the middle of an escape; the decoded text has the real one.
            value = PERCENT.decode(text[start:end]) if is_encoded else text[start:end]
            confidence = rule.check(Seen(value, text[max(start - 40, 0) : start], text[end : end + 20], meaning))
            if confidence is not None and not (rule.kind == "user name" and PLACEHOLDER.match(text, start)):
                yield Hit(start, end, rule.kind, confidence, value, Rank.SHAPE)


def _covers(outer: Hit, inner: Hit) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _in_context(text: str, hits: list[Hit]) -> list[Hit]:
    """Each hit with the text around it, which stops short of the next hit so that it gives none away."""
    placed = []
    for position, hit in enumerate(hits):
        if not any(hit.context):
            floor = hits[position - 1].end if position else 0
            ceiling = hits[position + 1].start if position + 1 < len(hits) else len(text)
            start, end = max(floor, hit.start - _CONTEXT), min(ceiling, hit.end + _CONTEXT)
            hit = hit._replace(
                context=("…" * (start > 0) + text[start : hit.start], text[hit.end : end] + "…" * (end < len(text)))
            )
        placed.append(hit)
    return placed
