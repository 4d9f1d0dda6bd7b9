"""When a session's video and frames were taken. The files themselves do not say."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.files.lines import read_object
from trailview.formats.crumbtrail import names
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.wording import words
from trailview.model.events import Event
from trailview.model.timing import Timing
from trailview.text.jsonio import as_dict, as_dicts, as_number

_VIDEO_KIND = "media.video"


def timings(files: SessionFiles, events: EventIndex) -> dict[str, Timing]:
    found = _of_frames(files)
    if video := _of_video(events):
        found[names.VIDEO] = video
    return found


def _of_frames(files: SessionFiles) -> dict[str, Timing]:
    """The index's list is only matched against the files that are there: it names none to read."""
    if not any(name.startswith(names.FRAMES_FOLDER) for name in files.source.names()):
        return {}
    index = read_object(files.source, names.INDEX)  # All of it, since the list may come after the bulk.
    found = {}
    for entry in as_dicts(as_dict(index).get("frames")):
        t = as_number(entry.get("t"))
        base_name = words(entry, "file").rpartition("/")[2]
        if t is not None:
            found[names.FRAMES_FOLDER + base_name] = Timing(t)
    return found


def _of_video(events: EventIndex) -> Timing | None:
    started = _first_in_state(events, "recording")
    stopped = _first_in_state(events, "stopped")
    end = stopped.t if stopped else None
    if started:
        return Timing(started.t, end)
    if stopped and (length := as_number(stopped.payload.get("durationMs"))):
        return Timing(stopped.t - length, end)
    if events.first is None:
        return None
    return Timing(events.time(events.first), end, is_inferred=True)  # As the producer advises.


def _first_in_state(events: EventIndex, state: str) -> Event | None:
    for number in events.where(lambda shape: shape.kind == _VIDEO_KIND):
        event = events.event(number)
        if events.is_timed(number) and event.payload.get("state") == state:
            return event
    return None
