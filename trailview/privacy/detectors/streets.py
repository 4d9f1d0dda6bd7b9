"""Street addresses."""

from __future__ import annotations

import re

from trailview.model.privacy import Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    Extent,
    NameDetector,
)
from trailview.privacy.detectors.checks import (
    value_shaped,
)

_FEWEST_WORDS_IN_A_SLUG = 3


def _as_in_a_url(address: str) -> list[str]:
    """`calle-del-olmo-23` for `Calle del Olmo 23`."""
    words = re.findall(r"\w+", address)
    if len(words) < _FEWEST_WORDS_IN_A_SLUG:
        return []
    return ["-".join(words), "_".join(words)]


STREET_ADDRESS = Kind("street address", "ADDRESS", other_spellings=_as_in_a_url)
PLACE = Kind("place", "PLACE", can_be_token=False, distinctive_from=4)  # Only a model finds these.

_NUMBER_FIRST = r"\d{1,5}[A-Za-z]?,?[ +]+[^\W\d_][^\n]{3,120}"
_STREET_FIRST = r"[^\W\d_][^\d\n:=/]{3,60}[ +]\d{1,4}[A-Za-z]?\b[^\n]{0,80}"

_POST_BOX = r"(?i:p\.? ?o\.? box|postfach|flat|apt\.?|apartment) \d[^\n]{0,120}"
_IN_ANOTHER_SCRIPT = r"[^\n]*[\u0400-\u04ff\u3040-\ud7af][^\n]{3,120}"

ADDRESS = NameDetector(
    STREET_ADDRESS,
    names=(
        r"street(?: (?:address|name))?|(?:address|addr)(?: line)?|line|stra(?:ss|ß)e|anschrift|adresse?|adres|rue"
        r"|direcci[oó]n|calle|endere[cç]o|indirizzo|straat|ulica|osoite|адрес|улица|\w*住所|\w*地址|주소|पता"
    ),
    cues="street|addr|strasse|adres|anschrift",
    find=value_shaped(f"{_NUMBER_FIRST}|{_STREET_FIRST}|{_POST_BOX}|{_IN_ANOTHER_SCRIPT}"),
    extent=Extent.PHRASE,
    reads_digits=NO_DIGITS,
)

DETECTORS = (
    ADDRESS,
    NameDetector(
        STREET_ADDRESS,
        names="post ?code|(?:postal|zip) code|code postal|c[oó]digo postal|plz|postleitzahl|郵便番号",
        cues="post|zip|plz",
        find=value_shaped(r"(?=.*\d)[A-Z\d][A-Z\d +-]{2,9}"),
        extent=Extent.PHRASE,
        reads_digits=NO_DIGITS,
    ),
)
