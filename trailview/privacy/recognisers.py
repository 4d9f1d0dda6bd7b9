"""The slow models of the extras, with what they have said so far."""

from __future__ import annotations

import hashlib
import threading

from trailview.media.reading import PictureReader
from trailview.media.transcripts import Transcript, transcribe_image, transcribe_video
from trailview.model.progress import Progress
from trailview.privacy.decoding.media import Media, media_of
from trailview.privacy.names.recognised import RecognisedNames


class Recognisers:
    """Audits of one bundle share them, so that a second audit, or the check of a copy, repeats none of their work."""

    def __init__(self, pictures: PictureReader | None = None) -> None:
        self.pictures = pictures or PictureReader()
        self._lock = threading.Lock()
        self._names_by_model: dict[str, RecognisedNames] = {}
        self._transcripts: dict[bytes, Transcript] = {}

    def transcript_of(self, data: bytes, progress: Progress) -> Transcript:
        """Of a picture or a video. Raises TrailviewError where it cannot be decoded."""
        digest = hashlib.blake2b(data).digest()
        if digest not in self._transcripts:
            transcribe = transcribe_video if media_of(data) is Media.VIDEO else transcribe_image
            self._transcripts[digest] = transcribe(data, self.pictures, progress)
        return self._transcripts[digest]

    def names(self, model: str) -> RecognisedNames:
        """Raises TrailviewError where the extra or the model is missing."""
        with self._lock:
            if model not in self._names_by_model:
                self._names_by_model[model] = RecognisedNames(model)
            return self._names_by_model[model]
