"""What every JSON reply has besides its answer: the notices, and an estimate of its own length in tokens."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from trailview.model.json import Json
from trailview.model.notices import Notice
from trailview.text import jsonio
from trailview.text.inert import inert_json

JsonObject = dict[str, Json]

CHARACTERS_PER_TOKEN = 4
ESTIMATE_KEY = "tokenEstimate"
ESTIMATE_PASSES = 3  # An estimate counts its own digits, so it takes a few passes to settle.


class Reply(NamedTuple):
    text: str
    tokens: int


def serialise(answer: JsonObject, notices: Iterable[Notice], *, ascii_only: bool) -> Reply:
    """The reply as it is printed. An answer that brings its own estimate keeps it."""
    body = without_estimate(answer) | {"notices": [str(notice) for notice in notices]}
    document = inert_json(jsonio.dumps(body, indent=True), ascii_only=ascii_only)
    # The estimate is spliced in, so that a long answer is serialised only once.
    opening = document.removesuffix("\n}")
    tokens = 0
    for _ in range(ESTIMATE_PASSES):
        tokens = tokens_for(len(opening) + len(_closing(tokens)))
    return Reply(opening + _closing(answer.get(ESTIMATE_KEY, tokens)), tokens)


def _closing(estimate: int) -> str:
    return f',\n  "{ESTIMATE_KEY}": {estimate}\n}}'


def tokens_for(characters: int) -> int:
    return math.ceil(characters / CHARACTERS_PER_TOKEN)


def without_estimate(answer: JsonObject) -> JsonObject:
    return {key: value for key, value in answer.items() if key != ESTIMATE_KEY}


def counts_json(total: int, returned: int) -> JsonObject:
    """How much of a list a reply holds."""
    return {"count": total, "returned": returned, "truncated": returned < total}
