"""Remakes screenshots/ from the real app in a pty: `python -m scripts.screenshots`. Needs DejaVu Sans Mono and the
`media` extra."""

import random
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tests.support.sessions import session_files
from tests.support.terminal import DOWN, ENTER, TRAILVIEW, Session
from trailview.files.saving import save_folder
from trailview.tui.widgets.picture_cells import QUADRANTS

FOLDER = Path(__file__).parent.parent / "screenshots"
FONT_SIZE = 15
CELL_WIDTH = 9
CELL_HEIGHT = 18
DEFAULT_INK = "#d0d0d0"
DEFAULT_GROUND = "#1c1c1c"
NAMED_COLOURS = {
    "red": "#c01c28",
    "green": "#26a269",
    "brown": "#a2734c",
    "blue": "#12488b",
    "magenta": "#a347ba",
    "cyan": "#2aa1b3",
}

LARGE = (120, 40)
SMALL = (80, 24)
DEMO_READY = "x: 1 more"
MCEC_READY = "Step print failed: "
SESSION_COUNT = 96
RELEASES = ("4.1.0", "4.2.0", "4.2.1")
BUGS = (  # Each with the release that brought it, and the share of sessions that it hits.
    ("TypeError: Cannot read properties of undefined (reading 'length')", "4.2.0", 0.4),
    ("ChunkLoadError: Loading chunk 7 failed", "4.2.1", 0.25),
    ("QuotaExceededError: The quota has been exceeded", "4.1.0", 0.1),
)


class Shot(NamedTuple):
    size: tuple[int, int]
    arguments: list[str]
    ready: str  # The text that shows when the keys can be pressed.
    keys: tuple[str, ...] = ()
    then: str = ""  # The text that shows when their work is done.


SHOTS = {
    "explorer": Shot(LARGE, ["demo"], DEMO_READY),
    "explorer-light": Shot(LARGE, ["demo", "--theme=light"], DEMO_READY, keys=("/", "bokking faild")),
    "explorer-80x24": Shot(SMALL, ["demo"], DEMO_READY),
    "page": Shot(LARGE, ["demo"], DEMO_READY, keys=("p",)),
    "story-80x24": Shot(SMALL, ["demo", "--theme=light"], DEMO_READY, keys=("s",)),
    "picker-80x24": Shot(SMALL, ["sessions"], "96 bundles ─", keys=(DOWN,)),
    "issues-80x24": Shot(SMALL, ["sessions"], "96 bundles ─", keys=("\t",), then="by release"),
    "review": Shot((120, 24), ["demo"], DEMO_READY, keys=("r",)),
    "review-80x24": Shot(SMALL, ["demo"], DEMO_READY, keys=("r",)),
    "mcec": Shot(LARGE, ["demo", "--format=mcec"], MCEC_READY),
    "mcec-picture": Shot(LARGE, ["demo", "--format=mcec"], MCEC_READY, keys=("v", ENTER)),
    "mcec-dialog-80x24": Shot(SMALL, ["demo", "--format=mcec"], MCEC_READY, keys=(ENTER,), then="Read by OCR"),
    "pikopod": Shot(LARGE, ["demo", "--format=pikopod"], "unavailable", keys=(ENTER,)),
    "playwright": Shot(LARGE, ["demo", "--format=playwright"], "Something went wrong"),
    "har-80x24": Shot(SMALL, ["demo", "--format=har"], "loan_period_missing", keys=("R",)),
}


class Cell(NamedTuple):
    """One of pyte's characters, and the pixel at its top left."""

    x: int
    y: int
    character: object

    @property
    def ink(self):
        return self._background() if self.character.reverse else self._foreground()

    @property
    def ground(self):
        return self._foreground() if self.character.reverse else self._background()

    def _foreground(self):
        return colour(self.character.fg, DEFAULT_INK)

    def _background(self):
        return colour(self.character.bg, DEFAULT_GROUND)

    def box(self):
        return self.x, self.y, self.x + CELL_WIDTH - 1, self.y + CELL_HEIGHT - 1


def colour(name, default):
    if name == "default":
        return default
    return NAMED_COLOURS.get(name, f"#{name}")


def cells_of(screen):
    for row in range(screen.lines):
        for column in range(screen.columns):
            yield Cell(column * CELL_WIDTH, row * CELL_HEIGHT, screen.buffer[row][column])


def draw_quadrants(draw, cell):
    left, top, right, bottom = cell.box()
    x = left + CELL_WIDTH // 2
    y = top + CELL_HEIGHT // 2
    quarters = [(left, top, x - 1, y - 1), (x, top, right, y - 1), (left, y, x - 1, bottom), (x, y, right, bottom)]
    for bit, quarter in enumerate(quarters):
        if QUADRANTS.index(cell.character.data) & 1 << bit:
            draw.rectangle(quarter, cell.ink)


def draw_character(draw, cell, font):
    if cell.character.data in set(QUADRANTS):  # The font's blocks leave seams in a picture.
        draw_quadrants(draw, cell)
    else:
        draw.text((cell.x, cell.y), cell.character.data, cell.ink, font)
    if cell.character.underscore:
        y = cell.y + CELL_HEIGHT - 2
        draw.line((cell.x, y, cell.x + CELL_WIDTH, y), cell.ink)


def picture(screen):
    regular = ImageFont.truetype("DejaVuSansMono.ttf", FONT_SIZE)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", FONT_SIZE)
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for cell in cells_of(screen):  # All the grounds come first, since a character can reach into the next cell.
        draw.rectangle(cell.box(), cell.ground)
    for cell in cells_of(screen):
        draw_character(draw, cell, bold if cell.character.bold else regular)
    return image


def write_sessions(scratch):
    """Four days of an invented app, in which one bug comes with a release."""
    chance = random.Random(1)
    for hour in range(SESSION_COUNT):
        release = RELEASES[hour * len(RELEASES) // SESSION_COUNT]
        errors = [error for error, since, share in BUGS if release >= since and chance.random() < share]
        id_ = f"ses_{chance.getrandbits(48):012x}"
        user = f"u_{chance.randrange(100, 140)}"
        files = session_files(id_, hour, error="".join(errors[:1]), app="ferries", release=release, userId=user)
        save_folder(Path(scratch, "sessions", id_), files)


def take(shot, scratch):
    with Session(*TRAILVIEW, *shot.arguments, size=shot.size, cwd=scratch) as session:
        session.expect(shot.ready)
        for key in shot.keys:
            session.rest()
            session.send(key)
        session.expect(shot.then)
        session.rest(1.5)
        return picture(session.screen)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "sessions").mkdir()
        write_sessions(scratch)
        for name in sys.argv[1:] or SHOTS:
            take(SHOTS[name], scratch).save(FOLDER / f"{name}.png", optimize=True)
            print(f"screenshots/{name}.png")


if __name__ == "__main__":
    main()
