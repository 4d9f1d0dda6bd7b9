"""Which screenshot goes with an event or a failure. No picture is opened to find out."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.events.index import EventIndex
from trailview.formats.abilities import HasPictures
from trailview.formats.api import Reader
from trailview.model.attachments import Picture
from trailview.model.failures import Failure
from trailview.model.quotes import Scene


def scene_of_event(events: EventIndex, number: int) -> Scene | None:
    failed_at = events.time(number) if events.shape(number).is_error else None
    return _scene(events.fact(number).pictures, failed_at)


def scene_of_failure(failure: Failure, events: EventIndex, reader: Reader) -> Scene | None:
    """A failure of the run as a whole has no event, and gets the last picture that was taken."""
    if failure.event is not None:
        return _scene(events.fact(failure.event).pictures, failure.t)
    if isinstance(reader, HasPictures):
        return _scene(reader.pictures()[::-1], failure.t)
    return None


def _scene(pictures: Sequence[Picture], failed_at: float | None) -> Scene | None:
    """The first picture is the one to show."""
    if not pictures:
        return None
    shown, *others = pictures
    earlier = next((other for other in others if _is_earlier(other, shown)), None)
    if shown.t is None or failed_at is None:
        return Scene(shown, earlier)
    return Scene(shown, earlier, delay=shown.t - failed_at)


def _is_earlier(other: Picture, shown: Picture) -> bool:
    """A picture that no event took is one that the producer left behind at the end."""
    if other.t is None or other.name == shown.name:
        return False
    return shown.t is None or other.t < shown.t
