"""From a path to the bundle or bundles that it holds, by their contents."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from trailview.errors import NotABundleError, TrailviewError
from trailview.files.limits import Limits
from trailview.files.lines import head_of
from trailview.files.source import Folder, Member, Source, is_litter, lone
from trailview.formats.api import Reader
from trailview.model.notices import NoticeKind

FORMATS = {"crumbtrail": "CrumbtrailReader", "mcec": "McecReader", "pikopod": "PikopodReader"}
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".tzst", ".tar.gz", ".tar.zst")
_LONE_SUFFIXES = (".json", ".ndjson", ".ndjson.zst", ".ndjson.gz")
_NEVER_ROOTS = (".git", "node_modules", ".venv", "__pycache__", "__MACOSX")
_DEEPEST = 8
_REMEDY = "give a Crumbtrail session, an MCEC run, a pikopod incident, or an archive or folder of them"


class Found(NamedTuple):
    """A bundle that has been recognised but not read. Without a reader, `problem` says why."""

    source: Source
    reader: type[Reader] | None
    problem: str = ""

    def open(self, lenient: bool = False) -> Reader:
        if self.reader is None:
            raise TrailviewError(self.problem)
        return self.reader(self.source, lenient)


@cache
def reader_of(format_: str) -> type[Reader]:
    """Imported on demand, so that a bundle pays only for the formats that are tried before its own."""
    reader: type[Reader] = getattr(import_module(f"trailview.formats.{format_}.reader"), FORMATS[format_])
    return reader


def locate(path: str | os.PathLike[str], limits: Limits) -> Found | Source:
    """The bundle at `path`, or else the folder or archive in which to look for bundles."""
    label = os.fspath(path)
    if label == "-":
        return _in_file(_standard_input(limits))
    try:
        mode = os.stat(label).st_mode
    except (OSError, ValueError) as error:
        raise TrailviewError(f"{label}: {getattr(error, 'strerror', error)}; check the path") from None
    if stat.S_ISDIR(mode):
        folder = Folder(Path(label), limits)
        return _as_bundle(folder) or folder
    if not stat.S_ISREG(mode):
        raise TrailviewError(f"{label}: a pipe or device is never opened; send it to standard input and give - as PATH")
    real = Path(label).resolve() if os.path.islink(label) else Path(label)
    file = Folder(real.parent, limits).alone(real.name)
    file.label = label
    try:
        found: Found | Source | NotABundleError = _in_file(file)
    except NotABundleError as error:
        found = error
    if isinstance(found, Source) or (isinstance(found, Found) and not (found.source is file and _has_folders(found))):
        return found
    for height, parent in enumerate(real.absolute().parents[:2]):
        shown = real.parents[height] if height < len(real.parents) else parent
        surely = height > 0 or isinstance(found, Found)
        if os.access(parent, os.R_OK) and (bundle := _as_bundle(Folder(parent, limits, str(shown)), surely=surely)):
            return bundle
    if isinstance(found, NotABundleError):
        raise found
    return found


def default_place(limits: Limits) -> Found | Source:
    """Where to look when no path is given."""
    here = Folder(Path(), limits)
    if bundle := _as_bundle(here):
        return bundle
    if next(walk(here, 1), None):
        return here
    usual = [name for reader in map(reader_of, FORMATS) for name in reader.usual_roots]
    for root in [base / name for base in (Path(), Path.home()) for name in usual]:
        if root.is_dir() and next(walk(Folder(root, limits)), None):
            return Folder(root, limits)
    if next(walk(here, 4), None):
        return here
    raise TrailviewError(
        f"no bundle in this folder, nor in {' or '.join(usual)} here or at home; give a PATH, or try `trailview demo`"
    )


def only_bundle(place: Found | Source) -> Found:
    if isinstance(place, Found):
        return place
    found = list(islice(walk(place), 2))
    if not found:
        raise nothing_in(place)
    if len(found) > 1:
        raise TrailviewError(f"{place.label}: holds several bundles; name one of those that `trailview list` shows")
    found[0].source.notices.add(NoticeKind.LOCATION, f"read {found[0].source.label}, the only bundle in {place.label}")
    found[0].source.container = place
    return found[0]


def nothing_in(place: Source) -> NotABundleError:
    cause = "holds no bundle" if any(place.children()) else "is empty"
    return NotABundleError(
        place.label, f"{place.damage[0].text + ', and it ' if place.damage else ''}{cause}; {_REMEDY}"
    )


def walk(root: Source, depth: int = _DEEPEST) -> Iterator[Found]:
    """The bundles under `root`, lazily. Names hold dates, so going backwards finds the newest early."""
    try:
        folders, files = root.children()
    except TrailviewError as error:
        yield Found(root, None, str(error))
        return
    if bundle := _claimed(root, files):
        yield bundle
        return
    if depth == 0:
        return
    subfolders = set(folders)
    # A hidden folder holds the sessions that are still being captured, which are the newest.
    for name in sorted(folders + files, key=lambda name: (name.startswith("."), name), reverse=True):
        if name in subfolders:
            if name not in _NEVER_ROOTS and not name.startswith(".trailview-"):
                yield from walk(root.inside(name), depth - 1)
        elif not is_litter(name) and name.removesuffix(".zip") not in subfolders:
            yield from _walk_file(root, name, depth)


def _walk_file(root: Source, name: str, depth: int) -> Iterator[Found]:
    if not name.lower().endswith(_ARCHIVE_SUFFIXES + _LONE_SUFFIXES) or not root.has(name):
        return
    file = root.alone(name)
    try:
        found = _in_file(file)
    except NotABundleError:
        return
    except TrailviewError as error:
        found = Found(file, None, str(error))
    if isinstance(found, Found):
        yield found
    elif inner := list(walk(found, depth - 1)):
        yield from inner
    elif found.damage:
        yield Found(file, None, str(found.damage[0]))


def _has_folders(found: Found) -> bool:
    return found.reader is not None and "claims_folder" in vars(found.reader)


def _as_bundle(folder: Source, *, surely: bool = False) -> Found | None:
    return _claimed(folder, folder.children()[1], surely=surely)


def _claimed(folder: Source, files: list[str], *, surely: bool = False) -> Found | None:
    for reader in map(reader_of, FORMATS):
        if reader.claims_folder(folder, files, surely=surely):
            # One stray file does not turn a folder of bundles into a bundle.
            below = () if reader.claims_folder(folder, files, surely=True) else folder.children()[0]
            return None if any(next(walk(folder.inside(name), 3), None) for name in below) else Found(folder, reader)
    return None


def _in_file(file: Source) -> Found | Source:
    assert file.lone_file is not None
    file.open(file.lone_file).close()
    head = head_of(file, file.lone_file)
    if head.startswith((b"PK\3\4", b"PK\5\6")) or head[257:262] == b"ustar":
        from trailview.files.archives import open_archive

        archive = open_archive(file, head)
        found = list(islice(walk(archive), 2))
        if len(found) != 1:
            return archive
        if found[0].source is not archive:
            found[0].source.container = archive
        return found[0]
    for reader in map(reader_of, FORMATS):
        if reader.claims_file(file.lone_file, head):
            return Found(file, reader)
    cause = "is not a bundle" if head.strip() else "cannot be decompressed" if list(file.notices) else "is empty"
    raise NotABundleError(file.label, f"{cause}; {_REMEDY}")


def _standard_input(limits: Limits) -> Source:
    if sys.stdin is None or sys.stdin.isatty():
        raise TrailviewError("-: nothing is piped to standard input; pipe a bundle in, or give its path")
    blocks, size = [], 0
    while block := sys.stdin.buffer.read(1 << 20):
        blocks.append(block)
        size += len(block)
        limits.check_file("standard input", size)
    return lone("standard input", limits, "stdin", Member.holding(b"".join(blocks)), None)
