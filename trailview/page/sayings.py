"""What a page told its user: a message, a dialog, a lone new sentence, or nothing at all where it went blank."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from trailview.model.page import Box, Purpose, Said, Saying, Tone
from trailview.page.changes import Change, NewLine
from trailview.page.tones import tone_of_message, tone_of_sentence
from trailview.page.words import is_blank, is_readable, shortened

_TOO_BRIEF_TO_READ_MS = 400
_LONGEST_SAYING = 200
_TELLING_LENGTH = 40
_MOST_LINES_IN_A_MESSAGE = 6  # With more, it is a part of the page that is kept up to date.
_FEWEST_WORDS_IN_A_SENTENCE = 3
_MOST_LINES_BESIDE_A_LONE_MESSAGE = 2
_MOST_LOOKED_BACK = 5
_MOST_LINES_BESIDE_TROUBLE = 6
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


class Listener:
    """It is told each change in turn."""

    def __init__(self) -> None:
        self.said: list[Said] = []

    def take(self, t: float, change: Change, root: Box) -> None:
        self._forget_flickers(t, change)
        self._forget_a_ticker(change)
        if change.went and not change.came and is_blank(root):
            self.said.append(Said(t, Saying.BLANK))
            return
        told = [*_dialogs(t, change.came), *_messages(t, change.came)]
        told = told or _asking_popup(t, change.came) or _lone_sentence(t, change)
        if not any(said.tells_of_trouble for said in told):
            told += _unmarked_trouble(t, change)
        self.said += told

    def _forget_a_ticker(self, change: Change) -> None:
        """A sentence whose numbers go on changing was never said to anybody."""
        replaced = {line.text for line in change.went}
        counting_on = {line.text.translate(_WITHOUT_DIGITS) for line in change.came}
        for position in range(max(len(self.said) - _MOST_LOOKED_BACK, 0), len(self.said)):
            said = self.said[position]
            is_plain = said.how is Saying.SENTENCE and said.tone is Tone.PLAIN
            if is_plain and said.text in replaced and said.text.translate(_WITHOUT_DIGITS) in counting_on:
                del self.said[position]
                return

    def _forget_flickers(self, t: float, change: Change) -> None:
        gone = tuple(line.text[:_TELLING_LENGTH] for line in change.went)
        recent: list[Said] = []
        while self.said and t - self.said[-1].t < _TOO_BRIEF_TO_READ_MS:
            recent.append(self.said.pop())
        for said in reversed(recent):
            is_over = bool(change.came) if said.how is Saying.BLANK else said.text.startswith(gone)
            if not is_over:
                self.said.append(said)


def _joined(lines: Iterable[str]) -> str:
    """Nothing comes between a label and its value, so that a mask still knows the one by the other."""
    text = ""
    for line in lines:
        if text:
            text += " " if text.endswith((":", "=", ".", "!", "?")) else " · "
        text += line
    return text


def _dialogs(t: float, came: Sequence[NewLine]) -> Iterator[Said]:
    lines_by_dialog: dict[Box, list[NewLine]] = {}
    for line in came:
        if line.setting.new_dialog is not None and is_readable(line.text):
            lines_by_dialog.setdefault(line.setting.new_dialog, []).append(line)
    for lines in lines_by_dialog.values():
        headings = [line.text for line in lines if line.setting.line.purpose is Purpose.HEADING]
        title = headings[0] if headings else lines[0].text
        told = dict.fromkeys([title, *_questions(lines)[:1]])
        yield Said(t, Saying.DIALOG, shortened(_joined(told), _LONGEST_SAYING), tone=tone_of_sentence(title))


def _questions(lines: Sequence[NewLine]) -> list[str]:
    return [line.text for line in lines if "?" in line.text and line.setting.line.purpose is not Purpose.BUTTON]


def _asking_popup(t: float, came: Sequence[NewLine]) -> list[Said]:
    """A question with buttons to answer it is a dialog, whatever its markup."""
    lines = [line for line in came if line.setting.new_popup is not None]
    has_a_button = any(line.setting.line.purpose is Purpose.BUTTON for line in lines)
    if not has_a_button or len(lines) > _MOST_LINES_IN_A_MESSAGE:
        return []
    return [Said(t, Saying.DIALOG, shortened(question, _LONGEST_SAYING)) for question in _questions(lines)[:1]]


def _messages(t: float, came: Sequence[NewLine]) -> Iterator[Said]:
    texts_by_message: dict[Box, list[str]] = {}
    for line in came:
        is_a_control = line.setting.line.purpose in (Purpose.BUTTON, Purpose.SELECT)
        has_letters = any(map(str.isalpha, line.text))  # A number alone is a count on a badge.
        if line.setting.message is not None and has_letters and not is_a_control:
            texts_by_message.setdefault(line.setting.message, []).append(line.text)
    is_alone = sum(_is_other_content(line) for line in came) <= _MOST_LINES_BESIDE_A_LONE_MESSAGE
    for message, texts in texts_by_message.items():
        if len(texts) <= _MOST_LINES_IN_A_MESSAGE:
            text = _joined(texts)
            tone = tone_of_message(text, message, is_alone=is_alone)
            yield Said(t, Saying.MESSAGE, shortened(text, _LONGEST_SAYING), tone=tone)


def _is_other_content(line: NewLine) -> bool:
    return line.setting.message is None and line.setting.line.purpose is not Purpose.BUTTON


def _unmarked_trouble(t: float, change: Change) -> list[Said]:
    """Among many new lines, one that reads as an error is content: a log, a list of jobs, or a page of help."""
    lines = [line for line in change.came if _is_other_content(line)]
    if len(lines) > _MOST_LINES_BESIDE_TROUBLE:
        return []
    is_a_new_page = any(line.setting.line.purpose is Purpose.HEADING for line in lines)
    if is_a_new_page:  # Only its heading tells whether it is an error page.
        lines = lines[:1]
    for line in lines:
        tone = tone_of_sentence(line.text)
        is_alone = len(lines) <= _MOST_LINES_BESIDE_A_LONE_MESSAGE and line.setting.is_prose
        if tone is Tone.EXCEPTION or (tone is Tone.ALARM and (is_alone or is_a_new_page)):
            return [Said(t, Saying.SENTENCE, shortened(line.text, _LONGEST_SAYING), tone=tone)]
    return []


def _lone_sentence(t: float, change: Change) -> list[Said]:
    lines = [line for line in change.came if line.setting.line.purpose is not Purpose.BUTTON]
    if len(lines) != 1 or not lines[0].setting.is_prose:
        return []
    text = lines[0].text
    only_counts_on = text.translate(_WITHOUT_DIGITS) in {line.text.translate(_WITHOUT_DIGITS) for line in change.went}
    if only_counts_on or len(text.split()) < _FEWEST_WORDS_IN_A_SENTENCE or not is_readable(text):
        return []
    return [Said(t, Saying.SENTENCE, shortened(text, _LONGEST_SAYING), tone=tone_of_sentence(text))]
