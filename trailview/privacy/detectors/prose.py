"""Names and street addresses in free text, guessed from name lists and from the words around them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.privacy import Confidence
from trailview.privacy.detectors.api import NO_DIGITS, Candidate, ShapeDetector
from trailview.privacy.detectors.name_lists import name_lists
from trailview.privacy.detectors.people import NAME
from trailview.privacy.detectors.streets import STREET_ADDRESS
from trailview.privacy.detectors.words import is_ordinary
from trailview.privacy.shadow import LETTER

_WORD = r"[A-ZÀ-ÞĀ-žА-Я][a-zß-ÿĀ-žа-я]{1,20}+(?:[-']?[A-ZÀ-Þ][a-zß-ÿĀ-ž]{2,20}+)?"
_RUN = re.compile(rf"(?<![\w./@-]){_WORD}(?: (?:[A-Z]\.? |(?:van|von|de|der|da|di) )?{_WORD}){{0,5}}(?![\w(@])")
_INITIAL = re.compile(r"[A-Z]\.?")
_TITLES = r"Mrs?\.?|Ms\.|Miss|Dr\.?|Prof\.|Frau|Herrn?|Madame|Mme|Monsieur|Señora?|Sra?\.|Signora?"
_SURE = rf"{_TITLES}|[Mm]y (?:last |first )?name is|[Mm]y name's|[Cc]alls? me"
_LIKELY = (
    "Hi|Hello|Hey|Dear|Thanks|Welcome|Welcome back|(?:[Ss]igned|[Ll]ogged) in(?: as)?"
    "|I'm|I am|[Tt]his is|named|called|name is|said|says|asked|told|ask|tell|meet|met"
    "|(?:speak|spoke|talk|talked) (?:to|with)|(?:signed|written|sent|directed) by|son|daughter|wife|husband|friend|kid"
)
_AFTER_SURE = re.compile(rf"\b(?:{_SURE}):? $")
_AFTER_LIKELY = re.compile(rf"\b(?:{_LIKELY}),? $")
_VERBS = "said|says|wrote|asked|told|lives|lived|was born|replied|shouted"
_BEFORE_A_VERB = re.compile(rf" (?:{_VERBS})\b")
_NO_NAME = re.compile(
    "Frau|Herrn?|Madame|Mme|Monsieur|Señora?|Signora?|"
    "Mrs?|Ms|Miss|Dr|Prof|Hi|Hey|Thanks|Sir|Madam|Everyone|Someone|Nobody|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    "|January|February|September|October|November|December|America|Asia|Africa|India|China|France|Paris|London"
)
_OF_A_THING = re.compile(
    r"\b(?:Street|Road|Avenue|Square|Inc|Ltd|Corporation|Company|Group|University|Orchestra|Sans|Serif|Mono|Neue|Roman"
    r"|Grande|Console|Pro|San|Santa|Los|Las|New|Saint|Cake|Sponge|Pie|Tea|Salad|Chair|Sofa|Lamp|Shirt|Hotel|Airport)\b"
)
_TALK_WORDS = "I|me|my|[Hh]e|[Ss]he|his|her|him|we|our|who|was|had|is a|is so|is from|and the|please|from the|[Ww]hat"
_TALK = re.compile(rf"\b(?:{_TALK_WORDS})\b")
_CODE = re.compile(r"[{}<>=_]")
_SENTENCE = 80
_LOOK_BACK = 24
_SHORTEST_FAMILY_NAME = 4
_CUE_WORD = rf"[A-Z{LETTER}][a-z{LETTER}]+"
_NAME_CUE = rf"{_CUE_WORD} (?:[A-Z]\.? |[vd][a-z]{{1,2}} )?{_CUE_WORD}|\b(?:{_SURE}|{_LIKELY})[,:]? {_CUE_WORD}"


def _name_spans(text: str) -> Iterator[tuple[int, int]]:
    for run in _RUN.finditer(text):
        if _OF_A_THING.search(run[0]):
            continue
        words = run[0].split(" ")
        start = run.start()
        while words:
            if _is_a_name(words, text, start, run.end()):
                yield start, run.end()
                break
            start += len(words.pop(0)) + 1


def _is_a_name(words: list[str], text: str, start: int, end: int) -> bool:
    first = words[0].lower()
    last = words[-1].lower()
    if not words[0][0].isupper() or _INITIAL.fullmatch(words[0]) or _NO_NAME.fullmatch(words[0]):
        return False
    if all(map(is_ordinary, words)):
        return False
    look_from = max(start - _LOOK_BACK, 0)
    if _AFTER_SURE.search(text, look_from, start):
        return True
    is_introduced = _AFTER_LIKELY.search(text, look_from, start) or _BEFORE_A_VERB.match(text, end)
    if is_introduced and first in name_lists().given:
        return True
    is_talk = _is_talk(text, start, end)
    if len(words) == 1:
        return is_talk and len(first) >= _SHORTEST_FAMILY_NAME and first in name_lists().given
    given = name_lists().given
    family = name_lists().family
    if any(map(_INITIAL.fullmatch, words)):
        return first in given or (last in family and not is_ordinary(first))
    if (is_talk or not (first + last).isascii()) and not is_ordinary(first) and not is_ordinary(last):
        return first in given or last in family
    return first in given and last in family and len(last) >= _SHORTEST_FAMILY_NAME and not is_ordinary(last)


def _is_talk(text: str, start: int, end: int) -> bool:
    """Whether the words around are those of a sentence, rather than of a label, a log line or code."""
    around = text[max(start - _SENTENCE, 0) : end + _SENTENCE]
    return _TALK.search(around) is not None and not _CODE.search(around)


_STREET_WORDS = (
    "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Boulevard|Blvd|Court|Terrace|Crescent|Square|Place|Way|Close|Gardens"
    "|Grove|Mews|Parade|Parkway|Highway"
)
_HOUSE = r"\d{1,5}[A-Za-z]?"
_PROPER = rf"[A-Z{LETTER}][A-Za-z{LETTER}'-]+"
_PLACE = rf"{_PROPER}(?: {_PROPER}){{0,2}}"
_LINKS = r"(?:(?:de|du|des|la|le|del|della|di|das?|dos?) ){0,2}"
_STREETS = (
    rf"{_HOUSE},? (?:[NSEW]\.? )?(?:{_PLACE}|\d{{1,3}}(?:st|nd|rd|th)) (?:{_STREET_WORDS})",
    rf"{_HOUSE}(?: bis| ter)?,? (?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Cc]hemin|[Qq]uai) {_LINKS}{_PLACE}",
    rf"(?:Via|Viale|Piazza|Calle|Avenida|Rua|ul\.) {_LINKS}{_PLACE},? {_HOUSE}",
    rf"{_PROPER}(?: ?[Ss]tra(?:ss|{LETTER})e|str\.|weg|gasse|platz|straat|laan|gracht|gatan|vej|veien|katu) {_HOUSE}",
)
_FLAT = r"(?:,? (?:Apt\.?|Suite|Unit|Flat) \d{1,4}[A-Z]?)?"
_POSTCODE = r"(?:[A-Z]{2} \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})"
_TOWN = rf"(?:,? \d{{4,5}}(?: ?[A-Z]{{2}})? {_PLACE}|,? {_POSTCODE}|, {_PLACE}(?:,? {_POSTCODE})?)?"
_BEFORE_AN_ADDRESS = rf"\b({_PROPER}(?: [A-Z]\.?)? {_PROPER})\"? <[\w.+-]+@"
_DATE_OR_TIME_SO_FAR = re.compile(r"\d(?:[-/.]\d{1,2}[-/.]|:)$")


def _a_guess(_: Candidate) -> Confidence:
    return Confidence.MEDIUM


def _a_street(candidate: Candidate) -> Confidence | None:
    """The end of a date or a time is no house number: `2026-07-03 Elm Street Books`."""
    if _DATE_OR_TIME_SO_FAR.search(candidate.before):
        return None
    _house, *words = candidate.value.split()
    if words[-1] == "Close" and all(map(is_ordinary, words)):  # Buttons in a row.
        return None
    return Confidence.MEDIUM


def _a_sender(candidate: Candidate) -> Confidence | None:
    """Unless it is a team or a robot: `Billing Support <…>`."""
    if any(map(is_ordinary, candidate.value.split())):
        return None
    return Confidence.MEDIUM


DETECTORS = (
    ShapeDetector(
        NAME, rf"{_NAME_CUE}|\b(?:{_VERBS}|{_TALK_WORDS})\b", _a_guess, reads_digits=NO_DIGITS, spans=_name_spans
    ),
    ShapeDetector(NAME, _BEFORE_AN_ADDRESS, _a_sender, reads_digits=NO_DIGITS),
    ShapeDetector(STREET_ADDRESS, rf"\b(?:{'|'.join(_STREETS)}){_FLAT}{_TOWN}\b", _a_street, reads_digits=NO_DIGITS),
)
