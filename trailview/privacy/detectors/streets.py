"""Street addresses."""

from __future__ import annotations

from trailview.model.privacy import Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    Extent,
    NameDetector,
)
from trailview.privacy.detectors.checks import (
    value_shaped,
)

STREET_ADDRESS = Kind("street address", "ADDRESS")

_NUMBER_FIRST = r"\d{1,5}[A-Za-z]?,?[ +]+[^\W\d_][^\n]{3,120}"
_STREET_FIRST = r"[^\W\d_][^\d\n:=/]{3,60}[ +]\d{1,4}[A-Za-z]?\b[^\n]{0,80}"

DETECTORS = (
    NameDetector(
        STREET_ADDRESS,
        names="street(?: (?:address|name))?|(?:address|addr)(?: line)?|line|strasse",
        cues="street|addr|strasse",
        find=value_shaped(f"{_NUMBER_FIRST}|{_STREET_FIRST}"),
        extent=Extent.PHRASE,
        reads_digits=NO_DIGITS,
    ),
)
