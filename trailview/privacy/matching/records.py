"""Records that hold a person: which keys show that one does, and what its other keys then mean."""

from __future__ import annotations

import re

from trailview.privacy.detectors.api import Meaning, NameDetector
from trailview.privacy.detectors.birth_dates import DATE_OF_BIRTH, PART_OF_A_BIRTH_DATE
from trailview.privacy.detectors.details import A_DETAIL, A_LOGIN, AN_ADDRESS_PART
from trailview.privacy.detectors.people import PERSONAL_NAME, WORDS_FOR_PEOPLE
from trailview.privacy.detectors.phones import PHONE
from trailview.privacy.detectors.streets import ADDRESS

_ADDRESS_PARTS = (
    r"(?:address )?line(?: \d)?|address \d|street(?: \d)?|house(?: number| no)?|apartment|flat|suite|city|town|village"
    r"|locality|district|county|zip(?: code)?|post ?code|postal(?: code)?|formatted|plz|ort|stadt|wohnort|hausnummer"
    r"|stra(?:ss|ß)e|rue|calle|rua|via|straat"
    r"|ville|code postal|ciudad|cidade|citt[aà]|cep|c[oó]digo postal|woonplaats"
    r"|miasto|город|индекс|郵便番号|市区町村|邮编"
)
_BESIDE_A_PERSON: dict[NameDetector, re.Pattern[str]] = {
    PERSONAL_NAME: re.compile(r"name|first|last|nombre|nom|nome|naam|namn|navn|nimi|ad|名前|名称|이름"),
    A_LOGIN: re.compile(r"login|user ?name|nick ?name|handle|screen name|benutzername|usuario"),
    AN_ADDRESS_PART: re.compile(rf"(?:(?:home|billing|shipping) )?(?:{_ADDRESS_PARTS}|address)"),
    A_DETAIL: re.compile(
        r"(?:\w+ )?(?:salary|bonus|wage|income|pay|diagnos[ie]s|allerg(?:y|ies)|medications?|disability"
        r"|blood (?:type|group))(?: \w+)?|gender|sex|age|religion|ethnicity|nationality|marital status"
        r"|conditions?|symptoms|hourly rate|gehalt|geschlecht|diagnose|salaire|salario|sexe|sexo|性別|年齢"
    ),
}
_IN_AN_ADDRESS = re.compile(rf"{_ADDRESS_PARTS}|number|state|region|province")
_IN_A_DATE = ("day", "month", "year")
_CONTACT = re.compile(r"(?:\w+ )?(?:e ?mail(?: address)?|phone(?: number)?|mobile|telefon|correo|ssn)")
_A_CONTACTS_VALUE = re.compile(r"@|\d{3}|REDACTED|\*{3}|\[[A-Z-]+-\d+\]")
_OF_GOODS = re.compile(r"sku|price(?: \w+)?|qty|quantity|stock")
_TABLE_OF_PEOPLE = re.compile(
    rf"(?:\w+[._])?(?:(?:{WORDS_FOR_PEOPLE}|user|client|profile|student)s?|people|staff)", re.I
)


def beside_a_person(words: str) -> NameDetector | None:
    """What a key means in a record that holds a person. `words` are its words, in lower case."""
    for detector, names in _BESIDE_A_PERSON.items():
        if names.fullmatch(words):
            return detector
    return None


def inside(outer: Meaning, words: str) -> NameDetector | None:
    """What a key means inside an address, or a date of birth."""
    if outer is ADDRESS and _IN_AN_ADDRESS.fullmatch(words):
        return AN_ADDRESS_PART
    return PART_OF_A_BIRTH_DATE if outer is DATE_OF_BIRTH and words in _IN_A_DATE else None


def may_show_a_person(words: str, meaning: Meaning) -> bool:
    is_a_phone = isinstance(meaning, NameDetector) and meaning.kind == PHONE
    return is_a_phone or meaning in (PERSONAL_NAME, DATE_OF_BIRTH) or _CONTACT.fullmatch(words) is not None


def shows_a_person(words: str, meaning: Meaning, value: str) -> bool:
    """Also where the value was redacted. But a form's label, or a switch for notifications, does not."""
    if meaning is PERSONAL_NAME:  # That of a customer can stand in an order.
        return not re.match(WORDS_FOR_PEOPLE, words) and "name" not in value.lower()
    return _A_CONTACTS_VALUE.search(value) is not None


def shows_goods(words: str) -> bool:
    return _OF_GOODS.fullmatch(words) is not None


def is_a_table_of_people(name: str) -> bool:
    return _TABLE_OF_PEOPLE.fullmatch(name) is not None
