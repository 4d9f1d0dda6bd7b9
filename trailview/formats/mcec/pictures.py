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
    def taken(self) -> list[Picture]:
        """In the order of the transcript."""
        return [picture for response in self._run.responses for picture in self.of_call(response)]

    @cached_property
    def _last_writers(self) -> dict[str, Record]:
        """For each file, the last answer that names it and is no error."""
        answers = [response for response in self._run.responses if not response.error]
        return {file.name: response for response in answers if (file := self._file_of(response))}

    def of_call(self, record: Record) -> tuple[Picture, ...]:
        """The file that the call names, or the image in its answer where that file is missing or was overwritten."""
        file = self._file_of(record)
        response = record if record.kind is Kind.RESPONSE else record.partner
        if response is None:
            return (_taken_by(record, file),) if file else ()
        writer = self._last_writers.get(file.name, response) if file else None
        if writer is not response and (embedded := _embedded_in(response)):
            return (_taken_by(response, embedded),)
        return (_taken_by(writer, file),) if file and writer else ()

    def _file_of(self, record: Record) -> Picture | None:
        request = record if record.kind is Kind.REQUEST else record.partner
        response = record if record.kind is Kind.RESPONSE else record.partner
        paths = []
        if request:
            paths.append(request.call.arguments.get("file"))
        if response:
            paths.append(response.result.get("file"))
        for path in paths:
            if picture := self._files.get(base_name(path).lower()):
                return picture
        return None

    def around(self, step: Record) -> tuple[Picture, ...]:
        """The first picture after a failure, which runners take to show it, and the last one before."""
        after = [picture for picture in self.taken if _is_after(picture, step)]
        before = [picture for picture in self.taken if not _is_after(picture, step)]
        if not after:
            timed = {picture.name: picture for picture in before}
            after = [timed.get(file.name, file) for name, file in self._files.items() if "fail" in name]
        if not after and not before:  # Not every capture is logged, and a transcript may be cut off.
            after = [file for name, file in self._files.items() if not name.endswith(".gif")]
        by_name = {picture.name: picture for picture in after[:1] + before[-1:]}
        return tuple(by_name.values())


def _is_after(picture: Picture, step: Record) -> bool:
    return picture.t is not None and picture.t > step.t


def _taken_by(record: Record, picture: Picture) -> Picture:
    return picture._replace(t=record.t, event=record.number)


def _embedded_in(response: Record) -> Picture | None:
    for data in (response.result.get("base64"), *(part.get("data") for part in response.content)):
        if isinstance(data, str) and len(data) > _SHORTEST_IMAGE and not data.startswith(_PLACEHOLDER_STARTS):
            return Picture(f"{TRANSCRIPT} line {response.line}", partial(_decoded, data))
    return None


def _decoded(data: str) -> bytes:
    try:
        return base64.b64decode(data + "==")
    except ValueError:
        raise TrailviewError("the image's base64 is damaged") from None
