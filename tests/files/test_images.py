import io

import pytest
from PIL import Image

from trailview.errors import TrailviewError
from trailview.files.images import cells, decode, fitted

RED = (255, 0, 0)
BLUE = (0, 0, 255)


def saved(image, format_, **options):
    buffer = io.BytesIO()
    image.save(buffer, format_, **options)
    return buffer.getvalue()


def test_frames_go_round():
    blue = Image.new("RGB", (2, 2), BLUE)
    gif = saved(Image.new("RGB", (2, 2), RED), "GIF", save_all=True, append_images=[blue])
    decoded = decode(gif, 3)
    assert (decoded.format, decoded.frame, decoded.frames) == ("GIF", 1, 2)
    assert decoded.image.getpixel((0, 0)) == BLUE


def test_other_formats_are_not_decoded():
    with pytest.raises(TrailviewError, match="no PNG, JPEG or GIF"):
        decode(saved(Image.new("RGB", (2, 2)), "BMP"))


@pytest.mark.parametrize("side", [9000, 60_000])
def test_a_huge_image_is_refused_by_its_header(side):
    gif = bytearray(saved(Image.new("RGB", (2, 2)), "GIF"))
    gif[6:10] = side.to_bytes(2, "little") * 2
    with pytest.raises(TrailviewError, match="80 megapixels"):
        decode(bytes(gif))


def test_a_cell_holds_two_pixels_and_an_odd_last_line_is_doubled():
    image = Image.new("RGB", (1, 3), RED)
    image.putpixel((0, 1), BLUE)
    assert cells(image, 0, 0, 9, 9) == [[(RED, BLUE)], [(RED, RED)]]


def test_an_image_is_shrunk_to_fit_but_never_enlarged():
    assert fitted(Image.new("RGB", (100, 100)), 80, 10).size == (20, 20)
    assert fitted(Image.new("RGB", (4, 4)), 80, 10).size == (4, 4)
