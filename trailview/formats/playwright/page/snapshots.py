"""A trace's DOM snapshots, and their references to parts of earlier ones."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from trailview.errors import ReplayError
from trailview.formats.exchanges.entries import Object
from trailview.formats.playwright.trace import Trace
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_text

_AT_THE_INPUT = ("action", "input")
_SAME_ROUND_MS = 250  # The frames of a page are captured one after another.
_PARSED_KEPT = 256


class Shot(NamedTuple):
    t: float
    frame: str
    position: int  # Among the snapshots of its frame.
    stored: Object

    @property
    def page(self) -> str:
        return as_text(self.stored.get("pageId"))

    @property
    def url(self) -> str:
        return as_text(self.stored.get("frameUrl"))

    @property
    def call_id(self) -> str:
        return as_text(self.stored.get("callId")) or as_text(self.stored.get("snapshotName")).partition("@")[2]

    @property
    def phase(self) -> str:
        return as_text(self.stored.get("phase") or self.stored.get("snapshotName")).partition("@")[0]

    @property
    def is_at_the_input(self) -> bool:
        return self.phase in _AT_THE_INPUT


class Place(NamedTuple):
    """A node as stored, and the snapshot that has it, from which its references count back."""

    node: Json
    frame: str
    position: int


class Snapshots:
    def __init__(self, trace: Trace) -> None:
        self._doms: dict[str, list[bytes]] = {}
        self._shots: dict[str, list[Shot]] = {}
        for context in trace.libraries:
            for _line, record, dom in context.of_type("frame-snapshot"):
                stored = as_dict(record.get("snapshot"))
                self._add(trace.time_of(context, stored.get("timestamp")), stored, dom)
        every = sorted((shot for shots in self._shots.values() for shot in shots), key=lambda shot: shot.t)
        self.of_pages = [shot for shot in every if shot.stored.get("isMainFrame")]
        self._inputs = {shot.call_id: shot.t for shot in self.of_pages if shot.is_at_the_input}
        self._of_frames: dict[tuple[str, str, str], list[Shot]] = {}
        for shot in every:
            if not shot.stored.get("isMainFrame"):
                self._of_frames.setdefault((shot.page, shot.call_id, shot.phase), []).append(shot)
        self._nodes_of = lru_cache(_PARSED_KEPT)(self._parse)

    def _add(self, t: float | None, stored: Object, dom: bytes) -> None:
        frame = as_text(stored.get("frameId"))
        doms = self._doms.setdefault(frame, [])
        if t is not None:
            self._shots.setdefault(frame, []).append(Shot(t, frame, len(doms), stored))
        doms.append(dom)

    def time_of_input(self, call_id: str) -> float | None:
        return self._inputs.get(call_id)

    def of_frame(self, frame: str, around: Shot) -> Shot | None:
        """What a frame held when the page around it was captured."""
        if frame not in self._shots:  # An element names its frame only after a while.
            alongside = self._of_frames.get((around.page, around.call_id, around.phase), [])
            return alongside[0] if len(alongside) == 1 and alongside[0] is not around else None
        shots = self._shots[frame]
        taken = shots[: bisect_right(shots, around.t + _SAME_ROUND_MS, key=lambda shot: shot.t)]
        for shot in reversed(taken):
            if shot.t <= around.t or (shot.call_id, shot.phase) == (around.call_id, around.phase):
                return shot
        return None

    def root_of(self, shot: Shot) -> Place:
        root, _nodes = self._nodes_of(shot.frame, shot.position)
        return self.resolved(Place(root, shot.frame, shot.position))

    def resolved(self, place: Place) -> Place:
        """`[[n, m]]` stands for node m of the snapshot n before. That one is never a reference itself."""
        if not _is_a_reference(place.node):
            return place
        reference = place.node[0]
        if len(reference) == 2 and all(type(number) is int for number in reference):
            back, number = reference
            position = place.position - back
            nodes = self._nodes_of(place.frame, position)[1] if 0 <= position < place.position else []
            if 0 <= number < len(nodes):
                return Place(nodes[number], place.frame, position)
        raise ReplayError("the trace is damaged: a snapshot of the page refers to one that is missing")

    def _parse(self, frame: str, position: int) -> tuple[Json, list[Json]]:
        root = jsonio.loads(self._doms[frame][position], jsonio.DEEPEST)
        nodes: list[Json] = []
        _number_nodes(root, nodes)
        return root, nodes


def _is_a_reference(node: Json) -> bool:
    return isinstance(node, list) and bool(node) and isinstance(node[0], list)


def _number_nodes(node: Json, nodes: list[Json]) -> None:
    """Children before their parent, as Playwright counts them. References do not count."""
    if isinstance(node, str):
        nodes.append(node)
    elif as_list(node) and not _is_a_reference(node):
        for child in node[2:]:
            _number_nodes(child, nodes)
        nodes.append(node)
