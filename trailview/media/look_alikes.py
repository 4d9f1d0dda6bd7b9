"""The characters that OCR takes for one another."""

_LOOK_ALIKES = str.maketrans("01i|582", "olllsbz")


def folded(text: str) -> str:
    """In lower case, and the same whichever of them was read."""
    return text.lower().translate(_LOOK_ALIKES)
