import io

import pytest
from PIL import Image

from trailview.errors import TrailviewError
from trailview.files.images import decode, encode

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
    with pytest.raises(TrailviewError, match="no PNG, JPEG, GIF"):
        decode(saved(Image.new("RGB", (2, 2)), "TIFF"))


@pytest.mark.parametrize("side", [9000, 60_000])
def test_a_huge_image_is_refused_by_its_header(side):
    gif = bytearray(saved(Image.new("RGB", (2, 2)), "GIF"))
    gif[6:10] = side.to_bytes(2, "little") * 2
    with pytest.raises(TrailviewError, match="80 megapixels"):
        decode(bytes(gif))


@pytest.mark.parametrize(("ink", "paper"), [("black", (255, 255, 255)), ("white", (0, 0, 0))])
def test_what_is_transparent_gets_a_background_that_shows_the_rest(ink, paper):
    image = Image.new("RGBA", (2, 1), (9, 9, 9, 0))
    image.paste(ink, (0, 0, 1, 1))
    assert decode(saved(image, "PNG")).image.getpixel((1, 0)) == paper


@pytest.mark.parametrize("format_", ["PNG", "JPEG", "WEBP"])
def test_metadata_is_noticed_and_not_written_again(format_):
    exif = Image.Exif()
    exif[0x013B] = "Ingrid Vrabec"  # Artist.
    decoded = decode(saved(Image.new("RGB", (2, 2)), format_, exif=exif))
    bare = encode(decoded.image, decoded.format)
    assert decoded.has_metadata and not decode(bare).has_metadata and b"Vrabec" not in bare
