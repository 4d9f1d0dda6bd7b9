"""Text with its incidental numbers and ids taken out, for matching like with like."""

from __future__ import annotations

import re
from functools import lru_cache

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_LONGEST_READ = 400
_HASH = r"[0-9a-f]{12,}"
_INCIDENTAL_FORMS = (
    UUID,
    rf"\b{_HASH}\b",
    r"(?<![A-Za-z0-9])(?=[A-Za-z]*\d)[A-Za-z0-9]{6,}",  # A long word with a digit in it.
    r"\d+(?:\.\d+)?",
)
_ID_SEGMENT_FORMS = (
    r"\d+",
    UUID,
    _HASH,
    r"[^/]*(?:@|%40|\[[A-Z-]+\d*\])[^/]*",  # An address, or the placeholder that a scrub left for one.
    r"(?=[^/]*\d[^/]*\d)[^/]{5,}",  # A long segment with two digits in it.
)
_UNDER_A_COUNTRY = ("co", "com", "org", "net", "ac", "gov", "edu", "ne", "or")
_INCIDENTAL = re.compile("|".join(_INCIDENTAL_FORMS))
_ID_SEGMENT = re.compile(rf"(?<=/)(?:{'|'.join(_ID_SEGMENT_FORMS)})(?=/|$)")
_ORIGIN = re.compile(r"^[a-zA-Z][\w+.-]*://[^/?#]*")


@lru_cache(1024)
def template(text: str) -> str:
    """`text` with `#` for each number or id, whatever its sign."""
    return _INCIDENTAL.sub("#", text[:_LONGEST_READ]).replace("-#", "#")


def origin_of(url: str) -> str:
    """Its scheme and host. Empty for a relative address."""
    origin = _ORIGIN.match(url[:_LONGEST_READ])
    return origin[0] if origin else ""


def site_of(origin: str) -> str:
    """The part of its host that one owner has registered, as near as can be told without a list of them."""
    host = origin.rpartition("/")[2].rpartition("@")[2].lower()
    host = re.sub(r":\d*$", "", host)
    if host in ("127.0.0.1", "[::1]") or host.endswith(".localhost"):
        return "localhost"
    labels = host.split(".")
    if labels[-1].isdigit():
        return host
    is_under_a_country = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _UNDER_A_COUNTRY
    return ".".join(labels[-3:] if is_under_a_country else labels[-2:])


def without_origin(url: str) -> str:
    if url.startswith("/"):
        return url
    return _ORIGIN.sub("", url) or "/"


def without_redactions(url: str) -> str:
    """With a short sign for each value that a recorder has withheld, since its own would fill a line."""
    return url.replace("%5BREDACTED%5D", "…").replace("[REDACTED]", "…")


def route(url: str) -> str:
    """The path of `url` without its origin, query and ids."""
    path = without_origin(url[:_LONGEST_READ])
    path = path.partition("?")[0].partition("#")[0]
    return _ID_SEGMENT.sub(":id", path)
