"""rapidocr, set up so that it reaches no network and writes nothing."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from trailview.errors import TrailviewError
from trailview.model.pictures import Box, PictureText, TextRun
from trailview.optional import MEDIA

_WIDEST = 4096  # Pixels. A wider image is shrunk before it is read.
_SHORTEST_SIDE = 32
_MOST_RUNS = 5000

Corners = Iterable[Sequence[float]]


class Engine:
    """Making one takes a second or two. It must not be used by two threads at once."""

    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It counts only if it is set before the import.
        with MEDIA.importing("Reading pictures"):
            import rapidocr

        models = Path(rapidocr.__file__).parent / "models"
        self._ocr = rapidocr.RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_cls": False,  # Text on a screen is never upside down.
                "Global.max_side_len": _WIDEST,
                "Det.limit_side_len": _SHORTEST_SIDE,  # By default it enlarges a strip to 736 pixels in height.
                "Det.max_candidates": _MOST_RUNS,
                # Without these paths, it would download whichever model it misses.
                "Det.model_path": _model_in(models, "det"),
                "Rec.model_path": _model_in(models, "rec"),
            }
        )

    def read(self, image: Image.Image) -> PictureText:
        """It is given pixels, never a name or bytes, which it would fetch or decode by itself."""
        result = self._ocr(_with_room(image), return_word_box=True, return_single_char_box=True)
        if not getattr(result, "txts", None):
            return ()
        characters = result.word_results
        if len(characters) != len(result.txts):  # It leaves out a run whose characters it cannot place.
            characters = [()] * len(result.txts)
        runs = zip(result.txts, result.boxes, characters, strict=True)
        return tuple(_run(text.strip(), corners, placed) for text, corners, placed in runs)


def _with_room(image: Image.Image) -> Image.Image:
    """rapidocr would blow a thin image up many times over, or shrink it to nothing."""
    width = max(image.width, _SHORTEST_SIDE)
    height = max(image.height, _SHORTEST_SIDE, math.ceil(width / _WIDEST) * _SHORTEST_SIDE)
    if (width, height) == image.size:
        return image
    padded = Image.new("RGB", (width, height), image.getpixel((0, 0)))
    padded.paste(image)
    return padded


def _model_in(folder: Path, task: str) -> str:
    found = sorted(folder.glob(f"*_{task}_*.onnx"))
    if not found:
        raise TrailviewError(f"rapidocr was installed without its models; {MEDIA.advice}")
    return str(found[-1])


def _run(text: str, corners: Corners, characters: Sequence[Any]) -> TextRun:
    return TextRun(text, _around(corners), _centres(text, [_around(each) for _, _, each in characters]))


def _around(corners: Corners) -> Box:
    xs, ys = zip(*corners, strict=True)
    return Box(left=int(min(xs)), top=int(min(ys)), right=int(max(xs)) + 1, bottom=int(max(ys)) + 1)


def _centres(text: str, boxes: list[Box]) -> tuple[float, ...]:
    """`boxes` are those of the characters other than spaces. A space lies half-way between its neighbours."""
    if len(boxes) != sum(not character.isspace() for character in text):
        return ()
    printed = [(box.left + box.right) / 2 for box in boxes]
    centres = []
    position = 0
    for character in text:
        if character.isspace():
            centres.append((printed[position - 1] + printed[position]) / 2)
        else:
            centres.append(printed[position])
            position += 1
    return tuple(centres)
