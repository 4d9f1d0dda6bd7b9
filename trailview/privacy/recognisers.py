"""The slow models of the extras, with what they have said so far."""

from __future__ import annotations

import threading

from trailview.media.reading import PictureReader
from trailview.privacy.names.recognised import RecognisedNames


class Recognisers:
    """Audits of one bundle share them, so that a second audit, or the check of a copy, repeats none of their work."""

    def __init__(self, pictures: PictureReader | None = None) -> None:
        self.pictures = pictures or PictureReader()
        self._lock = threading.Lock()
        self._names_by_model: dict[str, RecognisedNames] = {}

    def names(self, model: str) -> RecognisedNames:
        """Raises TrailviewError where the extra or the model is missing."""
        with self._lock:
            if model not in self._names_by_model:
                self._names_by_model[model] = RecognisedNames(model)
            return self._names_by_model[model]
