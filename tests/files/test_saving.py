import os
import stat

import pytest

from tests.support.samples import contents
from trailview.errors import TrailviewError
from trailview.files.saving import save, save_folder, staged


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_what_is_saved_is_for_the_owner_only(tmp_path):
    save_folder(tmp_path / "out", {"a/b.txt": b"text"})
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")}
    assert modes == {"out": 0o700, "a": 0o700, "b.txt": 0o600}


def test_an_empty_folder_may_be_filled(tmp_path):
    save_folder(tmp_path, {"a.txt": b"text"})
    assert contents(tmp_path) == {"a.txt": b"text"}


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path):
    dest = tmp_path / "out"
    with pytest.raises(TrailviewError, match="already exists"), staged(dest) as draft:
        draft.write_bytes(b"ours")
        dest.write_bytes(b"theirs")
    assert contents(tmp_path) == {"out": b"theirs"}


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(TrailviewError, match="cannot be written"):
        save_folder(tmp_path / "out", {"a": b"a file", "a/b": b"inside that file"})
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("dest", "reason"), [("bundle/out", "inside the bundle"), ("no/out", "does not exist")])
def test_a_wrong_place_is_refused(tmp_path, dest, reason):
    (tmp_path / "bundle").mkdir()
    with pytest.raises(TrailviewError, match=reason):
        save(tmp_path / dest, b"text", tmp_path / "bundle")
