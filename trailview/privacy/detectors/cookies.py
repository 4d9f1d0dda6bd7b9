"""The values of cookies."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    TOKENS,
    Extent,
    NameDetector,
    Part,
    Reach,
)
from trailview.privacy.detectors.checks import (
    looks_random,
    whole_value,
)
from trailview.privacy.detectors.secrets import rate_secret

COOKIE = Kind("cookie", "COOKIE")

_NAME_AND_VALUE = re.compile(r"([^\s=;,]{1,200})=\"?([^\s;,\")]{8,})")
_HARMLESS_NAMES = re.compile(
    r"(?i)path|domain|expires|max-age|samesite|priority|theme|lang|language|locale|currency|tz|.*consent.*"
)
_LONGEST_HEADER = 20_000

_find_bare_value = whole_value(rate_secret)


def _find_values(header: str) -> Iterator[Part]:
    has_names = "=" in header.rstrip("=")
    if not has_names:
        yield from _find_bare_value(header)
        return
    for match in _NAME_AND_VALUE.finditer(header[:_LONGEST_HEADER]):
        name, value = match.groups()
        if not _HARMLESS_NAMES.fullmatch(name):
            confidence = Confidence.HIGH if looks_random(value) else Confidence.LOW
            yield Part(match.start(2), match.end(2), confidence)


ONE_COOKIE = NameDetector(
    COOKIE,
    names="cookie",
    cues="cookie",
    find=_find_values,
    extent=Extent.LINE,
    reach=Reach.PATHS_AND_LISTS,
    holds_several=True,
    reads_digits=TOKENS,
)
COOKIE_JAR = NameDetector(
    COOKIE,
    names="cookies",
    cues="cookie",
    find=_find_values,
    extent=Extent.LINE,
    holds_several=True,
    reads_digits=TOKENS,
)

DETECTORS = (ONE_COOKIE, COOKIE_JAR)
