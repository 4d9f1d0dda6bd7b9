"""Of a recording's environment, the few settings that help to make a bug happen again."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from trailview.model.json import Json
from trailview.text import jsonio

_MOST_FLAGS = 12
_USER_AGENTS = ("userAgent", "ua")


class _Topic(NamedTuple):
    title: str
    names: re.Pattern[str]


def _topic(title: str, names: str) -> _Topic:
    return _Topic(title, re.compile(names, re.IGNORECASE))


_TOPICS = (
    _topic("App", r"app(\.(id|name))?|service|job|scenario|issue|env|environment|stage|url"),
    _topic("Version", r"(app\.?)?(release|version|build|commit)|[a-z]+_?version"),
    _topic("Browser", r"browser(\.(name|version))?"),
    _topic("System", r"os|host|dotnet|platform(\.(os|version))?|device\.(os|manufacturer|model|[a-z]+Version)"),
    _topic("Screen", r"viewport(\.(w|h|width|height))?|display|dpi"),
    _topic("Region", r"(device\.)?(locale|language|timezone)"),
)
_FLAGS = _topic("Flags", r"flags\..+")


class Digest(NamedTuple):
    rows: list[str]
    left_out: int


def digest(environment: Mapping[str, Json], safe: Callable[[str], str]) -> Digest:
    """A row for each topic. `safe` gets each setting with its whole name, which may tell that the value is secret."""
    settings = jsonio.flattened(dict(environment))
    chosen = _names_by_title(list(settings))
    width = max(map(len, chosen), default=0)
    rows = []
    for title, names in chosen.items():
        told = [safe(f"{name}: {jsonio.as_text(settings[name])}") for name in names]
        rows.append(f"{title:<{width}}  {', '.join(told)}")
    return Digest(rows, left_out=len(settings) - sum(map(len, chosen.values())))


def _names_by_title(names: list[str]) -> dict[str, list[str]]:
    chosen = {topic.title: list(filter(topic.names.fullmatch, names)) for topic in _TOPICS}
    chosen[_FLAGS.title] = list(filter(_FLAGS.names.fullmatch, names))[:_MOST_FLAGS]
    if not chosen["Browser"]:
        chosen["Browser"] = [name for name in _USER_AGENTS if name in names][:1]
    return {title: found for title, found in chosen.items() if found}
