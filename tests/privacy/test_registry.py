"""A new detector is one file and one line of registration."""

import sys

import pytest

from tests.support.samples import LOG, stream_of
from trailview.privacy.contents.clean_lines import CleanLines
from trailview.privacy.detectors import registry

LOCKERS = """
from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import NameDetector, ShapeDetector
from trailview.privacy.detectors.checks import value_shaped

LOCKER = Kind("locker number", "LOCKER")


def check(number):
    return Confidence.HIGH if int(number.value) % 7 == 0 else None


DETECTORS = (
    ShapeDetector(LOCKER, r"box ([0-9]{3})", check),
    NameDetector(LOCKER, names="locker", cues="locker", find=value_shaped("9[0-9]")),
)
"""


@pytest.fixture
def lockers(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder({"lockers.py": LOCKERS}))
    monkeypatch.setattr(registry, "FAMILIES", (*registry.FAMILIES, "lockers"))
    yield
    del sys.modules["lockers"]


@pytest.mark.parametrize(
    ("clean", "leak", "masked"),
    [("box 139", "box 140", "box [LOCKER-1]"), ("locker: 17", "locker: 97", "locker: [LOCKER-1]")],
)
def test_a_new_detector_is_used_also_after_a_clean_line_that_differs_only_in_digits(
    cli, folder, scrubbed, lockers, clean, leak, masked
):
    bundle = folder(stream_of((0, "con", {"msg": clean}), (1, "con", {"msg": leak})))
    (finding,) = cli.json("audit", bundle, code=1)["findings"]
    assert (finding["kind"], finding["group"], finding["line"]) == ("locker number", "LOCKER-1", 2)
    expected = stream_of((0, "con", {"msg": clean}), (1, "con", {"msg": masked}))
    assert (scrubbed(bundle) / LOG).read_bytes() == expected[LOG]


def test_the_built_in_detectors_let_small_numbers_be_passed_over():
    """One that left `reads_digits` at its default would make every long audit slow."""
    clean = CleanLines(registry.registered(), (), None, ())
    for number in range(135, 140):
        clean.add(b"box %d" % number, lambda: True)
    assert clean.has_alike(b"box 140")
