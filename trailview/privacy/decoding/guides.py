"""The senses of a record's strings, nested as the record is, so that a walk finds each at one look."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from trailview.model.json import JsonPath
from trailview.model.privacy import Sense

Guide: TypeAlias = "dict[str, Sense | Guide]"


def guide_of(senses: Iterable[tuple[JsonPath, Sense]]) -> Guide:
    root: Guide = {}
    for path, sense in senses:
        guide = root
        for step in path[:-1]:
            inner = guide.get(str(step))
            if not isinstance(inner, dict):
                inner = guide[str(step)] = {}
            guide = inner
        guide[str(path[-1])] = sense
    return root
