"""The text of pictures. Each distinct one is read once, and what it says is kept in memory only."""

from __future__ import annotations

import hashlib
import threading
from itertools import pairwise

from PIL import Image

from trailview.media.engine import Engine
from trailview.model.pictures import Box, PictureText, TextRun
from trailview.model.progress import Progress, no_progress

_TALLEST_STRIP = 1200  # Pixels. A tall picture is read in strips, which bounds the memory and lets it be cancelled.
_MARGIN = 64  # Read above and below a strip, so that a line on its edge is whole.


class PictureReader:
    """It can be shared between threads. The first reading loads the models, and raises where the extra is missing."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._engine: Engine | None = None
        self._texts: dict[bytes, PictureText] = {}

    def read(self, image: Image.Image, progress: Progress = no_progress) -> PictureText:
        return self.read_between(image, 0, image.height, progress)

    def read_between(self, image: Image.Image, top: int, bottom: int, progress: Progress) -> PictureText:
        """The runs whose middles lie from `top` down to `bottom`."""
        edges = [*range(top, bottom, _TALLEST_STRIP), bottom]
        runs: list[TextRun] = []
        for upper, lower in pairwise(edges):
            progress((upper - top) / (bottom - top))
            runs += self._read_strip(image, upper, lower)
        return tuple(runs)

    def _read_strip(self, image: Image.Image, top: int, bottom: int) -> list[TextRun]:
        start = max(top - _MARGIN, 0)
        strip = image.crop((0, start, image.width, min(bottom + _MARGIN, image.height)))
        runs = [_moved_down(run, start) for run in self._read_once(strip)]
        return [run for run in runs if top <= run.box.middle < bottom]

    def _read_once(self, image: Image.Image) -> PictureText:
        digest = hashlib.blake2b(repr(image.size).encode() + image.tobytes()).digest()
        with self._lock:
            if digest not in self._texts:
                self._engine = self._engine or Engine()
                self._texts[digest] = self._engine.read(image)
            return self._texts[digest]


def _moved_down(run: TextRun, pixels: int) -> TextRun:
    left, top, right, bottom = run.box
    return run._replace(box=Box(left, top + pixels, right, bottom + pixels))
