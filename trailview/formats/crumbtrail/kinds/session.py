"""The table of kinds, applied to the events of one session."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.kinds.table import KINDS, UNKNOWN
from trailview.formats.crumbtrail.wording import REDACTED, Payload, pairs
from trailview.model.events import Columns, Event, Level, Role, Shape
from trailview.model.facts import Fact
from trailview.model.json import Json
from trailview.model.outcomes import Problem
from trailview.text.jsonio import as_dict, as_text

_TRACED_ROLES = frozenset((Role.SPAN, Role.LOG))
_PAIRED_ROLES = frozenset((Role.REQUEST, Role.RESPONSE))


class SessionKinds:
    telling_fields = ("lv", "requestId", "traceId")

    def __init__(self, signatures: Mapping[str, Payload]) -> None:
        self._signatures = signatures

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        d = payload if type(payload) is dict else {}
        read = KINDS.get(kind, UNKNOWN).read
        shape = _shape(kind, read if isinstance(read, Reading) else read(d))
        link = _link(d["requestId"]) if "requestId" in d else None
        if link is None and shape.role in _TRACED_ROLES and "traceId" in d:
            link = _link(d["traceId"])
        if shape.role not in _PAIRED_ROLES:
            return shape, link, None
        # `id` restarts on each page load, which is safe because a pair is closed by its first response.
        pair = str(d["id"]) if "id" in d else link
        return shape, link, pair

    def is_plain(self, shape: Shape) -> bool:
        if shape.kind == "con":
            return shape.level is not Level.ERROR  # An error's arguments can show it to be a cancellation.
        is_always_alike = isinstance(KINDS.get(shape.kind, UNKNOWN).read, Reading)
        return is_always_alike and shape.role not in _PAIRED_ROLES

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        payload = self.expand(event).get("d")
        if not isinstance(payload, dict):
            return _as_stored(payload, shape)
        target = event.stored.get("target")  # Where a mobile app names what was touched.
        d = {"el": target} | payload if isinstance(target, dict) else payload
        fact = KINDS.get(event.kind, UNKNOWN).tell(Entry(d, shape, request.payload if request else {}, t=event.t))
        if fact.wording.text:
            return fact
        return fact._replace(wording=fact.wording._replace(text=pairs(d)))

    def expand(self, event: Event) -> Payload:
        """The compressed stream keeps its elements in the signatures file. An event's own keys win."""
        element = event.payload.get("el")
        if not isinstance(element, dict) or "sigRef" not in element:
            return event.stored
        signature = self._signatures.get(as_text(element["sigRef"]), {})
        known = {key: signature[key] for key in ("sig", "path", "tag") if key in signature}
        resolved = known | as_dict(signature.get("desc")) | element
        return event.stored | {"d": event.payload | {"el": resolved}}


@lru_cache(1024)
def _shape(kind: str, reading: Reading) -> Shape:
    """Looking one up is quicker than making it."""
    return Shape(kind, *reading)


def _link(request_id: Json) -> str | None:
    if type(request_id) is str and request_id not in ("", REDACTED):
        return request_id
    return str(request_id) if type(request_id) is int else None


def _as_stored(payload: Json, shape: Shape) -> Fact:
    """For a payload that is no object, of which no kind can make more than its text."""
    fact = UNKNOWN.tell(Entry({}, shape, {}))
    text = pairs(payload)
    problem = Problem(text or f"{shape.kind} without a message") if shape.fault else None
    return fact._replace(wording=fact.wording._replace(text=text), problem=problem)
