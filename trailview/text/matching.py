"""Text with its incidental numbers and ids taken out, for matching like with like."""

from __future__ import annotations

import re
from functools import lru_cache

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_INCIDENTAL = re.compile(rf"{UUID}|\b[0-9a-f]{{12,}}\b|(?<![A-Za-z0-9])(?=[A-Za-z]*\d)[A-Za-z0-9]{{6,}}|\d+(?:\.\d+)?")
_ORIGIN = re.compile(r"^[a-zA-Z][\w+.-]*://[^/?#]*")
_ID_SEGMENT = re.compile(
    rf"(?<=/)(?:\d+|{UUID}|[0-9a-f]{{12,}}|[^/]*(?:@|%40|\[[A-Z-]+\d*\])[^/]*|(?=[^/]*\d[^/]*\d)[^/]{{5,}})(?=/|$)"
)


@lru_cache(1024)
def template(text: str) -> str:
    return _INCIDENTAL.sub("#", text[:400]).replace("-#", "#")


def without_origin(url: str) -> str:
    return url if url.startswith("/") else _ORIGIN.sub("", url) or "/"


def route(url: str) -> str:
    """The path of `url` without its origin, query and ids."""
    path = without_origin(url[:400]).partition("?")[0].partition("#")[0]
    return _ID_SEGMENT.sub(":id", path)
