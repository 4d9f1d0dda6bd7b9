"""The prose in a text, as words for a model. Code, stacks, CSS, URLs, ids and user agents are left out.

No passage depends on which digits a text holds, or on the letters of a hash, so a line that `CleanLines` passes over
has the passages of its template.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from trailview.names.tagger import Words
from trailview.privacy.placeholders import ANY_PLACEHOLDER

NUMBER = "0"  # What the model sees for any number.
_GAP = "-"  # And for a stretch that is no prose.

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # In Japanese and Chinese, each character counts as a word.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0980-\u0dff"  # Accents and vowel signs, which `\w` leaves out.
_LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
_POSSESSIVE = r"['’][sS]\b"
_WORD = rf"{_LETTER}++(?:(?!{_POSSESSIVE})['’-]{_LETTER}++)*+"
_TOKEN = re.compile(rf"{_WORD}|{_POSSESSIVE}|\d(?:[.,:/-]?\d)*+|\S")
_TWO_LETTERS = re.compile(f"{_LETTER}{{2}}")
_DIGIT_OR_HASH = re.compile(r"(?<![0-9a-f])(?=[a-f]*+[0-9])[0-9a-f]{8,}|[0-9]")

_BREAK = re.compile(r"""[\r\n\t|]+|</?[A-Za-z][^<>\n]{0,500}>|(?<!\S)[\w.-]{1,60}=["']?""")
_LINES_OF_CODE = (
    r"^\s*+at \S++(?: \S++){0,3}(?<=[\d)])\s*$",  # A frame of a stack.
    r'^\s*+File "[^"]*", line ',
    r"""^\s*+(?:(?:const|let|var) \w+ =|import .{0,200} from ["'])""",
    r"^\s*+(?:[a-z-]++:[^;]{1,200}+; ?)++$",  # CSS.
)
_LINE_OF_CODE = re.compile("|".join(_LINES_OF_CODE))
_STRETCHES_OF_NO_PROSE = (
    ANY_PLACEHOLDER.pattern,
    r"(?:\) ?(?:\{|=>)|\{\s?[a-z-]++:[^;{}\n]{1,200}+;)[^\n]*",  # From a function's body or a rule of CSS onwards.
    r"\b\w{1,40}+/\d[\w.]{0,40}+ \([^()]{0,200}\)",  # Of a user agent.
    r"\b(?i:font(?:-?family)?) ?[:=][^;}\n]{0,300}",
    r"\((?:GMT|UTC)[+-]\d\d:\d\d\)(?:,? [A-Z]\w+){0,8}",
    r"\b(?:[A-Z][a-z]{0,20}\.? ){1,3}(?:Standard|Daylight|Summer|Mean) Time\b",
)
_NO_PROSE = re.compile("|".join(_STRETCHES_OF_NO_PROSE))
_CHUNK = re.compile(rf"[^\s{_UNSPACED}]+|[{_UNSPACED}]")
_PARTS_OF_CODE = (
    r"[_\\={}@`]|#\w|::|\w[(\[]",
    r"[^\W\d]/|/[^\W\d]",  # Of a path.
    r"\d[^\W\d]|[^\W\d]-?\d",  # Of an id.
    r"\.[a-z]{2}|\w\w\.[A-Z]|[a-z]:[a-z]",  # Of a host, a member or a selector.
    r"(?<![\w'’-])[a-z]+(?:[A-Z]|-[a-z]+-[a-z])",  # Of an identifier.
)
_PART_OF_CODE = re.compile("|".join(_PARTS_OF_CODE))
_LONGEST_CHUNK = 60


class Passage(NamedTuple):
    words: Words  # With the punctuation between them.
    spans: tuple[tuple[int, int], ...]  # Where each word is in the text.


class _Word(NamedTuple):
    text: str
    span: tuple[int, int]


def passages_in(text: str) -> Iterator[Passage]:
    if not _TWO_LETTERS.search(text):
        return
    plain = _DIGIT_OR_HASH.sub(lambda digits: NUMBER * len(digits[0]), text)
    plain = _NO_PROSE.sub(_blanked, plain)
    for start, end in _lines(plain):
        if _LINE_OF_CODE.search(plain[start:end]):
            continue
        words = _trimmed(_words_in(plain, start, end))
        if words:
            yield Passage(tuple(word.text for word in words), tuple(word.span for word in words))


def _blanked(stretch: re.Match[str]) -> str:
    """As long as it was, and apart from the words on either side."""
    return "_".center(len(stretch[0]))


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """A table's cells and an element's text count as lines."""
    start = 0
    for gap in _BREAK.finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


def _words_in(text: str, start: int, end: int) -> list[_Word]:
    """Numbers or gaps in a row are one, so that more passages are alike."""
    words: list[_Word] = []
    for chunk in _CHUNK.finditer(text, start, end):
        for word in _words_of(chunk):
            is_repeated = word.text in (NUMBER, _GAP) and words and words[-1].text == word.text
            if not is_repeated:
                words.append(word)
    return words


def _words_of(chunk: re.Match[str]) -> Iterator[_Word]:
    if len(chunk[0]) > _LONGEST_CHUNK or _PART_OF_CODE.search(chunk[0]):
        yield _Word(_GAP, chunk.span())
        return
    for token in _TOKEN.finditer(chunk.string, *chunk.span()):
        yield _Word(NUMBER if token[0][0].isdigit() else token[0], token.span())


def _trimmed(words: list[_Word]) -> list[_Word]:
    """From the first word of letters, to the mark that follows the last."""
    lettered = [position for position, word in enumerate(words) if word.text[0].isalpha()]
    if not lettered:
        return []
    return words[lettered[0] : lettered[-1] + 2]
