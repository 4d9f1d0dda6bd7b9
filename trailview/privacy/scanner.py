"""Finding the sensitive stretches of any text, through any stack of encodings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from trailview.model.json import JsonPath
from trailview.model.privacy import Confidence, PrivacyHints, Sense
from trailview.privacy.decoding.escapes import PERCENT, Escaping, escaping_of, is_percent_encoded
from trailview.privacy.decoding.glance import Glance
from trailview.privacy.decoding.guides import guide_of
from trailview.privacy.decoding.keys import Keys
from trailview.privacy.decoding.packings import BINARY, IMAGE, packed_hits
from trailview.privacy.decoding.structure import JSON_START, JsonWalker
from trailview.privacy.detectors.api import Meaning, NameDetector, Role, ShapeDetector
from trailview.privacy.detectors.custom import custom_detector
from trailview.privacy.detectors.registry import registered
from trailview.privacy.history import History
from trailview.privacy.hits import NO_CONTEXT, Hit, Rank, identity, in_context, moved, without_overlaps
from trailview.privacy.matching.code import hits_in_code
from trailview.privacy.matching.gate import Search, gate_for
from trailview.privacy.matching.known import NAMED_BY_USER, KnownValues
from trailview.privacy.matching.labels import labelled
from trailview.privacy.matching.meanings import Vocabulary, named_hits
from trailview.privacy.matching.quiet import QuietTexts
from trailview.privacy.matching.senses import SenseReader
from trailview.privacy.matching.shapes import shape_hits
from trailview.privacy.names.api import NameSource
from trailview.privacy.rules import Rules
from trailview.privacy.shadow import shadow
from trailview.text.wildcards import fits

_DEEPEST = 24  # Layers of encoding. What lies deeper is reported as binary data.
_DEEPEST_FOR_LABELS = 19

_MOST_BYTES_REMEMBERED = 48 << 20
_LONGEST_REMEMBERED = 8192
_BYTES_PER_ANSWER = 200

_WHOLE_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"', re.DOTALL)
_FORM_FIELD = re.compile(r"(?<![^\s&?\"])[\w.%-]{1,60}=[^\s&\"+]{0,200}+\+[^\s&\"]{1,4000}")  # With + for spaces.
_URL_PART = re.compile(r"[^\s&?\"<>]+")


class Scanner:
    """Peels off JSON, escapes and base64 in any order, and runs the detectors on the plain text inside.

    Throughout, `meaning` is that of the name under which a text stands, and `depth` counts the layers above it.
    """

    def __init__(
        self,
        hints: PrivacyHints,
        rules: Rules,
        known: KnownValues,
        names: NameSource | None = None,
        *,
        may_glance: bool = True,
    ) -> None:
        self._names = names
        self.known = known
        self._own_detectors = tuple(custom_detector(*named) for named in rules.patterns)
        self.detectors = (*self._own_detectors, *registered())
        self.vocabulary = Vocabulary(self.detectors)
        self._gate = gate_for(self.detectors)
        self.senses = SenseReader(self.scan_value, self.scan_code, self.is_wanted)
        keys = Keys(self.scan, self.vocabulary, hints)
        self._json = JsonWalker(self.scan, self.senses.hits, keys, self.vocabulary, hints)
        self._glance = Glance(self.scan, self._clear_together, keys, self.vocabulary)
        self._may_glance = may_glance and names is None  # A model has no cue by which to tell that a text is quiet.
        self._quiet = QuietTexts(self._gate, known, self.vocabulary)
        self._is_stand_in = hints.stand_ins
        self._harmless = hints.harmless
        self._reads_pictures = rules.reads_pictures
        self._min_confidence = rules.min_confidence
        self._allowed = _identities(rules.allow + tuple(each for each in rules.allow_patterns if "*" not in each))
        self._allowed_patterns = [each for each in rules.allow_patterns if "*" in each]
        self.allowed_seen: set[str] = set()
        self._answers: dict[tuple[Meaning, str], tuple[Hit, ...]] = {}
        self._answer_bytes = 0
        self.history = History()

    def scan(self, text: str, meaning: Meaning = None, depth: int = 0) -> tuple[Hit, ...]:
        """Hits in order and without overlaps."""
        if depth > _DEEPEST:
            return (Hit(0, len(text), BINARY, confidence=Confidence.LOW, value=text, rank=Rank.SHAPE),)
        if depth == 0 or len(text) > _LONGEST_REMEMBERED:
            return self._scan_anew(text, meaning, depth)
        hits = self._answers.get((meaning, text))
        if hits is None:
            hits = self._scan_anew(text, meaning, depth)
            self._remember(text, meaning, hits)
        return hits

    def scan_value(self, text: str, meaning: Meaning = None) -> tuple[Hit, ...]:
        """Like `scan`, for a text that is likely to come again, such as a name or a table's cell."""
        return self.scan(text, meaning, depth=1)

    def scan_record(self, text: str, senses: Iterable[tuple[JsonPath, Sense]]) -> tuple[Hit, ...]:
        """Like `scan`, for one whole JSON object, of some of whose strings the format knows what they are."""
        guide = guide_of(senses)
        if not guide:
            return self.scan(text)
        hits, end = self._json.walk(text, text.index("{"), None, 0, guide)
        hits += moved(self.scan(text[end:]), end)
        return tuple(in_context(text, sorted(hits, key=lambda hit: hit.start)))

    def scan_code(self, text: str) -> tuple[Hit, ...]:
        hits = without_overlaps(self._wanted(list(hits_in_code(text, self.known, self._own_detectors))))
        self.history.add(text, hits)
        return tuple(in_context(text, hits))

    def is_wanted(self, hit: Hit) -> bool:
        if hit.packed:
            return True
        if self.allows(hit):
            return False
        if hit.kind.is_opaque:
            return True
        if hit.value in self._harmless and hit.kind != NAMED_BY_USER:
            return False
        return hit.confidence >= self._min_confidence and not self._is_stand_in(hit.value)

    def allows(self, hit: Hit) -> bool:
        """Whether the user has asked to leave it, by its value or by a pattern."""
        if hit.packed:
            return False
        if hit.kind == IMAGE and self._reads_pictures:  # Or it would be neither read nor painted.
            return False
        if self._allowed and hit.identity in self._allowed:
            return True
        return any(fits(pattern, hit.whole_value) for pattern in self._allowed_patterns)

    def _remember(self, text: str, meaning: Meaning, hits: tuple[Hit, ...]) -> None:
        if self._answer_bytes > _MOST_BYTES_REMEMBERED:
            self._answers = {}
            self._answer_bytes = 0
        self._answers[meaning, text] = hits
        self._answer_bytes += len(text) + _BYTES_PER_ANSWER

    def _scan_anew(self, text: str, meaning: Meaning, depth: int) -> tuple[Hit, ...]:
        if '"' not in text or not JSON_START.search(text):
            return tuple(self._scan_prose(text, meaning, depth))
        if meaning is None and self._may_glance and JSON_START.match(text) and self._glance.clears(text, depth):
            return ()
        hits = sorted(self._scan_json_and_prose(text, meaning, depth), key=lambda hit: hit.start)
        return tuple(in_context(text, hits))

    def _clear_together(self, texts: set[str]) -> bool:
        cleared = self._quiet.clear(texts)
        if cleared:
            self.history.add_clean(cleared)
        return cleared is not None

    def _scan_json_and_prose(self, text: str, meaning: Meaning, depth: int) -> list[Hit]:
        hits = []
        position = 0
        while json_start := JSON_START.search(text, position):
            start = json_start.start()
            if start > position:
                hits += moved(self._scan_prose(text[position:start], None, depth), position)
            inside, position = self._json.walk(text, start, meaning if start == 0 else None, depth)
            hits += inside
        if position < len(text):
            hits += moved(self._scan_prose(text[position:], None, depth), position)
        return hits

    def _scan_prose(self, text: str, meaning: Meaning, depth: int) -> list[Hit]:
        if not text or text.isspace():
            return []
        if text[0] == '"' and _WHOLE_STRING.fullmatch(text):
            return moved(self.scan(text[1:-1], meaning, depth + 1), 1)
        if escaping := escaping_of(text):
            return self._scan_escaped(text, escaping, meaning, depth)
        return self._scan_plain(text, meaning, depth)

    def _scan_escaped(self, text: str, escaping: Escaping, meaning: Meaning, depth: int) -> list[Hit]:
        decoded_hits = self.scan(escaping.decode(text), meaning, depth + 1)
        # A backslash may also be just that, as in a password.
        hits = [hit for hit in self.known.find(text) if "\\" in hit.value and self.is_wanted(hit)]
        if decoded_hits:
            hits = escaping.lift(text, decoded_hits) + hits
        return without_overlaps(hits)

    def _scan_plain(self, text: str, meaning: Meaning, depth: int) -> list[Hit]:
        hits = self._candidates(text, meaning, depth)
        if hits:
            hits = in_context(text, without_overlaps(self._wanted(hits)))
        if meaning is not Role.KEPT:
            self.history.add(text, hits)
        return hits

    def _wanted(self, candidates: list[Hit]) -> Iterator[Hit]:
        """Unwanted hits go last, so that an allowed value is not found again as a piece of something else."""
        allowed = [hit for hit in candidates if self.allows(hit)]
        self.allowed_seen.update(hit.whole_value for hit in allowed)
        for hit in candidates:
            if self.is_wanted(hit) and not any(other.covers(hit) for other in allowed):
                yield hit

    def _candidates(self, text: str, meaning: Meaning, depth: int) -> list[Hit]:
        """Every hit in plain text, wanted or not. They may overlap."""
        hits: list[Hit] = []
        is_encoded = is_percent_encoded(text)
        if isinstance(meaning, NameDetector):
            hits += self._under_name(text, meaning, depth)
        elif is_encoded:
            hits += self._in_url_parts(text, meaning, depth)
        if "+" in text:
            hits += self._in_form_fields(text, depth)
        if meaning is not Role.KEPT:
            hits += self.known.find(text)
        if self._names is not None:
            hits += self._names.hits_in(text, meaning)
        shadowed = shadow(text)
        for search in self._gate.worth_running(shadowed):
            if isinstance(search, ShapeDetector):
                hits += shape_hits(search, text, shadowed, meaning, is_percent_encoded=is_encoded)
            elif search is Search.BASE64:
                hits += packed_hits(text, lambda inner: self.scan(inner, None, depth + 1))
            elif meaning is not Role.SHAPE_ONLY:
                hits += self._after_labels(text, depth)
        return hits

    def _under_name(self, text: str, detector: NameDetector, depth: int) -> list[Hit]:
        if is_percent_encoded(text):
            return self._percent_decoded(text, detector, depth)
        return list(named_hits(detector, text))

    def _in_url_parts(self, text: str, meaning: Meaning, depth: int) -> Iterator[Hit]:
        for part in _URL_PART.finditer(text):
            if is_percent_encoded(part[0]):
                yield from moved(self._percent_decoded(part[0], meaning, depth), part.start())

    def _percent_decoded(self, raw: str, meaning: Meaning, depth: int) -> list[Hit]:
        hits = self.scan(PERCENT.decode(raw), meaning, depth + 1)
        if not hits:
            return []
        return PERCENT.lift(raw, hits)

    def _in_form_fields(self, text: str, depth: int) -> Iterator[Hit]:
        for field in _FORM_FIELD.finditer(text):
            spaced = field[0].replace("+", " ")
            yield from moved(self.scan(spaced, None, depth + 1), field.start())

    def _after_labels(self, text: str, depth: int) -> Iterator[Hit]:
        """Only what the labels add: all else in their values is found in the text around them."""
        if depth > _DEEPEST_FOR_LABELS:
            return
        for start, end, detector in labelled(text, self.vocabulary):
            for hit in moved(self._under_name(text[start:end], detector, depth), start):
                yield hit._replace(context=NO_CONTEXT)


def _identities(values: tuple[str, ...]) -> set[str]:
    """Of values whose kind is not known."""
    as_texts = {identity(value, is_number=False) for value in values}
    as_numbers = {identity(value, is_number=True) for value in values}
    return as_texts | as_numbers
