"""The recorder's verdict on a session, by the rule of its `getLatestIssue`, and what that rule overlooks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from trailview.events.index import EventIndex
from trailview.formats.crumbtrail import candidates
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.kinds.table import CRASHES, MARKERS, OVERLOOKED
from trailview.formats.crumbtrail.markers import markers_in_index, markers_in_manifest, markers_in_stream
from trailview.model.events import Level
from trailview.model.failures import StatedFailure
from trailview.model.overview import Marker
from trailview.model.verdicts import Opinion, Verdict
from trailview.text.jsonio import as_dict, as_number
from trailview.text.time_units import as_time

_CRASHED = "the app crashed"


def from_hot_files(files: SessionFiles) -> Opinion:
    opinion = _of_the_recorder(files)
    if opinion.verdict is Verdict.FAIL:
        return opinion
    if _has_any(files, CRASHES):
        return opinion._replace(overlooked=_CRASHED, needs_stream=_is_unjudged(files))
    may_have_overlooked = files.is_stale or (bool(files.index) and _has_any(files, OVERLOOKED))
    return opinion._replace(needs_stream=may_have_overlooked or _is_unjudged(files))


def _of_the_recorder(files: SessionFiles) -> Opinion:
    if not files.is_finalized:
        return Opinion(Verdict.UNFINISHED)
    opinion = _by_the_rule(files, _hot_markers(files))
    if opinion.verdict is Verdict.FAIL:
        return opinion
    # The manifest can show a failure, but not that there was none, since it leaves console errors out.
    if _is_unjudged(files) or not (files.index or files.manifest_part("timeline")):
        return opinion._replace(verdict=Verdict.UNKNOWN)
    return opinion


def _is_unjudged(files: SessionFiles) -> bool:
    """Whether there may be events to which the recorder never applied its rule."""
    if files.index:
        return files.index.get("evts") == 0
    return bool(files.stream_names())


def with_stream(files: SessionFiles, events: EventIndex) -> Opinion:
    opinion = from_hot_files(files)._replace(needs_stream=False)
    if len(events) == 0:
        has_only_begun = not files.is_finalized and bool(files.meta) and events.line_count == 0
        return opinion if has_only_begun else opinion._replace(verdict=Verdict.UNKNOWN)
    ended = events.span.end if events.span else None
    if not files.is_finalized:
        return opinion._replace(ended=ended)
    if files.index:
        return opinion
    # The recorder left no index, so its rule is applied to the events that it would have counted.
    counted = list(markers_in_stream(events, MARKERS.keys() - OVERLOOKED))
    return _by_the_rule(files, counted)._replace(ended=ended, overlooked=opinion.overlooked)


def _by_the_rule(files: SessionFiles, markers: Sequence[Marker]) -> Opinion:
    """Any error, failed request or console error fails a session, and so does a high or critical candidate."""
    ended = as_time(as_dict(files.index).get("end"))
    if bad := [marker for marker in markers if marker.is_bad]:
        worst = max(bad, key=lambda marker: marker.level)
        return Opinion(Verdict.FAIL, worst.text or "an error", ended)
    for row in files.candidates:
        if candidates.is_severe(row):
            return Opinion(Verdict.FAIL, candidates.title_of(row) or "a severe candidate", ended)
    return Opinion(Verdict.PASS, ended=ended)


def _hot_markers(files: SessionFiles) -> Sequence[Marker]:
    if files.index:
        return markers_in_index(files.index)
    return markers_in_manifest(files.manifest_part("timeline"))


def _has_any(files: SessionFiles, kinds: Iterable[str]) -> bool:
    """Whether the recorder's count of each kind of event has one of these."""
    counts = as_dict(files.index.get("stats")) if files.index else files.manifest_part("timeline", "eventCounts")
    return any(counts.get(kind) for kind in kinds)


def lost_failures(files: SessionFiles, events: EventIndex) -> list[StatedFailure]:
    """What the hot files say went wrong in the part of the stream that is missing or damaged."""
    stated_count = as_number(as_dict(files.index).get("evts")) or files.stated_count or 0
    if len(events) >= max(stated_count, 1):
        return []
    lost = [marker for marker in _hot_markers(files) if marker.is_bad and not _is_in(events, marker)]
    failures = _one_for_each_wording(lost)
    if _has_any(files, CRASHES) and not events.where(lambda shape: shape.kind in CRASHES):
        failures.insert(0, StatedFailure(_CRASHED, t=None))
    return failures


def _one_for_each_wording(markers: Sequence[Marker]) -> list[StatedFailure]:
    worst_first = sorted(markers, key=lambda marker: -marker.level)
    times = Counter(marker.text for marker in worst_first)
    first_seen = {marker.text: marker.t for marker in reversed(worst_first)}
    return [StatedFailure(text, first_seen[text], times=count) for text, count in times.items()]


def _is_in(events: EventIndex, marker: Marker) -> bool:
    """Any event of its time will do, but for the background: the recorder also marks answers that are no errors."""
    at_that_time = events.between(marker.t, marker.t)
    return any(events.shape(number).level > Level.DEBUG for number in at_that_time)
