"""Walking JSON as text, so that repeated keys, cut-off lines and exact places are all kept."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from trailview.model.privacy import PrivacyHints, Sense
from trailview.privacy.decoding.escapes import JSON, decoded_json_string
from trailview.privacy.decoding.guides import Guide
from trailview.privacy.decoding.keys import (
    PAIR_NAMES,
    ROWS,
    TABLE,
    Key,
    Keys,
    Scan,
    is_time_or_trace_id,
    under_a_kept_key,
)
from trailview.privacy.detectors.api import Meaning, Reach, Role
from trailview.privacy.detectors.people import PERSONAL_NAME
from trailview.privacy.hits import Hit
from trailview.privacy.matching import records
from trailview.privacy.matching.known import renames_a_field
from trailview.privacy.matching.meanings import Vocabulary, loosely, of_member, words_of

ScanAs = Callable[[Sense, str], tuple[Hit, ...]]

JSON_START = re.compile(r'(?:\[\s*){0,8}\{\s*"(?:[^"\\\n]|\\.){0,400}+"\s*:|\[\s*"(?:[^"\\\n]|\\.)*+"\s*[,\]]')

# A token is a value or a bracket, with the key before it if there is one.
_IN_QUOTES = r'((?:[^"\\]++|\\.)*+)'
_TOKEN = re.compile(
    rf'[\s,]*+(?:"{_IN_QUOTES}"\s*+:\s*+)?'
    rf'(?:"{_IN_QUOTES}(?:"|\\?\Z)|(-?\d[\d.eE+-]*+|true|false|null)(?![\w@])|([{{\[])|([}}\]]))',
    re.DOTALL,
)
_KEY = 1
_STRING = 2
_BARE = 3
_OPENING = 4
_CLOSING = 5
_CONSTANTS = ("true", "false", "null")

_FLAT = r'[^{}"]++|"(?:[^"\\]++|\\.)*+"'
_SMALL_OBJECT = re.compile(rf"\{{(?:{_FLAT}|\{{(?:{_FLAT}|\{{(?:{_FLAT})*+\}})*+\}})*+\}}")  # Three deep at most.
_LONGEST_SMALL_OBJECT = 2000

_REDACTED_OBJECT = '"$redacted"'
_ARRAY_END = re.compile(r"\s*\]")
_IDENTIFIER = re.compile(r"[a-z][A-Za-z_.-]*")
_TOO_LONG_FOR_A_LABEL = 60
_MOST_SPACES_IN_A_LABEL = 2

_MOST_REMEMBERED = 300_000
_TOO_LONG_TO_REMEMBER = 200
_LEVELS_OF_AN_ENVELOPE = 2
_DEEPEST_PATH = 40
_LONGEST_KEY_IN_A_PATH = 80


def incidental_pattern(kept_keys: Iterable[str]) -> str:
    """The times and ids under the format's own keys. Text that differs only in these gets the same verdict."""
    after_each_key = [f'(?<="{re.escape(key)}":)' for key in sorted(kept_keys, key=len)]
    after_a_key = "|".join(after_each_key) or "(?!)"
    return rf'":(?= ?(?:[1-9]|"[0-9a-f]{{16}}))(?:{after_a_key}) ?(?:\d++|"[0-9a-f]{{16}}(?:[0-9a-f]{{16}})?")'


class _PairValue(NamedTuple):
    token: re.Match[str]
    name: str
    meaning: Meaning = None


@dataclass(slots=True)
class _Container:
    """An object or array that is open."""

    name: str
    meaning: Meaning
    fingerprint: int | None = None  # Set where the object is small enough to be remembered if it is clean.
    hits_before: int = 0
    elements: int = 0
    label: str = ""  # The element before, or the name of a name and value pair.
    pair_values: list[_PairValue] = field(default_factory=list)  # Read at the end, since their name may follow them.
    # So are these, which mean more if the record turns out to hold a person.
    personal_values: list[_PairValue] = field(default_factory=list)
    holds_a_person: bool = False
    holds_goods: bool = False
    has_rows_of_people: bool = False
    guide: Guide | None = None


class JsonWalker:
    """Scans each key and value under its name. It remembers what was clean, since streams repeat themselves."""

    def __init__(self, scan: Scan, scan_as: ScanAs, keys: Keys, vocabulary: Vocabulary, hints: PrivacyHints) -> None:
        self.scan = scan
        self.scan_as = scan_as
        self.vocabulary = vocabulary
        self.keys = keys
        self.clean_values: set[tuple[Meaning, str]] = set()
        self.clean_objects: set[int] = set()
        self._incidental = re.compile(incidental_pattern(hints.kept_keys - hints.shape_only_keys))

    def walk(
        self, text: str, start: int, meaning: Meaning, depth: int, guide: Guide | None = None
    ) -> tuple[list[Hit], int]:
        """The hits in the object or array at `start`, and where it ends or stops being JSON."""
        walk = _Walk(self, text, start, depth)
        walk.run(meaning, guide)
        return walk.hits, walk.position

    def learn_clean_value(self, meaning: Meaning, raw: str) -> None:
        if len(self.clean_values) > _MOST_REMEMBERED:
            self.clean_values.clear()
        if len(raw) < _TOO_LONG_TO_REMEMBER:
            self.clean_values.add((meaning, raw))

    def learn_clean_object(self, fingerprint: int) -> None:
        if len(self.clean_objects) < _MOST_REMEMBERED:
            self.clean_objects.add(fingerprint)

    def fingerprint(self, meaning: Meaning, small_object: str) -> int:
        return hash((meaning, self._incidental.sub('":0', small_object)))


class _Walk:
    """The state of one walk. A string may hold JSON of its own, so walks nest."""

    def __init__(self, walker: JsonWalker, text: str, start: int, depth: int) -> None:
        self.hits: list[Hit] = []
        self.position = start
        self._walker = walker
        self._text = text
        self._depth = depth
        self._stack: list[_Container] = []

    def run(self, meaning: Meaning, guide: Guide | None) -> None:
        opening = _TOKEN.match(self._text, self.position)
        assert opening is not None, "a walk begins at a bracket"
        self.position = opening.end()
        self._open(opening, "", meaning)
        self._stack[0].guide = guide
        while self._stack and (token := _TOKEN.match(self._text, self.position)):
            self.position = token.end()
            if token[_KEY] is not None:
                self._member(token)
            elif token.lastindex == _CLOSING:
                self._close()
            else:
                self._element(token)
        for cut_off in self._stack:
            self._read_pair_values(cut_off)
            self._read_personal_values(cut_off)

    def _member(self, token: re.Match[str]) -> None:
        """The hot path of an audit, and so one function."""
        walker = self._walker
        container = self._stack[-1]
        key = walker.keys[token[_KEY]]
        name, meaning, is_pair_value, is_sensitive, bears_on_a_person = key
        if is_sensitive:
            self._read(token, _KEY, name, Role.KEY)
        if container.meaning is not None:
            meaning = of_member(container.meaning, name, meaning)
        group = token.lastindex
        if bears_on_a_person:
            meaning = self._note_for_the_record(token, key, meaning)
        if group in (_STRING, _BARE):
            if name in PAIR_NAMES:
                container.label = _as_label(token)
            if container.guide is not None and self._read_by_its_sense(token, name, container.guide):
                return
            if bears_on_a_person and records.beside_a_person(words_of(name)):
                container.personal_values.append(_PairValue(token, name, meaning))
            elif is_pair_value:
                container.pair_values.append(_PairValue(token, name))
            elif (meaning, token[group]) not in walker.clean_values:
                self._read(token, group, name, meaning)
        elif group == _CLOSING:
            self._close()
        elif is_pair_value:
            self._open(token, name, walker.vocabulary.meaning_of(container.label) or container.meaning)
        else:
            self._open(token, name, meaning)

    def _note_for_the_record(self, token: re.Match[str], key: Key, meaning: Meaning) -> Meaning:
        """Returns the member's meaning, which for a row of a table of people is that it is a person."""
        record = self._stack[-1]
        words = words_of(key.name)
        value = token[_STRING] or ""
        if key.name == TABLE:
            record.has_rows_of_people = records.is_a_table_of_people(value)
        elif key.name in ROWS and record.has_rows_of_people:
            return Role.PERSON
        elif token[_OPENING] == "[" and record.holds_a_person:  # Such as a list of allergies.
            return records.beside_a_person(words) or meaning
        elif records.shows_goods(words):
            record.holds_goods = True
        elif records.may_show_a_person(words, key.meaning):
            if self._text.startswith(_REDACTED_OBJECT, token.end()):
                value = "[REDACTED]"
            record.holds_a_person |= bool(value) and records.shows_a_person(words, key.meaning, value)
        return meaning

    def _read_personal_values(self, record: _Container) -> None:
        holds_a_person = record.holds_a_person or record.meaning is Role.PERSON
        for token, name, meaning in record.personal_values:
            detector = records.beside_a_person(words_of(name))
            # Only a key's word says that a `client` or an `owner` is a person, so its name must look the part.
            is_in_doubt = detector is PERSONAL_NAME and (record.holds_goods or not record.holds_a_person)
            if holds_a_person and not is_in_doubt:
                meaning = detector
            if (meaning, token[_value_group(token)]) not in self._walker.clean_values:
                self._read(token, _value_group(token), name, meaning)

    def _element(self, token: re.Match[str]) -> None:
        array = self._stack[-1]
        name = sys.intern(str(array.elements))  # It stays in the path of every hit below it.
        array.elements += 1
        if token.lastindex == _OPENING:
            self._open(token, name, array.meaning)
            return
        meaning = array.meaning or self._meaning_after_label(array, token)
        array.label = _as_label(token)
        if array.guide is not None and self._read_by_its_sense(token, name, array.guide):
            return
        group = _value_group(token)
        if (meaning, token[group]) not in self._walker.clean_values:
            self._read(token, group, name, meaning)

    def _meaning_after_label(self, array: _Container, element: re.Match[str]) -> Meaning:
        """What the element before says about this one: all that a key would, if the two are a name and a value."""
        meaning = self._walker.vocabulary.meaning_of(array.label)
        if meaning is None:
            return None
        is_pair = array.elements == 2 and _ARRAY_END.match(self._text, element.end())
        is_a_name_too = _IDENTIFIER.fullmatch(element[_STRING] or "")
        if is_pair and not is_a_name_too:
            return meaning
        return loosely(meaning, Reach.PATHS_AND_LISTS)

    def _open(self, token: re.Match[str], name: str, meaning: Meaning) -> None:
        """Enter a container, or pass over it if it is a small object like one that was clean."""
        fingerprint = None
        guide = self._guide_to(name)
        if token[_OPENING] == "{":
            if meaning is Role.KEPT:
                meaning = None
            if guide is None and (small := self._small_object()):
                fingerprint = self._walker.fingerprint(meaning, small[0])
                if fingerprint in self._walker.clean_objects:
                    self.position = small.end()
                    return
        self._stack.append(_Container(name, meaning, fingerprint, hits_before=len(self.hits), guide=guide))

    def _guide_to(self, name: str) -> Guide | None:
        outer = self._stack[-1].guide if self._stack else None
        inner = None if outer is None else outer.get(name)
        return inner if isinstance(inner, dict) else None

    def _read_by_its_sense(self, token: re.Match[str], name: str, guide: Guide) -> bool:
        """Returns whether the format has told what this value is."""
        sense = guide.get(name)
        if not isinstance(sense, Sense):
            return False
        group = _value_group(token)
        raw = token[group]
        is_a_constant = group == _BARE and raw in _CONSTANTS
        if not is_a_constant and (hits := self._walker.scan_as(sense, decoded_json_string(raw))):
            self.hits += _placed(hits, token, group, self._path_to(name))
        return True

    def _small_object(self) -> re.Match[str] | None:
        """The inner object whose bracket was just read, if it is small."""
        if not self._stack:
            return None
        return _SMALL_OBJECT.match(self._text, self.position - 1, self.position + _LONGEST_SMALL_OBJECT)

    def _close(self) -> None:
        container = self._stack[-1]
        if container.pair_values:
            self._read_pair_values(container)
        if container.personal_values:
            self._read_personal_values(container)
        if container.fingerprint is not None and len(self.hits) == container.hits_before:
            self._walker.learn_clean_object(container.fingerprint)
        self._stack.pop()

    def _read_pair_values(self, container: _Container) -> None:
        meaning = self._walker.vocabulary.meaning_of(container.label)
        if meaning is None and container.meaning is not Role.PERSON:
            meaning = container.meaning
        for token, name, _own in container.pair_values:
            self._read(token, _value_group(token), name, meaning)

    def _read(self, token: re.Match[str], group: int, name: str, meaning: Meaning) -> None:
        """Scan a token's key or its value."""
        raw = token[group]
        if meaning is Role.KEPT:
            if is_time_or_trace_id(raw, is_bare=group == _BARE):
                return
            meaning = under_a_kept_key(raw)
        hits = self._scan(raw, meaning)
        if hits and group == _KEY and name.replace("-", "_").isidentifier():
            is_the_formats = self._depth == 0 and len(self._stack) <= _LEVELS_OF_AN_ENVELOPE
            hits = tuple(hit for hit in hits if not renames_a_field(hit, is_the_formats=is_the_formats))
            if not hits:
                return
        if hits:
            self.hits += _placed(hits, token, group, self._path_to(name))
        else:
            self._walker.learn_clean_value(meaning, raw)

    def _scan(self, raw: str, meaning: Meaning) -> tuple[Hit, ...]:
        if raw in _CONSTANTS:
            return ()
        text = decoded_json_string(raw)
        return self._walker.scan(text, meaning, self._depth + 1)

    def _path_to(self, name: str) -> tuple[str, ...]:
        names = [container.name for container in self._stack[:_DEEPEST_PATH]]
        names.append(name)
        return tuple(part[:_LONGEST_KEY_IN_A_PATH] for part in names if part)


def _value_group(token: re.Match[str]) -> int:
    return _STRING if token.lastindex == _STRING else _BARE


def _as_label(token: re.Match[str]) -> str:
    """The token's value if it could be the name of another, and else nothing."""
    text = token[_STRING]
    if text is None or len(text) >= _TOO_LONG_FOR_A_LABEL:
        return ""
    is_assignment = "=" in text[:-3]
    if is_assignment or text.count(" ") > _MOST_SPACES_IN_A_LABEL:
        return ""
    return text


def _placed(hits: tuple[Hit, ...], token: re.Match[str], group: int, path: tuple[str, ...]) -> list[Hit]:
    """Hits in a decoded key or value, as hits in the JSON text."""
    start, end = token.span(group)
    if group == _BARE:  # A placeholder is no number, so the whole of it becomes a string.
        return [hits[0]._replace(start=start, end=end, path=path, encoders=(_quoted,))]
    return [hit._replace(path=path + hit.path) for hit in JSON.lift(token[group], hits, start)]


def _quoted(placeholder: str) -> str:
    return f'"{placeholder}"'
