"""Gathering a bundle's prose, and keeping what the model says of it."""

from __future__ import annotations

from collections.abc import Iterable

from trailview.model.progress import Progress
from trailview.privacy.detectors.api import Meaning
from trailview.privacy.hits import Hit


class ProseGatherer:
    """A source of no names, which notes what it is asked, so that the model can then take it all in batches."""

    def __init__(self) -> None:
        self.texts: dict[str, None] = {}

    def hits_in(self, text: str, meaning: Meaning) -> Iterable[Hit]:
        self.texts[text] = None
        return ()


class RecognisedNames:
    def __init__(self, model: str) -> None:
        raise NotImplementedError

    def learn(self, gathered: ProseGatherer, progress: Progress) -> None:
        raise NotImplementedError

    def hits_in(self, text: str, meaning: Meaning) -> Iterable[Hit]:
        raise NotImplementedError
