"""Remakes screenshots/ from the real app in a pty: `python -m scripts.screenshots`. Needs DejaVu Sans Mono."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import DOWN, ENTER, TRAILVIEW, Session

FOLDER = Path(__file__).parent.parent / "screenshots"
WIDTH, HEIGHT = 9, 18
NAMED = {
    "red": "#c01c28",
    "green": "#26a269",
    "brown": "#a2734c",
    "blue": "#12488b",
    "magenta": "#a347ba",
    "cyan": "#2aa1b3",
}
READY = "x: 1 more"
SHOTS = {
    "explorer": ((120, 40), ["demo"], [READY]),
    "explorer-light": ((120, 40), ["demo", "--theme=light"], [READY, "/", "bokking faild"]),
    "explorer-80x24": ((80, 24), ["demo"], [READY]),
    "story-80x24": ((80, 24), ["demo", "--theme=light"], [READY, "s"]),
    "picker-80x24": ((80, 24), ["sessions"], ["Preview", DOWN]),
    "review": ((120, 24), ["demo"], [READY, "r"]),
    "mcec": ((120, 40), ["demo", "--format=mcec"], ["Step print failed: "]),
    "mcec-picture": ((120, 40), ["demo", "--format=mcec"], ["Step print failed: ", "v", ENTER]),
    "pikopod": ((120, 40), ["demo", "--format=pikopod"], ["unavailable", ENTER]),
}


def picture(screen, ink="#d0d0d0", ground="#1c1c1c"):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 15) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    cells = [(x * WIDTH, y * HEIGHT, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)]

    def colours(cell):
        pair = [
            default if name == "default" else NAMED.get(name, f"#{name}")
            for name, default in ((cell.fg, ink), (cell.bg, ground))
        ]
        return pair[::-1] if cell.reverse else pair

    for x, y, cell in cells:
        draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), colours(cell)[1])
    for x, y, cell in cells:
        if cell.data == "▀":
            draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT // 2 - 1), colours(cell)[0])
        else:
            draw.text((x, y), cell.data, colours(cell)[0], fonts[cell.bold])
        if cell.underscore:
            draw.line((x, y + HEIGHT - 2, x + WIDTH, y + HEIGHT - 2), colours(cell)[0])
    return image


def main():
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "sessions").mkdir()
        for number, flags in enumerate(([], ["--passing"], ["--format=mcec"], ["--format=pikopod"])):
            subprocess.run(
                [*TRAILVIEW, "demo", *flags, "--out", f"sessions/{number}"],
                cwd=scratch,
                check=True,
                capture_output=True,
            )
        for name, (size, arguments, (ready, *keys)) in SHOTS.items():
            with Session(*TRAILVIEW, *arguments, size=size, cwd=scratch) as session:
                session.expect(ready)
                for key in keys:
                    session.rest()
                    session.send(key)
                session.rest(1.5)
                picture(session.screen).save(FOLDER / f"{name}.png", optimize=True)
            print(f"screenshots/{name}.png")


if __name__ == "__main__":
    main()
