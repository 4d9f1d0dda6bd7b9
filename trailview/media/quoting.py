"""Choosing the few lines of a screenshot that may say why something failed."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz

from trailview.media import look_alikes
from trailview.media.neighbours import downwards, joined, runs_below
from trailview.media.rows import rows_of
from trailview.model.pictures import Box, PictureText, TextRun
from trailview.model.quotes import Ground, Passage, Quote, QuotedLine

_MOST_LINES = 8
_MOST_LINES_OF_A_MESSAGE = 3

_NOT_A_LETTER = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"\b\d+\b")
_SHORTEST_WITH_A_SLIP = 6  # Characters. A shorter text is inside too many others, and must be a word of its own.
_LEAST_LIKENESS = 90  # Of 100.

_TROUBLE = re.compile(
    r"\b(?:errors?|fail(?:ed|s|ure)?|denied|refused|rejected|invalid|unable|cannot|can.t|could ?n.?t|could not"
    r"|not (?:found|responding|allowed|available|valid)|does not|unavailable|unexpected|unhandled|fatal|warning"
    r"|timed out|expired|went wrong|stopped working|crashed|problem)\b|exception\b",
    re.IGNORECASE,
)
_BUTTONS = re.compile(r"(?:(?:[o0]k|cancel|retry|try again|abort|ignore|yes|no|close|continue) ?)+", re.IGNORECASE)

# In heights of a line.
_WRAPPING_GAP = 0.6
_DIALOG_HEIGHT = 6
_DIALOG_WIDTH = 10

_Rows = Sequence[Sequence[TextRun]]


def quote_from(text: PictureText, earlier: PictureText | None = None) -> Quote:
    """What is new since `earlier` leads, then what looks like an error or a dialog. Else it is the first lines."""
    rows = rows_of(text)
    runs = [run for row in rows for run in row if _is_wording(run)]
    passages = []
    quoted: set[TextRun] = set()
    room = _MOST_LINES
    for ground, wanted in _worth_quoting(runs, earlier).items():
        chosen = _fitting(wanted, rows, room)
        if chosen:
            passages.append(Passage(ground, _lines_of(chosen, rows)))
            room -= len(passages[-1].lines)
            quoted |= chosen
    unquoted = set(runs) - quoted
    return Quote(tuple(passages), rows=tuple(map(joined, rows)), left_out=len(_lines_of(unquoted, rows)))


def _is_wording(run: TextRun) -> bool:
    """OCR takes icons and a window's buttons for single letters and signs."""
    letters = _NOT_A_LETTER.sub("", run.text)
    return len(letters) > 1 or letters.isdigit()


def _worth_quoting(runs: list[TextRun], earlier: PictureText | None) -> dict[Ground, list[TextRun]]:
    """Each list has its most telling runs first."""
    new = [] if earlier is None else _new_among(runs, earlier)
    if alarming := _alarming_among(new):
        return {Ground.NEW: [*alarming, *new]}
    # An error may have stood there already, while only a clock has moved on.
    fresh = set(new)
    alarming = [run for run in _alarming_among(runs) if run not in fresh]
    if new or alarming:
        return {Ground.NEW: new, Ground.ALARMING: alarming}
    return {Ground.FIRST: runs}


def _fitting(wanted: list[TextRun], rows: _Rows, room: int) -> set[TextRun]:
    """Those of `wanted` that lie in the first `room` rows that it touches."""
    row_of = {run: number for number, row in enumerate(rows) for run in row}
    touched = list(dict.fromkeys(row_of[run] for run in wanted))
    return {run for run in wanted if row_of[run] in touched[:room]}


def _lines_of(chosen: Collection[TextRun], rows: _Rows) -> tuple[QuotedLine, ...]:
    lines = [QuotedLine(joined(run for run in row if run in chosen), number) for number, row in enumerate(rows)]
    return tuple(line for line in lines if line.text)


# What is new


def _new_among(runs: list[TextRun], earlier: PictureText) -> list[TextRun]:
    known = _KnownText(earlier)
    return [run for run in runs if not known.holds(run.text)]


class _KnownText:
    """OCR cuts the same line into other runs each time, moves its spaces, and slips on a letter here and there."""

    def __init__(self, text: PictureText) -> None:
        whole = " ".join(map(joined, rows_of(text)))
        self._letters = _folded(whole)
        self._words = set(_words(whole))

    def holds(self, text: str) -> bool:
        letters = _folded(text)
        if len(letters) < _SHORTEST_WITH_A_SLIP:
            return letters in self._words or self._words.issuperset(_words(text))
        if letters in self._letters:
            return True
        has_another_number = any(_folded(number) not in self._words for number in _NUMBER.findall(text))
        if has_another_number:
            return False
        # Of two texts, `partial_ratio` looks for the shorter in the longer.
        likeness = fuzz.partial_ratio if len(letters) <= len(self._letters) else fuzz.ratio
        return likeness(letters, self._letters, score_cutoff=_LEAST_LIKENESS) > 0


def _folded(text: str) -> str:
    return "".join(_words(text))


def _words(text: str) -> list[str]:
    return _NOT_A_LETTER.sub(" ", look_alikes.folded(text)).split()


# What looks like an error or a dialog


def _alarming_among(runs: list[TextRun]) -> list[TextRun]:
    return _error_messages(runs) or _dialog(runs)


def _error_messages(runs: list[TextRun]) -> list[TextRun]:
    below = runs_below(runs, widest_gap=_WRAPPING_GAP)
    above = {lower: upper for upper, lower in below.items()}
    messages = []
    for run in runs:
        if not _TROUBLE.search(run.text):
            continue
        if run in above and run.text[0].islower():
            messages.append(above[run])
        messages += downwards(run, below, _MOST_LINES_OF_A_MESSAGE)
    return messages


def _dialog(runs: list[TextRun]) -> list[TextRun]:
    """The lines just above a button such as OK, whatever they say."""
    for button in runs:
        if _BUTTONS.fullmatch(button.text):
            area = _area_above(button.box)
            message = [run for run in runs if run.box.overlaps(area)]
            if message:
                return [*message[-_MOST_LINES_OF_A_MESSAGE:], button]
    return []


def _area_above(button: Box) -> Box:
    return Box(
        left=button.left - _DIALOG_WIDTH * button.height,
        top=button.top - _DIALOG_HEIGHT * button.height,
        right=button.right,
        bottom=button.top,
    )
