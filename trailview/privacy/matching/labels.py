"""Finding the values that follow a telling label in free text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from trailview.privacy.detectors.api import Extent, Meaning, NameDetector, Reach
from trailview.privacy.detectors.secrets import POSSIBLE_SECRET
from trailview.privacy.matching.meanings import Vocabulary, loosely
from trailview.privacy.placeholders import ANY_PLACEHOLDER
from trailview.privacy.shadow import LETTER, OTHER_CHARACTER

# Chinese and Japanese have a colon of their own and no spaces, so a label in another script may follow a number.
_NAME = r"(?<![\w.-])-{0,2}[A-Za-z_][\w.\[\]-]{0,60}+|(?<![^\W\d])(?![A-Za-z])[^\W\d_]{2,24}+"
_LABEL = re.compile(
    rf"(?P<name>{_NAME})[\"'`*]{{0,2}}"
    r"(?=(?P<sign>[ \t]*(?:=>|:=|={1,3}|:(?!//)(?:\*\* )?|：)[ \t]*(?:[|>]-?\r?\n +)?|>| +))"
)
_SIGNS = ("=", ":", ">", "--")  # A label in ASCII that is not in prose has one.
_FOREIGN_CUE = rf"[{LETTER}{OTHER_CHARACTER}][A-Za-z]*[\"'`*]{{0,2}} ?[:=>{OTHER_CHARACTER}]"
_AFTER_A_CUE = r"[\w.\]-]*[\"'`*]{0,2}(?:[ \t]*[=:>]|/| \S)"
_WORD_BEFORE = re.compile(r"([A-Za-z]{2,12}) $")
_WORD_BEFORE_WITHIN = 13
_LINKING_WORD = re.compile(r" (?:is|was|to|now|as):? +")
_LINKING_WORD_WITHIN = 60
_ATTRIBUTES = re.compile(
    r"""(?i)\b(?:name|key|id)=["']([^"'<>]{1,60})["'][^<>]{0,200}?\b(?:value|content)=["']([^"'<>]+)"""
)
_VALUE_BEFORE_ITS_NAME = re.compile(
    r"""(?i)\b(?:value|content)=["']([^"'<>]{1,2000})["'][^<>]{0,200}?\bname=["']([^"'<>]{1,60})["']"""
)
_XML_ELEMENT = re.compile(r"<(?:[\w.-]{1,30}:|(?=[A-Z][a-z]))([\w.-]{1,60})(?:\s[^<>]{0,400})?>([^<>]+)</")
_PATH_SEGMENTS = re.compile(r"(?<=/)([A-Za-z][\w-]{1,40})/(?=([^/?#&\s\"']+))")
_FILE_ENDING = re.compile(r"\.\w{1,5}(?::\d+)*\)?$")

_AN_OBJECT_IN_CODE = re.compile(r"""\[?\s*\{\s*(?:["']?[A-Za-z_$][\w$-]*["']?\s*[:,]|$)""", re.MULTILINE)
_QUOTED_VALUE = re.compile(r"([\"'`])((?:(?!\1)[^\n]){1,4000})\1")
_BARE_VALUES = {
    Extent.WORD: re.compile(r"(?:(?![&;,][\w .%-]{1,30}=|</)[^\s\"`]){1,8000}"),
    Extent.PHRASE: re.compile(r"[^\n\"|&;,<=，、。；]{1,200}"),
    Extent.LINE: re.compile(r"[^\n\"'|&]{1,4000}"),
}
_PUNCTUATION = " .,;:'\\\r"
_OPENING_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}


class Labelled(NamedTuple):
    """A stretch of text, and the detector that its label calls for."""

    start: int
    end: int
    detector: NameDetector


def label_cue(detectors: Iterable[NameDetector]) -> str:
    """An re2 pattern. Text without it has no label worth looking up."""
    cues = "|".join(detector.cues for detector in detectors)
    return f"(?i)(?:{cues}){_AFTER_A_CUE}|{_FOREIGN_CUE}"


def labelled(text: str, vocabulary: Vocabulary) -> Iterator[Labelled]:
    names = vocabulary.names_in_prose(text)
    if names or any(sign in text for sign in _SIGNS):
        for label in _LABEL.finditer(text):
            if not _is_in_prose(label) or _touches_any(label, names):
                yield from _after_label(label, vocabulary)
    if "<" in text:
        yield from _in_markup(text, vocabulary)
    if "/" in text:
        yield from _in_paths(text, vocabulary)


def _after_label(label: re.Match[str], vocabulary: Vocabulary) -> Iterable[Labelled]:
    meaning = _meaning_of(label, vocabulary)
    if not isinstance(meaning, NameDetector) or _is_no_label(label):
        return ()
    if _is_in_prose(label):
        return _in_prose(label, meaning)
    return _value_at(label.string, label.end("sign"), meaning)


def _is_in_prose(label: re.Match[str]) -> bool:
    return label["sign"].isspace() and not label["name"].startswith("--")


def _touches_any(label: re.Match[str], stretches: list[tuple[int, int]]) -> bool:
    """With the word before it. Looking up every word of a text would take most of an audit's time."""
    position = bisect_left(stretches, label.start() - _WORD_BEFORE_WITHIN, key=lambda stretch: stretch[1])
    return position < len(stretches) and stretches[position][0] < label.end()


def _meaning_of(label: re.Match[str], vocabulary: Vocabulary) -> Meaning:
    """Where its word says little, a label may be one of two words, as `api key` is."""
    name = label["name"]
    if not name.isascii():  # Only in ASCII is a capital known to begin a word, as in `apiKey`.
        name = name.lower()
    meaning = vocabulary.meaning_of(name)
    if meaning is not None and meaning is not POSSIBLE_SECRET:
        return meaning
    word_before = _WORD_BEFORE.search(label.string[max(label.start() - _WORD_BEFORE_WITHIN, 0) : label.start()])
    if word_before is None:
        return meaning
    return vocabulary.meaning_of(f"{word_before[1]} {name}")


def _is_no_label(label: re.Match[str]) -> bool:
    """`[PASSWORD-1]` labels nothing, and `password>` only as a tag."""
    text = label.string
    start = label.start()
    if start > 0 and ANY_PLACEHOLDER.match(text, start - 1):
        return True
    return label["sign"] == ">" and not text.endswith("<", 0, start)


def _in_prose(label: re.Match[str], meaning: NameDetector) -> Iterator[Labelled]:
    """As in "the password for ada is …"."""
    text = label.string
    if detector := loosely(meaning, Reach.PROSE):
        yield from _value_at(text, label.end("sign"), detector)
    if detector := loosely(meaning, Reach.LINKED_PROSE):
        for word in _LINKING_WORD.finditer(text, label.end(), label.end() + _LINKING_WORD_WITHIN):
            yield from _value_at(text, word.end(), detector)


def _value_at(text: str, start: int, detector: NameDetector) -> Iterator[Labelled]:
    if quoted := _QUOTED_VALUE.match(text, start):
        yield Labelled(quoted.start(2), quoted.end(2), detector)
    elif _AN_OBJECT_IN_CODE.match(text, start):
        return
    elif bare := _BARE_VALUES[detector.extent].match(text, start):
        yield Labelled(start, start + len(_trimmed(bare[0])), detector)


def _trimmed(value: str) -> str:
    """Without the punctuation of the sentence around it."""
    while value and (value[-1] in _PUNCTUATION or _ends_in_a_stray_bracket(value)):
        value = value[:-1]
    return value


def _ends_in_a_stray_bracket(value: str) -> bool:
    last = value[-1]
    return last in _OPENING_BRACKETS and value.count(last) > value.count(_OPENING_BRACKETS[last])


def _in_markup(text: str, vocabulary: Vocabulary) -> Iterator[Labelled]:
    """As in `<add key="ApiKey" value="…"/>` and `<wsse:Password Type="…">…</wsse:Password>`."""
    for match in chain(_ATTRIBUTES.finditer(text), _XML_ELEMENT.finditer(text)):
        meaning = vocabulary.meaning_of(match[1])
        if isinstance(meaning, NameDetector):
            yield Labelled(match.start(2), match.end(2), meaning)
    for match in _VALUE_BEFORE_ITS_NAME.finditer(text):
        meaning = vocabulary.meaning_of(match[2])
        if isinstance(meaning, NameDetector):
            yield Labelled(match.start(1), match.end(1), meaning)


def _in_paths(text: str, vocabulary: Vocabulary) -> Iterator[Labelled]:
    """As in `/invite/…`."""
    for match in _PATH_SEGMENTS.finditer(text):
        detector = loosely(vocabulary.meaning_of(match[1]), Reach.PATHS_AND_LISTS)
        if detector and not _FILE_ENDING.search(match[2]):
            yield Labelled(match.start(2), match.end(2), detector)
