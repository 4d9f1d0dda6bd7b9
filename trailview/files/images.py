"""Decoding an untrusted image, and writing its pixels again without anything else."""

from __future__ import annotations

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat

from trailview.errors import TrailviewError

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")  # Left to guess, Pillow would hand an EPS file to Ghostscript.
_MOST_MEGAPIXELS = 80
_TOO_LARGE = f"This image is past the limit of {_MOST_MEGAPIXELS} megapixels, and was not decoded."
_MID_GREY = 128
_USUAL_FRAME_MS = 100  # What browsers take where an animation states none.

# What Pillow finds in a file that says how to draw it, and nothing of who made it or where.
_DRAWING_HINTS = frozenset(
    "adobe adobe_transform aspect background chromaticity compression dpi duration gamma icc_profile interlace jfif "
    "jfif_density jfif_unit jfif_version loop progression progressive srgb timestamp transparency".split()
)
_PLAIN_JPEG_SEGMENTS = ("APP0", "APP2", "APP14")  # JFIF, the colour profile, and Adobe's colour transform.
_ENDINGS = {"PNG": b"IEND\xaeB`\x82", "JPEG": b"\xff\xd9"}
_SAVING_OPTIONS: dict[str, dict[str, int]] = {"JPEG": {"quality": 95, "subsampling": 0}, "WEBP": {"lossless": True}}

Colour = tuple[int, int, int]


class Decoded(NamedTuple):
    image: Image.Image
    format: str
    frame: int
    frames: int
    has_metadata: bool = False  # Such as EXIF, a comment, or bytes after its end.


def decode(data: bytes, frame: int = 0) -> Decoded:
    """`frame` counts on from the first after the last."""
    with _plain_errors():
        return _decode(data, frame)


def frames_in(data: bytes) -> Iterator[tuple[float, Image.Image]]:
    """Each frame of an animation, after the time in ms at which it appears."""
    with _plain_errors():
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        count: int = getattr(image, "n_frames", 1)
    ms = 0.0
    for frame in range(count):
        with _plain_errors():
            image.seek(frame)
            _check_size(image)
            flat = _flattened(image)
        yield ms, flat
        ms += image.info.get("duration") or _USUAL_FRAME_MS


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of large images; the limit here is lower still.
            yield
    except Image.DecompressionBombError:
        raise TrailviewError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error):
        raise TrailviewError("This image is broken, or is no PNG, JPEG, GIF, WebP or BMP.") from None


def _decode(data: bytes, frame: int) -> Decoded:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    _check_size(image)
    frames: int = getattr(image, "n_frames", 1)
    frame %= frames
    image.seek(frame)
    _check_size(image)  # A later frame of a GIF can enlarge it.
    image.load()  # A PNG's text can follow its pixels.
    image_format = image.format or "PNG"
    has_metadata = _has_metadata(image) or not data.endswith(_ENDINGS.get(image_format, b""))
    ImageOps.exif_transpose(image, in_place=True)
    return Decoded(_flattened(image), image_format, frame=frame, frames=frames, has_metadata=has_metadata)


def _has_metadata(image: Image.Image) -> bool:
    if not _DRAWING_HINTS.issuperset(image.info) or getattr(image, "private_chunks", None):
        return True
    return any(segment not in _PLAIN_JPEG_SEGMENTS for segment, _data in getattr(image, "applist", ()))


def _flattened(image: Image.Image) -> Image.Image:
    """What is transparent gets the background against which the rest shows best."""
    if not image.has_transparency_data:
        return image.convert("RGB")
    with_alpha = image.convert("RGBA")
    alpha = with_alpha.getchannel("A")
    is_light = alpha.getbbox() is not None and ImageStat.Stat(with_alpha.convert("L"), alpha).mean[0] > _MID_GREY
    flat = Image.new("RGB", image.size, "black" if is_light else "white")
    flat.paste(with_alpha, mask=alpha)
    return flat


def encode(image: Image.Image, image_format: str) -> bytes:
    """The pixels alone: Pillow would carry some metadata over from the image that these came from."""
    bare = Image.frombytes(image.mode, image.size, image.tobytes())
    file = io.BytesIO()
    bare.save(file, image_format, **_SAVING_OPTIONS.get(image_format, {}))
    return file.getvalue()


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > _MOST_MEGAPIXELS * 1_000_000:
        raise TrailviewError(_TOO_LARGE)
