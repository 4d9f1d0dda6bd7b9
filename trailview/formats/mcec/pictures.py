"""A run's screenshots, and the calls and steps that they belong to."""

from __future__ import annotations

import base64
from functools import cached_property, partial

from trailview.errors import TrailviewError
from trailview.files.pictures import picture_files
from trailview.formats.mcec.calls import base_name
from trailview.formats.mcec.names import TRANSCRIPT, Kind
from trailview.formats.mcec.records import Record
from trailview.formats.mcec.run import Run
from trailview.model.attachments import Picture

_SHORTEST_IMAGE = 20  # Characters of base64.
_PLACEHOLDER_STARTS = ("<", "[")  # The runner's, and a scrub's.


class Screenshots:
    def __init__(self, run: Run) -> None:
        self._run = run
        # Listed at once, so that describing an event never touches a folder that may be gone by then.
        files = reversed(picture_files(run.session.source))
        self._files = {base_name(picture.name).lower(): picture for picture in files}

    @cached_property
    def taken(self) -> list[tuple[float, Picture]]:
        """Each with its time, in the order of the transcript."""
        return [(response.t, picture) for response in self._run.responses for picture in self.of_call(response)]

    def of_call(self, record: Record) -> tuple[Picture, ...]:
        """The file that the call names if the bundle has it, else the image inside its answer."""
        request = record if record.kind is Kind.REQUEST else record.partner
        response = record if record.kind is Kind.RESPONSE else record.partner
        paths = []
        if request:
            paths.append(request.call.arguments.get("file"))
        if response:
            paths.append(response.result.get("file"))
        for path in paths:
            if picture := self._files.get(base_name(path).lower()):
                return (picture,)
        return _embedded_in(response) if response else ()

    def around(self, step: Record) -> tuple[Picture, ...]:
        """The first picture after a failure, which runners take to show it, and the last one before."""
        after = [picture for t, picture in self.taken if t > step.t]
        if not after:
            after = [picture for name, picture in self._files.items() if "fail" in name]
        before = [picture for t, picture in self.taken if t <= step.t]
        by_name = {picture.name: picture for picture in after[:1] + before[-1:]}
        return tuple(by_name.values())


def _embedded_in(response: Record) -> tuple[Picture, ...]:
    for data in (response.result.get("base64"), *(part.get("data") for part in response.content)):
        if isinstance(data, str) and len(data) > _SHORTEST_IMAGE and not data.startswith(_PLACEHOLDER_STARTS):
            return (Picture(f"{TRANSCRIPT} line {response.line}", partial(_decoded, data)),)
    return ()


def _decoded(data: str) -> bytes:
    try:
        return base64.b64decode(data + "==")
    except ValueError:
        raise TrailviewError("the image's base64 is damaged") from None
