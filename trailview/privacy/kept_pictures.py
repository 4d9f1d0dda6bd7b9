"""The pictures that are to go into a copy, painted."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.model.progress import Progress, progress_within
from trailview.privacy.audit import Auditor
from trailview.privacy.pictures.painting import Painted, painted
from trailview.privacy.report import KeptPicture, ReadPicture


class KeptPictures:
    def __init__(self, auditor: Auditor, wanted: Sequence[ReadPicture], progress: Progress) -> None:
        """`auditor` must have run."""
        self._wanted = wanted
        self._results: dict[str, Painted | None] = {}
        if not wanted:
            return
        finder = auditor.picture_finder()
        for position, still in enumerate(wanted):
            share = progress_within(progress, position / len(wanted), 1 / len(wanted))
            self._results[still.key] = painted(still.picture.read(), finder, auditor.recognisers.pictures, share)

    def painted(self, key: str) -> Painted | None:
        """None for a picture that is left out."""
        return self._results.get(key)

    def left_out_because(self, key: str) -> str | None:
        if key not in self._results:
            return "a picture, which is kept only when asked for"
        if self._results[key] is None:
            return "a picture in which a finding could still be read after painting"
        return None

    def summary(self) -> tuple[KeptPicture, ...]:
        results = ((still, self._results[still.key]) for still in self._wanted)
        return tuple(KeptPicture(still.picture.name, len(result.hits)) for still, result in results if result)
