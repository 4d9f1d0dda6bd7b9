"""Text as OCR would give it, and a stand-in for OCR that needs no extra."""

from tests.support.drawing import screenshot
from trailview import optional
from trailview.files.images import decode
from trailview.formats.mcec.demo import Runner
from trailview.media import reading
from trailview.model.pictures import Box, TextRun

_LETTER_WIDTH = 10
_LINE_HEIGHT = 18
_PITCH = 20


def text_at(*placed):
    """Each is a text, with its left and its top."""
    return tuple(TextRun(text, Box(x, y, x + _LETTER_WIDTH * len(text), y + _LINE_HEIGHT)) for text, x, y in placed)


def text_of(lines):
    """One below the other. An empty line leaves a gap."""
    return text_at(*((text, 0, row * _PITCH) for row, text in enumerate(lines) if text))


class FakeOcr:
    """It reads the screenshots that it drew itself, and keeps the text of each reading."""

    def __init__(self, monkeypatch):
        self._texts = {}
        self.readings = []
        monkeypatch.setattr(optional, "find_spec", lambda module: module)
        monkeypatch.setattr(reading, "Engine", lambda: self)

    def screenshot(self, *lines):
        data = screenshot([ascii(line) for line in lines], size=(720, 480))
        self._texts[decode(data).image.tobytes()] = text_of(lines)
        return data

    def read(self, image):
        text = self._texts.get(image.tobytes(), ())
        self.readings.append(text)
        return text


def failed_run(before, after):
    """The files of an MCEC run with a screenshot on either side of its failure."""
    run = Runner()
    run.capture("before.png", before)
    run.step("save", "run")
    run.step("save", "fail", "nothing was saved")
    run.capture("after.png", after)
    return run.files(passed=False)
