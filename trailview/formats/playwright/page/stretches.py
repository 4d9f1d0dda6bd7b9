"""The snapshots as a replay: one stretch for each run of them that shows the same page at the same address."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import groupby

from trailview.formats.playwright.calls import Call
from trailview.formats.playwright.methods import kind_of
from trailview.formats.playwright.names import Kind
from trailview.formats.playwright.page.changes import Mirror
from trailview.formats.playwright.page.nodes import Sheets, TreeMaker
from trailview.formats.playwright.page.snapshots import Shot, Snapshots
from trailview.formats.playwright.trace import Trace
from trailview.model.page import Entered
from trailview.model.progress import Progress, reporting
from trailview.model.replay import Click, Input, Navigation, Record, Snapshot, Stretch, Tick
from trailview.text.jsonio import as_dict, as_number

_CAVEAT = "as at the last snapshot, which Playwright takes only around a call"


def stretches_of(trace: Trace, snapshots: Snapshots, calls: Sequence[Call]) -> list[Stretch]:
    runs = [list(run) for _page, run in groupby(snapshots.of_pages, key=lambda shot: (shot.page, shot.url))]
    inputs = {call.api.id for call in calls if call.api is not None and kind_of(call) is Kind.INPUT}
    ended = [trace.time_of(call.outer.context, call.outer.after.get("endTime")) for call in calls]
    ends = [*(run[0].t for run in runs[1:]), max(filter(None, ended), default=0)]
    player = _Player(trace, snapshots, inputs)
    return [
        Stretch(run[0].t, partial(player.records, run, end), caveat=_CAVEAT)
        for run, end in zip(runs, ends, strict=False)
    ]


class _Player:
    def __init__(self, trace: Trace, snapshots: Snapshots, inputs: Set[str]) -> None:
        self._limits = trace.source.limits
        self._snapshots = snapshots
        self._sheets = Sheets(trace)
        self._inputs = inputs

    def records(self, run: Sequence[Shot], end: float, progress: Progress) -> Iterator[Record]:
        trees = TreeMaker(self._snapshots, self._sheets, self._limits)
        first = run[0]
        mirror = Mirror(trees.tree_of(first), self._limits.page_nodes)
        viewport = as_dict(first.stored.get("viewport"))
        width, height = (int(as_number(viewport.get(side)) or 0) for side in ("width", "height"))
        yield Snapshot(first.t, mirror.document, width, height)
        yield Navigation(first.t, first.url)
        typed_into: dict[int, str] = {}
        for shot in reporting(run, progress, every=1):
            if shot is not first:
                yield mirror.changed_to(trees.tree_of(shot), shot.t)
            yield from self._touch(shot, mirror, typed_into)
            yield from _new_values(shot, mirror, typed_into)
        yield Tick(max(end, run[-1].t))

    def _touch(self, shot: Shot, mirror: Mirror, typed_into: dict[int, str]) -> Iterator[Record]:
        target = mirror.target_of(shot.call_id) if shot.is_at_the_input else None
        if target is None:
            return
        if shot.call_id in self._inputs:
            typed_into[target] = mirror.value_of(target) or ""
            yield Input(shot.t, target, Entered(typed_into[target]))
        else:
            yield Click(shot.t, target)


def _new_values(shot: Shot, mirror: Mirror, typed_into: dict[int, str]) -> Iterator[Input]:
    """What was entered into a field outranks its attribute from then on."""
    for id_, known in typed_into.items():
        value = mirror.value_of(id_)
        if value is not None and value != known:
            typed_into[id_] = value
            yield Input(shot.t, id_, Entered(value))
