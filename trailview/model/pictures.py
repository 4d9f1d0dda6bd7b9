"""Places in a picture, and the text that was read there."""

from __future__ import annotations

from typing import NamedTuple


class Box(NamedTuple):
    """In pixels, as Pillow counts them: `right` and `bottom` lie just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        """Half-way down."""
        return (self.top + self.bottom) / 2

    def union(self, other: Box) -> Box:
        return Box(
            left=min(self.left, other.left),
            top=min(self.top, other.top),
            right=max(self.right, other.right),
            bottom=max(self.bottom, other.bottom),
        )

    def overlaps(self, other: Box) -> bool:
        is_beside = self.right <= other.left or other.right <= self.left
        is_above_or_below = self.bottom <= other.top or other.bottom <= self.top
        return not is_beside and not is_above_or_below


class TextRun(NamedTuple):
    """Words that stand together on one line. OCR can misread them, and they are as untrusted as any other."""

    text: str
    box: Box
    centres: tuple[float, ...] = ()  # The x of each character. Empty where only the whole run's place is known.


PictureText = tuple[TextRun, ...]


class Outline(NamedTuple):
    """A box to draw on a picture, around a finding."""

    box: Box
    label: str  # Such as `EMAIL-1`. Never the value.
    frame: int = 0
