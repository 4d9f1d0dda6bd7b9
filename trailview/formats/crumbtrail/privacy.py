"""What only a reader of Crumbtrail knows about privacy."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from trailview.events.index import EventIndex
from trailview.events.keystrokes import Keystroke, masked_later
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.formats.crumbtrail.wording import Payload, element_key, first_of, is_masked, words
from trailview.model.attachments import Fields
from trailview.model.events import Event
from trailview.model.privacy import SCRUBBED, PrivacyHints, Spot
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text

_KEPT = (
    "t k sessionId requestId traceId spanId parentSpanId traceparent sig sigRef hash8 casefoldHash8 offsetMs "
    "candidateId candidateIds rootCauseId windowId bugId policy x-crumbtrail-session-id x-crumbtrail-request-id"
)
_TYPED, _KEYED = "typed text", "key presses"
_VALUE = {kind: re.compile(rf'"{key}"\s*:\s*"((?:\\.|[^"\\])*)"') for kind, key in ((_TYPED, "val"), (_KEYED, "code"))}
_RETOLD = re.compile(r'(?:user typed; [^;\n]*;|; typed) ((?:\\.|[^"|\\\n])+?) ?(?=["|\n]|$)')
_CHARACTER_KEY = re.compile(r"(?:Key|Digit|Numpad)(\w)")
_TIME = re.compile(rb'^\{"t":\d+,')

Leaks = dict[int, tuple[str, str, str]]
"""By line: the kind of leak, the piece on that line, and the whole that it is a piece of."""


def hints(source: Source, streams: list[str], expand: Callable[[Event], Payload]) -> PrivacyHints:
    leaks = {name: _typing_leaks(source, name, expand) for name in streams}
    wholes = {piece: whole for found in leaks.values() for kind, piece, whole in found.values() if kind == _TYPED}

    def spots(file: str, line: int, text: str) -> Iterator[Spot]:
        if file not in leaks:  # The derived files retell some of the keystrokes.
            for match in _RETOLD.finditer(text) if wholes else ():
                piece = as_text(jsonio.opened(f'"{match[1]}"'))
                if piece in wholes:
                    yield Spot(*match.span(1), _TYPED, piece, wholes[piece])
        elif line in leaks[file]:
            kind, piece, whole = leaks[file][line]
            yield from (Spot(*match.span(1), kind, piece, whole) for match in _VALUE[kind].finditer(text))

    keyed = any(kind == _KEYED for found in leaks.values() for kind, _, _ in found.values())
    cues = (b'"inp"', b" typed") * bool(wholes) + (b'"code"',) * keyed
    return PrivacyHints(frozenset(_KEPT.split()), spots=spots, spot_cues=cues)


def _typing_leaks(source: Source, name: str, expand: Callable[[Event], Payload]) -> Leaks:
    """The first letters of masked fields, and the key codes with which older releases spell them out."""
    strokes: list[Keystroke] = []
    masked_fields: set[str] = set()
    presses: dict[str, list[tuple[int, str, bool]]] = {}

    @lru_cache(4096)
    def read(untimed: bytes) -> tuple[str, Keystroke | None, tuple[str, bool] | None]:
        stored = as_dict(jsonio.line_value(untimed, source.limits.json_depth))
        kind, d = words(stored, "k"), as_dict(expand(Event(0, 0, "", stored)).get("d"))
        value, character = as_text(d.get("val")), _CHARACTER_KEY.fullmatch(words(d, "code"))
        is_typing = kind == "inp" and d.get("ev") != "submit" and not SCRUBBED.fullmatch(value)
        return (
            first_of(as_dict(d.get("el")), "id", "name", "tag"),
            Keystroke(0, element_key(d.get("el")), value, is_masked(value) or "valSummary" in d) if is_typing else None,
            (character[1].lower(), d.get("dir") != "up") if kind == "key" and character else None,
        )

    for line, raw in _typing_lines(source, name):
        field, stroke, press = read(_TIME.sub(b"{", raw, 1))
        if press:
            presses.setdefault(field, []).append((line, *press))
        elif stroke:
            strokes.append(Keystroke(line, *stroke[1:]))
            if stroke.masked:
                masked_fields.add(field)
    wholes = masked_later(strokes)
    leaks: Leaks = {stroke.id: (_TYPED, stroke.value, wholes[stroke.id]) for stroke in strokes if stroke.id in wholes}
    for field in masked_fields & presses.keys():
        spelt = "".join(character for _, character, down in presses[field] if down)[:200] or "?"
        leaks.update((line, (_KEYED, spelt, spelt)) for line, _, _ in presses[field])
    return leaks


def _typing_lines(source: Source, name: str) -> Iterator[tuple[int, bytes]]:
    spells = re.compile(rb'"(?:Key|Digit|Numpad)\w"')
    for chunk in TextFile(source, name).chunks():
        has_codes = any(start in chunk.data for start in (b'"Key', b'"Digit', b'"Numpad'))
        for line, raw in enumerate(chunk.data.split(b"\n"), chunk.first_line):
            if b'"inp"' in raw or (has_codes and spells.search(raw)):
                yield line, raw


def redaction_tally(index: EventIndex) -> Fields:
    """Counted from the events, because the manifest's tally leaves out the fields that the app exempted."""
    reasons: Counter[str] = Counter()
    exempt: set[str] = set()
    for _, block in index.blocks():
        marked = b"\n".join(raw for raw in block.split(b"\n") if b'"redaction"' in raw)
        for stored in jsonio.loads_lines(marked, jsonio.DEEPEST, exact=False):
            record = as_dict(as_dict(as_dict(stored).get("d")).get("redaction"))
            reasons.update(
                f"{words(field, 'action')}: {words(field, 'reason')}" for field in as_dicts(record.get("fields"))
            )
            exempt.update(map(as_text, as_list(record.get("keep"))))
    tally = [(reason.replace("_", " "), f"{count:,}") for reason, count in reasons.most_common()]
    return (("exempted by the app", ", ".join(sorted(exempt)) or "no field"), *tally)
