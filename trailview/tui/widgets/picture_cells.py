"""Pixels as terminal cells, which are twice as tall as they are wide.

Quadrants double the detail across, which is where letters need it. Braille is finer still, but its thin dots lose
shapes and colours, and many terminal fonts lack it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter
from rich.color import Color
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.geometry import Size

Area = tuple[float, float, float, float]  # Left, top, right and bottom, in pixels.

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # By their bits: 1 and 2 are the upper ones, 4 and 8 the lower.
_QUADRANTS_IN_A_CELL = Size(2, 2)
_CHANNELS = 3
_LEAST_TINT = 20  # Of 255. A terminal with 256 colours would turn a fainter one into a strong one.

_PAPER_SAMPLES = 7  # Across. The paper is the median of that many squared.
_PIXELS_BETWEEN_SAMPLES = 3
_LEAST_CONTRAST = 24  # Of 255. Anything fainter is noise.
_FAINTEST_INK = 0.35  # Of the strongest beside it. Anything fainter is the blur around a stroke.
_NEIGHBOURS = 3  # Across, with the pixel itself.

_SHADES = "@%#*+=-:. "  # From dark to light.
_BRIGHTNESSES = 256


def quadrants(image: Image.Image, area: Area, cells: Size) -> list[list[Segment]]:
    samples = _sampled(image, area, cells, _QUADRANTS_IN_A_CELL)
    return [[_quadrant(cell) for cell in row] for row in _in_cells(samples, _QUADRANTS_IN_A_CELL)]


def inked_quadrants(image: Image.Image, area: Area, cells: Size) -> list[str]:
    """Without colour. Ink is whatever stands out from its surroundings, be it light on dark or dark on light."""
    ink = _ink_of(_sampled(image, area, cells, _QUADRANTS_IN_A_CELL).convert("L"))
    return ["".join(map(_inked, row)) for row in _in_cells(ink, _QUADRANTS_IN_A_CELL)]


def shades(image: Image.Image, area: Area, cells: Size) -> list[str]:
    one = Size(1, 1)
    grey = _sampled(image, area, cells, one).convert("L")
    return ["".join(map(_shade, row)) for row in _in_cells(grey, one)]


def _sampled(image: Image.Image, area: Area, cells: Size, cell: Size) -> Image.Image:
    return image.resize((cells.width * cell.width, cells.height * cell.height), Image.Resampling.BOX, area)


def _in_cells(image: Image.Image, cell: Size) -> Iterator[list[bytes]]:
    """Row by row, the pixels of each cell."""
    data = image.tobytes()
    depth = len(image.getbands())
    stride = image.width * depth
    step = cell.width * depth
    for top in range(0, image.height, cell.height):
        lines = [data[y * stride : (y + 1) * stride] for y in range(top, top + cell.height)]
        yield [b"".join([line[x : x + step] for line in lines]) for x in range(0, stride, step)]


@lru_cache(16384)
def _quadrant(cell: bytes) -> Segment:
    """A cell has two colours, so its four pixels are parted by the channel in which they differ most."""
    pixels = [cell[start : start + _CHANNELS] for start in range(0, len(cell), _CHANNELS)]
    channels = [cell[channel::_CHANNELS] for channel in range(_CHANNELS)]
    values = max(channels, key=lambda channel: max(channel) - min(channel))
    middle = (max(values) + min(values)) / 2
    bits = 0
    ink = []
    paper = []
    for position, pixel in enumerate(pixels):
        if values[position] < middle:
            bits |= 1 << position
            ink.append(pixel)
        else:
            paper.append(pixel)
    return Segment(QUADRANTS[bits], RichStyle.from_color(_mean(ink or paper), _mean(paper)))


def _mean(pixels: Sequence[bytes]) -> Color:
    channels = [sum(channel) // len(pixels) for channel in zip(*pixels, strict=True)]
    if max(channels) - min(channels) < _LEAST_TINT:
        grey = sum(channels) // _CHANNELS
        return Color.from_rgb(grey, grey, grey)
    return Color.from_rgb(*channels)


def _ink_of(grey: Image.Image) -> Image.Image:
    """Not zero where a pixel differs from the paper around it. Of a plain area, only the edge is."""
    width = max(grey.width // _PIXELS_BETWEEN_SAMPLES, 1)
    height = max(grey.height // _PIXELS_BETWEEN_SAMPLES, 1)
    samples = grey.resize((width, height), Image.Resampling.NEAREST)
    paper = samples.filter(ImageFilter.MedianFilter(_PAPER_SAMPLES)).resize(grey.size, Image.Resampling.NEAREST)
    lightest = grey.filter(ImageFilter.MaxFilter(_NEIGHBOURS))
    darkest = grey.filter(ImageFilter.MinFilter(_NEIGHBOURS))
    edges = ImageChops.difference(lightest, darkest)
    contrast = ImageChops.darker(ImageChops.difference(grey, paper), edges)
    strongest = contrast.filter(ImageFilter.MaxFilter(_NEIGHBOURS))
    threshold = strongest.point(lambda value: max(round(value * _FAINTEST_INK), _LEAST_CONTRAST))
    return ImageChops.subtract(contrast, threshold)


def _inked(cell: bytes) -> str:
    return QUADRANTS[sum(1 << position for position, ink in enumerate(cell) if ink)]


def _shade(cell: bytes) -> str:
    return _SHADES[cell[0] * len(_SHADES) // _BRIGHTNESSES]
