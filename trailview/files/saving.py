"""Writing where the user asked: whole or not at all, never over their files, for the owner only."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from trailview.errors import TrailviewError

_PRIVATE_FOLDER = 0o700
_PRIVATE_FILE = 0o600


def check_destination(dest: Path, bundle: Path | None = None) -> None:
    if os.path.lexists(dest):
        raise TrailviewError(f"{dest}: already exists, and nothing is overwritten; choose another name")
    check_place(dest, bundle)


def check_place(dest: Path, bundle: Path | None) -> None:
    if bundle is not None and Path(os.path.realpath(dest)).is_relative_to(bundle.resolve()):
        raise TrailviewError(f"{dest}: lies inside the bundle, which is never changed; choose a place outside it")
    if not dest.absolute().parent.is_dir():
        raise TrailviewError(f"{dest}: its folder does not exist; create that first")


@contextmanager
def staged(dest: Path, bundle: Path | None = None) -> Iterator[Path]:
    """A path to build a file or folder at. It becomes `dest` only if the block ends well."""
    check_destination(dest, bundle)
    with _draft_of(dest) as draft:
        yield draft
        _publish(draft, dest)


@contextmanager
def _draft_of(dest: Path) -> Iterator[Path]:
    try:
        workshop = Path(tempfile.mkdtemp(prefix=".trailview-", dir=dest.absolute().parent))
        try:
            draft = workshop / "draft" / dest.name
            draft.parent.mkdir()
            yield draft
        finally:
            shutil.rmtree(workshop)
    except OSError as error:
        raise TrailviewError(f"{dest}: cannot be written ({error.strerror}); choose another place") from None


def _publish(draft: Path, dest: Path) -> None:
    if draft.is_file() and _link(draft, dest):
        return
    check_destination(dest)
    draft.rename(dest)


def _link(draft: Path, dest: Path) -> bool:
    """Unlike a rename, this fails if `dest` has appeared meanwhile. It also does on a disk without hard links."""
    try:
        os.link(draft, dest)
    except OSError:
        return False
    return True


def write_private(path: Path, blocks: Iterable[bytes]) -> None:
    """Create a file, and any folders above it, that only the owner can read."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir(_PRIVATE_FOLDER)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, _PRIVATE_FILE)) as file:
        file.writelines(blocks)


def save(dest: Path, data: bytes, bundle: Path | None = None) -> None:
    with staged(dest, bundle) as draft:
        write_private(draft, [data])


def replace(dest: Path, data: bytes) -> None:
    """Only for a file that is known to be trailview's own. A link is written through."""
    target = Path(os.path.realpath(dest))
    with _draft_of(target) as draft:
        write_private(draft, [data])
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def save_folder(dest: Path, files: Mapping[str, bytes]) -> None:
    """`dest` may be an empty folder, as `mktemp -d` makes one."""
    if dest.is_dir() and not any(dest.iterdir()):
        _write_files(dest, files)
        return
    with staged(dest) as draft:
        _write_files(draft, files)


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_private(folder / name, [data])
