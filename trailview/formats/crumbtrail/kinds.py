"""What each kind of event in a session means."""

from __future__ import annotations

from trailview.formats.crumbtrail import columns, facts
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.wording import Payload
from trailview.model.events import Columns, Event, Shape
from trailview.model.facts import Fact
from trailview.model.json import Json
from trailview.text.jsonio import as_dict, as_text

NEEDED_BY_A_SKIM = frozenset(("net.req", "net.res", "net.err", "capture_gap"))


class SessionKinds:
    def __init__(self, files: SessionFiles) -> None:
        self._files = files

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        role, level, status, link, pair = columns.classify(kind, payload, number)
        return Shape(kind, role, level, status), link, pair

    def describe(self, event: Event, request: Event | None) -> Fact:
        payload = self.expand(event).get("d")
        if isinstance(target := event.stored.get("target"), dict) and isinstance(payload, dict):
            payload = {"el": target} | payload  # Where mobile apps name what was touched.
        return facts.describe(event.kind, payload, request.payload if request else {})

    def expand(self, event: Event) -> Payload:
        element = event.payload.get("el")
        if not isinstance(element, dict) or "sigRef" not in element:
            return event.stored
        entry = self._files.signatures.get(as_text(element["sigRef"]), {})
        known = {key: entry[key] for key in ("sig", "path", "tag") if key in entry} | as_dict(entry.get("desc"))
        return event.stored | {"d": event.payload | {"el": known | element}}
