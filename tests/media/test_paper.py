from PIL import Image

from trailview.media.paper import standing_out
from trailview.model.pictures import Box, TextRun


def test_a_title_bar_stands_out_and_a_stripe_does_not():
    image = Image.new("RGB", (100, 80), "white")
    runs = tuple(TextRun(f"row {row}", Box(0, row * 20, 100, row * 20 + 20)) for row in range(4))
    image.paste("navy", runs[0].box)
    image.paste("#eeeeee", runs[2].box)
    assert standing_out(image, runs) == {runs[0]}
    assert standing_out(image, ()) == set()
