"""A format is a record, a reader of four methods and its kinds, and one line in the registry. This one is whole."""

import pytest

from tests.support.screen import exploring, on_screen
from trailview.events.reading import EventRecord, read_records
from trailview.files.lines import TextFile
from trailview.formats.api import Format, Match
from trailview.formats.registry import FORMATS
from trailview.model.events import Fault, Level, Role, Shape
from trailview.model.facts import Fact, Wording
from trailview.model.outcomes import Problem
from trailview.model.overview import Identity, Overview
from trailview.model.verdicts import Opinion, Verdict

SAMPLE = b"#kiosk\n1773480900000 tap Buy\n1773480900020 jam Paper jam for ada@example.org\n"


class KioskKinds:
    def classify(self, kind, payload, number):
        if kind == "jam":
            return Shape(kind, Role.ERROR, Level.ERROR, fault=Fault.PAGE), None, None
        return Shape(kind, Role.ACTION, Level.INFO), None, None

    def describe(self, event, shape, request):
        text = event.payload["text"]
        if shape.fault:
            return Fact(Wording("jam", text), problem=Problem(text))
        return Fact(Wording("tap", text, f"Tapped {text}"), key=text)

    def expand(self, event):
        return event.stored


class KioskReader:
    def __init__(self, source, *, lenient):
        self._source = source
        rows = TextFile(source, source.lone_file).read().decode().splitlines()[1:]
        fields = [row.split(" ", 2) for row in rows]
        self._records = [EventRecord(int(t), kind, {"text": text}) for t, kind, text in fields]

    def identity(self):
        return Identity("kiosk", self._source.name)

    def opinion(self):
        return Opinion(Verdict.UNKNOWN, needs_stream=True)  # A kiosk gives no verdict of its own.

    def overview(self):
        return Overview("kiosk", self._source.name, event_count=len(self._records))

    def read_events(self, progress):
        return read_records(self._records, KioskKinds(), self._source, self._source.name)


KIOSK = Format(
    name="kiosk",
    noun="a kiosk's log",
    suffixes=(".kiosk",),
    match_file=lambda _name, head: Match.SURE if head.startswith(b"#kiosk\n") else Match.NONE,
    open=KioskReader,
    demo=lambda passing=False: {"today.kiosk": SAMPLE},
)


@pytest.fixture
def kiosk(folder):
    FORMATS.append(KIOSK)
    yield folder(KIOSK.demo()) / "today.kiosk"
    FORMATS.remove(KIOSK)


def test_the_commands_work_on_it(cli, kiosk, tmp_path):
    explained = cli.json("explain", kiosk)
    assert (explained["verdict"], explained["failures"][0]["trigger"]) == ("fail", "tap Buy")
    assert cli.json("summary", kiosk)["verdict"] == "fail"
    assert [(entry["format"], entry["failing"]) for entry in cli.json("list", kiosk.parent)["sessions"]] == [
        ("kiosk", True)
    ]
    assert "Tapped Buy → failed: Paper jam" in cli("story", kiosk).out
    assert cli.json("search", kiosk, "papr")["count"] == cli.json("window", kiosk, "--filter=kind:jam")["count"] == 1
    assert "Paper jam for [EMAIL-1]" in cli("export", kiosk, "--format=md").out
    cli("scrub", kiosk, "--out", tmp_path / "copy.kiosk")
    assert cli.json("explain", tmp_path / "copy.kiosk")["failures"][0]["message"] == "Paper jam for [EMAIL-1]"


@on_screen
async def test_the_explorer_works_on_it(kiosk):
    async with exploring(kiosk) as user:
        assert "✖ Paper jam" in user.text and "after tap Buy" in user.text
