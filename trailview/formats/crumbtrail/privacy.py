"""What only a reader of Crumbtrail knows about privacy."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.events.keystrokes import Keystroke, masked_later
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.formats.crumbtrail.kinds.actions import is_a_secret_field
from trailview.formats.crumbtrail.wording import Payload, element_key, first_of, is_masked, words
from trailview.model.attachments import Fields
from trailview.model.events import Event
from trailview.model.json import Json
from trailview.model.privacy import SCRUBBED, TYPED_TEXT, Kind, PrivacyHints, SensitiveSpan
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text

_KEY_PRESSES = Kind("key presses", "KEYS")

_KEPT_KEYS = frozenset(
    "t k sessionId requestId traceId spanId parentSpanId traceparent sig sigRef hash8 casefoldHash8 offsetMs "
    "candidateId candidateIds rootCauseId windowId bugId policy x-crumbtrail-session-id x-crumbtrail-request-id".split()
)
_VALUE_IN_AN_EVENT = {
    TYPED_TEXT: re.compile(r'"val"\s*:\s*"((?:\\.|[^"\\])*)"'),
    _KEY_PRESSES: re.compile(r'"code"\s*:\s*"((?:\\.|[^"\\])*)"'),
}
_RETOLD = re.compile(r'(?:user typed; [^;\n]*;|; typed) ((?:\\.|[^"|\\\n])+?) ?(?=["|\n]|$)')
_CHARACTER_KEY = re.compile(r"(?:Key|Digit|Numpad)(\w)")
_STORED_CHARACTER_KEY = re.compile(rb'"(?:Key|Digit|Numpad)\w"')
_CHARACTER_KEY_CUES = (b'"Key', b'"Digit', b'"Numpad')
_CHUNK_CUE = b'"base"'
_TIME = re.compile(rb'^\{"t":\d+,')
_LONGEST_SPELT = 200
_REMEMBERED_LINES = 4096


class _Leak(NamedTuple):
    kind: Kind
    piece: str  # What one line gives away.
    whole: str


class _Input(NamedTuple):
    field: str  # As key presses name it too.
    element: str
    value: str
    is_masked: bool
    is_secret: bool  # Its field is named as a password's, whatever its type.


class _KeyPress(NamedTuple):
    field: str
    character: str
    is_down: bool


class _TypingLeaks:
    """The first letters of masked fields, and the key codes with which older releases spell them out."""

    def __init__(self, by_stream: dict[str, dict[int, _Leak]]) -> None:
        self._by_stream = by_stream
        leaks = [leak for by_line in by_stream.values() for leak in by_line.values()]
        self._wholes = {leak.piece: leak.whole for leak in leaks if leak.kind == TYPED_TEXT}
        self._has_key_presses = any(leak.kind == _KEY_PRESSES for leak in leaks)

    def cues(self) -> tuple[bytes, ...]:
        cues = []
        if self._wholes:
            cues += [b'"inp"', b" typed"]
        if self._has_key_presses:
            cues.append(b'"code"')
        return tuple(cues)

    def find_spans(self, file: str, line: int, text: str) -> Iterator[SensitiveSpan]:
        if file not in self._by_stream:
            yield from self._retold(text)
        elif leak := self._by_stream[file].get(line):
            for match in _VALUE_IN_AN_EVENT[leak.kind].finditer(text):
                is_whole = leak.kind == TYPED_TEXT and leak.piece == leak.whole  # Then it is looked for everywhere.
                whole = None if is_whole else leak.whole
                yield SensitiveSpan(match.start(1), match.end(1), leak.kind, value=leak.piece, whole=whole)

    def _retold(self, text: str) -> Iterator[SensitiveSpan]:
        """The derived files retell some of the keystrokes."""
        if not self._wholes:
            return
        for match in _RETOLD.finditer(text):
            piece = as_text(jsonio.opened(f'"{match[1]}"'))
            if piece in self._wholes:
                yield SensitiveSpan(match.start(1), match.end(1), TYPED_TEXT, value=piece, whole=self._wholes[piece])


def hints(source: Source, streams: list[str], expand: Callable[[Event], Payload]) -> PrivacyHints:
    # Deferred: the first screen needs none of these.
    from trailview.formats.crumbtrail.replay.leaks import spans_in_chunk
    from trailview.formats.crumbtrail.structure import LAYOUT
    from trailview.model.structure import FileRole

    leaks = _TypingLeaks({name: _leaks_by_line(source, name, expand) for name in streams})

    def find_spans(file: str, line: int, text: str) -> Iterator[SensitiveSpan]:
        if LAYOUT.role_of(file) is FileRole.PAGE:
            return spans_in_chunk(text)
        return leaks.find_spans(file, line, text)

    return PrivacyHints(_KEPT_KEYS, find_spans=find_spans, span_cues=(*leaks.cues(), _CHUNK_CUE), layout=LAYOUT)


def _leaks_by_line(source: Source, name: str, expand: Callable[[Event], Payload]) -> dict[int, _Leak]:
    strokes = []
    masked_fields = set()
    passwords: dict[int, _Input] = {}
    presses_by_field: dict[str, dict[int, _KeyPress]] = {}
    for line, typing in _typing_in(source, name, expand):
        if isinstance(typing, _KeyPress):
            presses_by_field.setdefault(typing.field, {})[line] = typing
            continue
        strokes.append(Keystroke(line, typing.element, typing.value, masked=typing.is_masked))
        if typing.is_masked or typing.is_secret:
            masked_fields.add(typing.field)
        if typing.is_secret and typing.value and not typing.is_masked:
            passwords[line] = typing
    leaks = _passwords_in_the_clear(passwords) | _first_letters(strokes)
    for field in masked_fields & presses_by_field.keys():
        leaks.update(_spelt_out(presses_by_field[field]))
    return leaks


def _passwords_in_the_clear(inputs: dict[int, _Input]) -> dict[int, _Leak]:
    """Each keystroke is a piece of the value that it grows into."""
    leaks = {}
    wholes: dict[str, str] = {}
    for line, typing in reversed(inputs.items()):
        if not wholes.get(typing.element, "").startswith(typing.value):
            wholes[typing.element] = typing.value
        leaks[line] = _Leak(TYPED_TEXT, typing.value, wholes[typing.element])
    return leaks


def _first_letters(strokes: list[Keystroke]) -> dict[int, _Leak]:
    wholes = masked_later(strokes)
    return {stroke.id: _Leak(TYPED_TEXT, stroke.value, wholes[stroke.id]) for stroke in strokes if stroke.id in wholes}


def _spelt_out(presses: dict[int, _KeyPress]) -> dict[int, _Leak]:
    characters = "".join(press.character for press in presses.values() if press.is_down)
    spelt = characters[:_LONGEST_SPELT] or "?"
    return dict.fromkeys(presses, _Leak(_KEY_PRESSES, spelt, spelt))


def _typing_in(
    source: Source, name: str, expand: Callable[[Event], Payload]
) -> Iterator[tuple[int, _Input | _KeyPress]]:
    @lru_cache(_REMEMBERED_LINES)  # Without their times, most lines have been seen before.
    def read(untimed: bytes) -> _Input | _KeyPress | None:
        stored = as_dict(jsonio.line_value(untimed, source.limits.json_depth))
        expanded = expand(Event(0, 0, "", stored))
        return _typing(words(stored, "k"), as_dict(expanded.get("d")))

    for line, raw in _lines_that_may_be_typing(source, name):
        if typing := read(_TIME.sub(b"{", raw, 1)):
            yield line, typing


def _typing(kind: str, payload: Payload) -> _Input | _KeyPress | None:
    field = first_of(as_dict(payload.get("el")), "id", "name", "tag")
    if kind == "key" and (key := _CHARACTER_KEY.fullmatch(words(payload, "code"))):
        return _KeyPress(field, key[1].lower(), is_down=payload.get("dir") != "up")
    value = as_text(payload.get("val"))
    if kind != "inp" or payload.get("ev") == "submit" or SCRUBBED.fullmatch(value):
        return None
    element = as_dict(payload.get("el"))
    is_hidden = is_masked(value) or "valSummary" in payload
    return _Input(
        field, element_key(payload.get("el")), value, is_masked=is_hidden, is_secret=is_a_secret_field(element)
    )


def _lines_that_may_be_typing(source: Source, name: str) -> Iterator[tuple[int, bytes]]:
    for chunk in TextFile(source, name).chunks():
        has_key_codes = any(cue in chunk.data for cue in _CHARACTER_KEY_CUES)
        for line, raw in enumerate(chunk.data.split(b"\n"), chunk.first_line):
            if b'"inp"' in raw or (has_key_codes and _STORED_CHARACTER_KEY.search(raw)):
                yield line, raw


def redaction_tally(index: EventIndex) -> Fields:
    """Counted from the events, because the manifest's tally leaves out the fields that the app exempted."""
    reasons: Counter[str] = Counter()
    exempt: set[str] = set()
    for redaction in _redactions(index):
        for field in as_dicts(redaction.get("fields")):
            reasons[f"{words(field, 'action')}: {words(field, 'reason')}"] += 1
        exempt.update(as_text(name) for name in as_list(redaction.get("keep")))
    tally = [("exempted by the app", ", ".join(sorted(exempt)) or "no field")]
    for reason, count in reasons.most_common():
        tally.append((reason.replace("_", " "), f"{count:,}"))
    return tuple(tally)


def _redactions(index: EventIndex) -> Iterator[dict[str, Json]]:
    for _, block in index.blocks():
        marked = b"\n".join(raw for raw in block.split(b"\n") if b'"redaction"' in raw)
        for stored in jsonio.loads_lines(marked, jsonio.DEEPEST, exact=False):
            payload = as_dict(as_dict(stored).get("d"))
            yield as_dict(payload.get("redaction"))
