"""Painting over what is found in a picture, until a new reading finds no more."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from trailview.files.images import decode, encode
from trailview.media.reading import PictureReader
from trailview.model.progress import Progress
from trailview.privacy.hits import Hit
from trailview.privacy.pictures.finder import Finder, Mark

_PAINT = (96, 96, 96)  # Plain to see on a light page and on a dark one.
# In pixels. OCR's boxes can cut through a letter's edge, but have some room above and below already.
_SIDE_PADDING = 5
_LINE_PADDING = 3
_MOST_COATS = 4


class Painted(NamedTuple):
    data: bytes  # In the format that it had, and with nothing but its pixels.
    hits: tuple[Hit, ...]


def painted(data: bytes, finder: Finder, reader: PictureReader, progress: Progress) -> Painted | None:
    """None where something can still be read after several coats.

    What is read again is the file as it would be written. There, a label's value is gone, so what now stands next to
    the label is not taken for one.
    """
    original = decode(data)
    canvas = original.image
    marks = finder.marks_in(reader.read(canvas, progress))
    hits: list[Hit] = []
    for _coat in range(_MOST_COATS):
        _paint(canvas, marks)
        hits += [mark.hit for mark in marks]
        result = encode(canvas, original.format)
        found_again = finder.marks_in(reader.read(decode(result).image, progress))
        marks = [mark for mark in found_again if not mark.is_by_position]
        if not marks:
            return Painted(result, tuple(hits))
    return None


def _paint(canvas: Image.Image, marks: Iterable[Mark]) -> None:
    for mark in marks:
        for left, top, right, bottom in mark.boxes:
            canvas.paste(
                _PAINT, (left - _SIDE_PADDING, top - _LINE_PADDING, right + _SIDE_PADDING, bottom + _LINE_PADDING)
            )
