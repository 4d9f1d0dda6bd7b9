"""Whether something that a page says tells of trouble, by its words and by how it is styled."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from trailview.model.page import Box, Tone


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# At the start of a line, or after a short lead. Prose that merely mentions an exception does not match.
_THROWN = re.compile(
    r"(?:[^\n:]{0,60}: |Uncaught |Unhandled |\W{0,3})"
    r"(?:[a-z]\w{0,30}\.){0,8}[A-Z]\w{1,60}(?:Error|Exception)(?::\s|\s+at\s|\s[\[(]|\W*$)"
)
_RUNTIME_WORDS = _any_of(
    r"cannot read propert|\b(?:undefined|null) is not an? |\bis not a function\b|\bis not iterable\b",
    r"traceback \(most recent call|sqlstate\[|\bE(?:CONNREFUSED|CONNRESET|NOENT|TIMEDOUT)\b|\[object Object\]",
    r"object reference not set|unexpected token .{1,40}json|unexpected end of json|^panic: |^fatal error:",
    r"^(?:500\W{0,3})?internal server error\W*$",
)
_FAILURE_WORDS = _any_of(
    r"\berrors?\b|\bfail(?:s|ed|ure)?\b|went wrong|\b(?:could|did|was|were)(?: not|n.t)\b|\bunable to\b|\boops\b",
    r"unavailable|not available right now|(?:not|n.t) working|\b(?:is|went) offline\b",
    r"timed out|try again|\ba problem\b|\bunexpected\b|\bcrashed\b",
    r"fehler|fehlgeschlagen|schiefgelaufen|konnte nicht|erreur|échec|échoué|impossible d|\berro\b|errore|falhou",
    r"no se (?:pudo|ha podido)|salió mal|não foi possível|non riuscit|\bfout\b|mislukt|błąd|nie udało",
    r"ошибк|не удалось|エラー|失敗|错误|錯誤|失败|오류|실패",
)
_FAILURE_AS_A_SENTENCE = _any_of(
    r"^\W{0,3}(?:sorry\W+|oops\W+)?(?:we )?(?:could(?: not|n.t)|(?:were |are )?unable to|failed to)\b",
    r"^\W{0,3}(?:error:|an? (?:\w+ )?error (?:has )?occurred|there was an? (?:error|problem))|something went wrong",
    r"^\W{0,3}(?:sorry|oops)\b.*(?:unavailable|problem|error)|temporarily unavailable|^service (?:is )?unavailable",
    r"fehler ist aufgetreten|fehlgeschlagen|konnten? nicht \w+ werden|une erreur (?:s.)?est|a échoué|mislukt",
    r"(?:ocurri\w+|produjo|ocorreu|verificato) u[nm] err|^no se (?:pudo|ha podido)|^não foi possível",
    r"произошла ошибка|^не удалось|エラーが発生|失敗しました|发生错误|오류가 발생",
    r"^(?:\w+ ){1,3}(?:failed|could not be \w+)(?:[.:!,]|$)",
)
_NO_FAILURE = _any_of(
    r"\b(?:no|0|zero|without) (?:\w+ )?(?:errors?|fail|problems?)|error-free|\b(?:errors?|failed): 0\b",
    r"(?:not|n.t) find (?:any|a match|what)|\bno (?:results|matches)\b",
    r"^\W{0,3}success|are you sure|do you (?:really )?want to",
)
_WARNING_OR_QUESTION = _any_of(r"be (?:undone|reversed|recovered)|irreversible|permanent|will be|[?？]")
_A_NOTICE = _any_of(
    r"^\W{0,3}(?:warning|caution|note|important|achtung|hinweis|attention|atención|attenzione|atenção|let op|注意)\W"
)
_REFUSAL_WORDS = _any_of(
    r"required|\binvalid\b|not (?:a )?valid|\ba valid\b|\bmust\b|incorrect|\bwrong\b(?<!went wrong)|at (?:least|most)",
    r"too (?:short|long|many|large|weak)|(?:not|n.t) match|already (?:taken|exists|in use|registered)|expired",
    r"please (?:enter|select|choose|fill|provide|check|correct|fix|accept|give)|(?:not|n.t) be (?:blank|empty)",
    r"erforderlich|ungültig|falsch|obligatoire|invalide|obligatorio|inválid|obrigatório|必須|必填",
)

_STYLED_AS_AN_ERROR = _any_of(
    r"danger|error|destructive|critical|negative|\bfail|(?<![a-z])(?:red|rose)(?:-\d+)?(?!\S)"
)
_STYLED_AS_GOOD_NEWS = _any_of(r"success|positive|(?<![a-z])(?:green|emerald)(?:-\d+)?(?!\S)")
_BESIDE_A_FIELD = _any_of(r"feedback|validation|field|form-item|form-?error|helper|input|mat-error|invalid")
_A_BANNER = _any_of(r"alert|toast|snack|notif|flash|banner|callout|message")
_STYLING_ATTRIBUTES = ("class", "role", "data-type", "data-status", "data-severity", "data-variant", "type")
_MOST_BOXES_READ = 12
_LONGEST_READ = 400


def reads_as_an_exception(text: str) -> bool:
    text = text[:_LONGEST_READ]
    return bool(_THROWN.match(text) or _RUNTIME_WORDS.search(text))


class _Look(NamedTuple):
    is_red: bool
    is_green: bool
    is_a_banner: bool

    @classmethod
    def of(cls, message: Box) -> _Look:
        styling = " ".join(_styling_of(message))
        is_red = bool(_STYLED_AS_AN_ERROR.search(styling))
        return cls(
            is_red=is_red,
            is_green=not is_red and bool(_STYLED_AS_GOOD_NEWS.search(styling)),
            is_a_banner=bool(_A_BANNER.search(styling)) and not _BESIDE_A_FIELD.search(styling),
        )

    @property
    def is_a_red_banner(self) -> bool:
        return self.is_red and self.is_a_banner


def tone_of_message(text: str, message: Box, *, is_alone: bool) -> Tone:
    """`is_alone` is false where it came as a part of a new page or dialog, which can be red for many reasons."""
    if reads_as_an_exception(text):
        return Tone.EXCEPTION
    look = _Look.of(message)
    if look.is_green or _denies_failure(text) or _is_only_a_notice(text):
        return Tone.PLAIN
    if _REFUSAL_WORDS.search(text):
        return Tone.REFUSAL if look.is_a_red_banner else Tone.HINT
    if _is_an_alarm(text, look, is_alone=is_alone):
        return Tone.ALARM
    return Tone.HINT if look.is_red else Tone.PLAIN


def _is_only_a_notice(text: str) -> bool:
    return bool(_A_NOTICE.search(text)) and not _FAILURE_WORDS.search(text)


def _is_an_alarm(text: str, look: _Look, *, is_alone: bool) -> bool:
    if not _FAILURE_WORDS.search(text):
        return look.is_a_red_banner and is_alone and not _WARNING_OR_QUESTION.search(text)
    if look.is_a_banner:
        return True
    is_a_label = len(text.split()) == 1 and text.isascii()  # Such as "Failed" in a table.
    return not is_a_label and (is_alone or bool(_FAILURE_AS_A_SENTENCE.search(text)))


def tone_of_sentence(text: str) -> Tone:
    """For text that nothing marks as a message, which must therefore say outright that something failed."""
    return _tone_of_a_short_sentence(text) if len(text) <= _LONGEST_READ else _tone_of_sentence(text)


@lru_cache(1024)
def _tone_of_a_short_sentence(text: str) -> Tone:
    """An app shows the same labels and headings again and again."""
    return _tone_of_sentence(text)


def _tone_of_sentence(text: str) -> Tone:
    if reads_as_an_exception(text):
        return Tone.EXCEPTION
    if not _FAILURE_AS_A_SENTENCE.search(text) or _denies_failure(text):
        return Tone.PLAIN
    return Tone.HINT if _REFUSAL_WORDS.search(text) else Tone.ALARM


def _denies_failure(text: str) -> bool:
    """Unless a sentence before that has said outright that something failed."""
    denial = _NO_FAILURE.search(text)
    if denial is None:
        return False
    earlier_sentences = text[: denial.start()].rpartition(". ")[0]
    return not _FAILURE_AS_A_SENTENCE.search(earlier_sentences)


def _styling_of(message: Box) -> Iterator[str]:
    """Of the first boxes that hold words, since a live region often wraps the banner that has the colour."""
    for box in islice(_boxes_in(message), _MOST_BOXES_READ):
        yield box.tag
        for name in _STYLING_ATTRIBUTES:
            words = box.attributes.get(name, "")[:_LONGEST_READ].split()
            yield from (word for word in words if ":" not in word)  # Those with one hold only in some state.


def _boxes_in(box: Box) -> Iterator[Box]:
    yield box
    for child in box.children:
        if isinstance(child, Box) and child.children and child.tag != "button":
            yield from _boxes_in(child)
