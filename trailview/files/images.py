"""Decoding an untrusted image, and cutting it into terminal cells."""

from __future__ import annotations

import io
import struct
import warnings
from typing import NamedTuple

from PIL import Image

from trailview.errors import TrailviewError

_FORMATS = ("PNG", "JPEG", "GIF")  # Left to guess, Pillow would hand an EPS file to Ghostscript.
_MOST_PIXELS = 80_000_000
Colour = tuple[int, int, int]


class Decoded(NamedTuple):
    image: Image.Image
    format: str
    frame: int
    frames: int


def decode(data: bytes, frame: int = 0) -> Decoded:
    too_large = TrailviewError(
        f"This image is past the limit of {_MOST_PIXELS // 1_000_000} megapixels, and was not decoded."
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of large images; the limit here is lower still.
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > _MOST_PIXELS:
                raise too_large
            frames: int = getattr(image, "n_frames", 1)
            image.seek(frame % frames)
            if image.width * image.height > _MOST_PIXELS:  # A later frame of a GIF can enlarge it.
                raise too_large
            return Decoded(image.convert("RGB"), image.format or "PNG", frame % frames, frames)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error):
        raise TrailviewError("This image is broken, or is no PNG, JPEG or GIF.") from None


def fitted(image: Image.Image, columns: int, rows: int) -> Image.Image:
    scale = min(columns / image.width, 2 * rows / image.height, 1)
    return image.resize((max(int(image.width * scale), 1), max(int(image.height * scale), 1)), Image.Resampling.BOX)


def cells(image: Image.Image, left: int, top: int, columns: int, rows: int) -> list[list[tuple[Colour, Colour]]]:
    """For each cell, the pixel above and the pixel below."""
    part = image.crop((left, top, min(left + columns, image.width), min(top + 2 * rows, image.height)))
    data = part.tobytes()
    pixels = list(zip(data[0::3], data[1::3], data[2::3], strict=True))
    lines = [pixels[y * part.width : (y + 1) * part.width] for y in range(part.height)]
    return [list(zip(lines[y], lines[min(y + 1, part.height - 1)], strict=True)) for y in range(0, part.height, 2)]
