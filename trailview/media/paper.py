"""Which of a picture's text stands on a colour of its own, as that of a title bar, a banner or a button does."""

from __future__ import annotations

from statistics import median

from PIL import Image, ImageStat

from trailview.model.pictures import PictureText, TextRun

_CLEAR_DIFFERENCE = 80  # Of 255, in any channel. A table's stripes differ by far less.


def standing_out(image: Image.Image, text: PictureText) -> set[TextRun]:
    papers = {run: ImageStat.Stat(image.crop(run.box)).median for run in text}
    usual = [median(channel) for channel in zip(*papers.values(), strict=True)]
    return {run for run, paper in papers.items() if _differs(paper, usual)}


def _differs(paper: list[int], usual: list[float]) -> bool:
    return any(abs(own - others) > _CLEAR_DIFFERENCE for own, others in zip(paper, usual, strict=True))
