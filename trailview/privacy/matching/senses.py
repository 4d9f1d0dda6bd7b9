"""Finding the values in a string whose sense its format has told: a cookie, a credential, a script."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from trailview.model.privacy import Confidence, Kind, Sense, sense_of_header
from trailview.privacy.decoding.escapes import PERCENT
from trailview.privacy.decoding.packings import body_hits
from trailview.privacy.detectors.authorization import AUTHORIZATION
from trailview.privacy.detectors.checks import is_real, looks_random
from trailview.privacy.detectors.cookies import COOKIE
from trailview.privacy.detectors.secrets import SECRET
from trailview.privacy.hits import Hit, Rank, in_context, moved, without_overlaps
from trailview.privacy.matching.known import renames_a_field
from trailview.privacy.placeholders import ANY_PLACEHOLDER
from trailview.text.matching import origin_of

Scan = Callable[[str], tuple[Hit, ...]]

_VALUES = {
    Sense.COOKIE: re.compile(r'\A\s*"?(.*?)"?\s*\Z', re.DOTALL),
    Sense.COOKIE_HEADER: re.compile(r'(?:\A|[;\n])\s*+(?:[^=;\n]*+=)?"?([^;\n]*[^;"\s])'),
    # Writers join several with line breaks, or with commas. The comma in a date has no `name=` after it.
    Sense.SET_COOKIE_HEADER: re.compile(r'(?:\A|\n|, ?(?=[^\s=;,]++=))\s*+[^=;,\n]*+="?([^;\n]*[^;"\s])'),
    Sense.TOKENS: re.compile(r"([\w.~+=-]{12,})"),
    Sense.QUOTED_TOKENS: re.compile(r"""(?<=["'`])([\w.~+=-]{12,})(?=["'`])"""),
    Sense.CREDENTIAL: re.compile(r"\A\s*+(?:[A-Za-z][\w-]{1,20} +)?(.*\S)", re.DOTALL),
}
_KINDS = {Sense.CREDENTIAL: AUTHORIZATION, Sense.TOKENS: SECRET, Sense.QUOTED_TOKENS: SECRET}
_HEADER_LINE = re.compile(r"(?m)^[ \t-]*+([\w-]{1,80}): ?([^\r\n]+)")
_A_PLACE_OR_A_TIME = re.compile(r".*://.*|/.*|[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}|\d{4}-\d\d-\d\d.*|\d+x\d+")
_NO_BRACKETS = str.maketrans("", "", "[]")
_ESCAPED_BRACKETS = str.maketrans({"[": "%5B", "]": "%5D"})
_SHORTEST_TELLING = 8
_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 8192


class SenseReader:
    def __init__(self, scan: Scan, scan_code: Scan, is_wanted: Callable[[Hit], bool]) -> None:
        self._scan = scan
        self._scan_code = scan_code
        self._is_wanted = is_wanted
        self._remembered_hits = lru_cache(_REMEMBERED)(self._hits)  # Every request repeats its cookies.

    def hits(self, sense: Sense, text: str) -> tuple[Hit, ...]:
        if sense is Sense.STRUCTURE:
            return ()
        return self._hits(sense, text) if len(text) > _LONGEST_REMEMBERED else self._remembered_hits(sense, text)

    def _hits(self, sense: Sense, text: str) -> tuple[Hit, ...]:
        match sense:
            case Sense.NAME:
                return tuple(hit for hit in self._scan(text) if not renames_a_field(hit, is_the_formats=True))
            case Sense.URL:
                return tuple(_fit_for_its_place(hit, text) for hit in self._scan(text))
            case Sense.PUBLIC_CODE:
                return self._scan_code(text)
            case Sense.BASE64 | Sense.BASE64_CODE:
                scan = self._scan if sense is Sense.BASE64 else self._scan_code
                return tuple(filter(self._is_wanted, body_hits(text, scan)))
        certain = self._in_header_lines(text) if sense is Sense.HEADER_LINES else _values_in(sense, text)
        return self._with_the_rest(text, certain)

    def _in_header_lines(self, text: str) -> Iterator[Hit]:
        for line in _HEADER_LINE.finditer(text):
            if sense := sense_of_header(line[1]):
                yield from moved(_values_in(sense, line[2]), line.start(2))

    def _with_the_rest(self, text: str, certain: Iterable[Hit]) -> tuple[Hit, ...]:
        """Where a detector knows the very same value, its kind says more."""
        found = self._scan(text)
        known_better = {hit.span for hit in found if hit.packed is None and hit.kind != COOKIE}
        hits = [hit for hit in certain if self._is_wanted(hit) and hit.span not in known_better]
        return tuple(in_context(text, without_overlaps([*hits, *found])))


def _fit_for_its_place(hit: Hit, url: str) -> Hit:
    authority = origin_of(url)
    if hit.start >= len(authority):
        return hit
    is_in_the_host = hit.start > authority.rfind("@")
    brackets = _NO_BRACKETS if is_in_the_host else _ESCAPED_BRACKETS
    return hit._replace(encoders=(*hit.encoders, lambda placeholder: placeholder.translate(brackets)))


def _values_in(sense: Sense, text: str) -> Iterator[Hit]:
    kind = _KINDS.get(sense, COOKIE)
    for match in _VALUES[sense].finditer(text):
        value = PERCENT.decode(match[1])
        if value and _is_a_value(kind, value):
            yield _hit(match.start(1), match.end(1), kind, value)


def _is_a_value(kind: Kind, value: str) -> bool:
    if kind == SECRET:  # Not a hash or a name in code, which lack capitals or digits.
        return looks_random(value) and all(re.search(sort, value) for sort in ("[a-z]", "[A-Z]", r"\d"))
    return is_real(value) if kind == AUTHORIZATION else not ANY_PLACEHOLDER.fullmatch(value)


def _hit(start: int, end: int, kind: Kind, value: str) -> Hit:
    """A setting such as `lang=en` goes where it stands. Only an id or a token is looked for elsewhere too."""
    if looks_random(value) and not _A_PLACE_OR_A_TIME.fullmatch(value):
        return Hit(start, end, kind, confidence=Confidence.HIGH, value=value, rank=Rank.FORMAT)
    confidence = Confidence.MEDIUM if kind == AUTHORIZATION else Confidence.LOW
    whole = None if _is_an_id(value) else value
    return Hit(start, end, kind, confidence=confidence, value=value, rank=Rank.FORMAT, whole=whole)


def _is_an_id(value: str) -> bool:
    is_mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    return len(value) >= _SHORTEST_TELLING and bool(is_mixed) and not _A_PLACE_OR_A_TIME.fullmatch(value)
