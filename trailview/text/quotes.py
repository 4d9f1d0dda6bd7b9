"""The words around a quote from a screenshot, which the explorer and the report share."""

from __future__ import annotations

from trailview.model.quotes import Ground, Quote, Scene
from trailview.text.times import duration
from trailview.text.words import counted

NO_TEXT = "OCR found no text in it"


def timing(scene: Scene) -> str:
    """Empty where there is no failure to count from."""
    if scene.picture.t is None:
        return "taken at an unknown time"
    if scene.delay is None:
        return ""
    side = "after" if scene.delay > 0 else "before"
    return f"taken {duration(abs(scene.delay))} {side} the failure"


def caption(ground: Ground, quote: Quote) -> str:
    """That of new lines is to be followed by the earlier picture's name."""
    source = "Read by OCR"
    if quote.frames > 1:
        source += f" in the last of {quote.frames:,} frames"
    match ground:
        case Ground.NEW:
            return f"{source}, and new since"
        case Ground.ALARMING:
            return f"{source}, and like an error or a dialog"
        case Ground.FIRST:
            return source


def remainder(quote: Quote) -> str:
    return f"{counted(quote.left_out, 'other line')} left out"
