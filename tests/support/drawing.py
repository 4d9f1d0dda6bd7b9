"""Screenshots and videos with known text."""

import io

from PIL import Image, ImageDraw, ImageFont

FONT = ImageFont.load_default(20)
MARGIN = 24
LINE_HEIGHT = 44
COLUMN_WIDTH = 220


def drawn(lines, size=(720, 240), paper="white", ink="black", mode="RGB"):
    """A line is a text, or a tuple of texts that stand in columns."""
    image = Image.new(mode, size, paper)
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        for column, text in enumerate([line] if isinstance(line, str) else line):
            pen.text((MARGIN + column * COLUMN_WIDTH, MARGIN + row * LINE_HEIGHT), text, fill=ink, font=FONT)
    return image


def box_of(value, lines):
    """Where `drawn` puts a value."""
    for row, line in enumerate(lines):
        for column, text in enumerate([line] if isinstance(line, str) else line):
            if value in text:
                x = MARGIN + column * COLUMN_WIDTH + round(FONT.getlength(text.partition(value)[0]))
                y = MARGIN + row * LINE_HEIGHT
                left, top, right, bottom = FONT.getbbox(value)
                return x + left, y + top, x + right, y + bottom
    raise LookupError(value)


def saved(image, image_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


def screenshot(lines, **options):
    return saved(drawn(lines, **options))


def webm(images, frames_per_second=2):
    import av

    file = io.BytesIO()
    with av.open(file, "w", format="webm") as container:
        stream = container.add_stream("libvpx", rate=frames_per_second, bit_rate=2_000_000)
        stream.width, stream.height = images[0].size
        for image in images:
            container.mux(stream.encode(av.VideoFrame.from_image(image)))
        container.mux(stream.encode())
    return file.getvalue()
