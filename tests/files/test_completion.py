import pytest

from trailview.errors import TrailviewError
from trailview.files.completion import complete


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("runs/good run", "runs/bad", ".hidden"):
        (tmp_path / name).mkdir(parents=True)
    for name in ("report-1.md", "report-2.md", "x\x1b[2Jy"):
        (tmp_path / name).touch()
    (tmp_path / "loop").symlink_to("loop")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("typed", "text", "choices"),
    [
        ("ru", "runs/", ()),
        ("runs/g", "runs/good run/", ()),
        ("runs/", "runs/", ("bad/", "good run/")),
        ("re", "report-", ("report-1.md", "report-2.md")),
        ("report-2", "report-2.md", ()),
        ("~", "~/", ()),
        ("~/runs/b", "~/runs/bad/", ()),
        (".", ".hidden/", ()),
        ("", "", ("loop", "report-1.md", "report-2.md", "runs/", "x\x1b[2Jy")),
        ("x", "x", ("x\x1b[2Jy",)),
    ],
)
def test_a_path_is_completed_as_far_as_it_is_sure(typed, text, choices):
    assert complete(typed) == (text, choices)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("zz", "no file or folder begins so"), ("gone/a", "gone: No such file"), ("\0/a", "not a folder")],
)
def test_what_cannot_be_completed_says_why(typed, why):
    with pytest.raises(TrailviewError, match=why):
        complete(typed)
