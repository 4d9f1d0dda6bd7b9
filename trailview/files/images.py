"""Decoding an untrusted image, and cutting it into terminal cells."""

from __future__ import annotations

import io
import struct
import warnings
from typing import NamedTuple

from PIL import Image

from trailview.errors import TrailviewError

_FORMATS = ("PNG", "JPEG", "GIF")  # Left to guess, Pillow would hand an EPS file to Ghostscript.
_MOST_MEGAPIXELS = 80
_TOO_LARGE = f"This image is past the limit of {_MOST_MEGAPIXELS} megapixels, and was not decoded."
_PIXELS_IN_A_CELL = 2  # One above the other.

Colour = tuple[int, int, int]


class Decoded(NamedTuple):
    image: Image.Image
    format: str
    frame: int
    frames: int


def decode(data: bytes, frame: int = 0) -> Decoded:
    """`frame` counts on from the first after the last."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of large images; the limit here is lower still.
            return _decode(data, frame)
    except Image.DecompressionBombError:
        raise TrailviewError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error):
        raise TrailviewError("This image is broken, or is no PNG, JPEG or GIF.") from None


def _decode(data: bytes, frame: int) -> Decoded:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    _check_size(image)
    frames: int = getattr(image, "n_frames", 1)
    frame %= frames
    image.seek(frame)
    _check_size(image)  # A later frame of a GIF can enlarge it.
    return Decoded(image.convert("RGB"), image.format or "PNG", frame=frame, frames=frames)


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > _MOST_MEGAPIXELS * 1_000_000:
        raise TrailviewError(_TOO_LARGE)


def fitted(image: Image.Image, columns: int, rows: int) -> Image.Image:
    """Shrunk to fit that many cells, and never enlarged."""
    scale = min(columns / image.width, _PIXELS_IN_A_CELL * rows / image.height, 1)
    width = max(int(image.width * scale), 1)
    height = max(int(image.height * scale), 1)
    return image.resize((width, height), Image.Resampling.BOX)


def cells(image: Image.Image, left: int, top: int, columns: int, rows: int) -> list[list[tuple[Colour, Colour]]]:
    """For each cell, the pixel above and the pixel below."""
    right = min(left + columns, image.width)
    bottom = min(top + _PIXELS_IN_A_CELL * rows, image.height)
    lines = _pixel_lines(image.crop((left, top, right, bottom)))
    if len(lines) % _PIXELS_IN_A_CELL:
        lines.append(lines[-1])
    return [list(zip(above, below, strict=True)) for above, below in zip(lines[0::2], lines[1::2], strict=True)]


def _pixel_lines(image: Image.Image) -> list[list[Colour]]:
    data = image.tobytes()
    pixels = list(zip(data[0::3], data[1::3], data[2::3], strict=True))
    return [pixels[y * image.width : (y + 1) * image.width] for y in range(image.height)]
